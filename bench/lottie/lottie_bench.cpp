// Every frame of imported Lottie animations at 512 px, against rlottie on the originals.
//
//     lottie_bench lottie [FILE...]
//
// The files are by default the samples that come with lottie-web. One counts only if the two draw
// the same pictures, since otherwise they do not do the same work.

#include <anima/anima.hpp>

#include <malloc.h>
#include <rlottie.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/import/import.hpp"
#include "asset/io/whole_file.hpp"
#include "asset/load/loader.hpp"
#include "measure.hpp"

namespace anima::bench {
namespace {

namespace fs = std::filesystem;
using Pixels = std::vector<std::uint32_t>;

constexpr int side = 512;
constexpr int repeats = 3;

/// Both give premultiplied BGRA on a clear ground.
class Theirs {
 public:
  explicit Theirs(const std::string& json)
      : animation_(rlottie::Animation::loadFromData(json, "", "", false)) {}

  [[nodiscard]] const rlottie::Animation* animation() const { return animation_.get(); }

  void draw(std::size_t frame, Pixels& pixels) {
    animation_->renderSync(frame, {pixels.data(), side, side, std::size_t{side} * 4});
  }

 private:
  std::unique_ptr<rlottie::Animation> animation_;
};

class Ours {
 public:
  Ours(std::vector<std::byte> pack, double rate)
      : pack_(std::move(pack)),
        library_(*Library::from_pack(pack_)),
        player_(library_.figure("sample")),
        rate_(rate) {}

  void draw(std::size_t frame, Pixels& pixels) {
    std::ranges::fill(pixels, 0);
    player_.seek(std::chrono::duration<double>(static_cast<double>(frame) / rate_));
    list_.clear();
    list_.add(player_, {.at = {side / 2.f, side / 2.f}, .scale = side / 2.f});
    rasterizer_.draw(
        list_,
        Surface{.pixels = pixels.data(), .width = side, .height = side, .order = PixelOrder::bgra});
  }

 private:
  std::vector<std::byte> pack_;
  Library library_;
  Player player_;
  double rate_;
  DrawList list_;
  Rasterizer rasterizer_;
};

struct Measured {
  double our_seconds = 1e9;
  double their_seconds = 1e9;
  double frames = 0;
  double pack_bytes = 0;
  double json_bytes = 0;
  double our_memory = 0;
  double their_memory = 0;
  /// The same before anything is drawn.
  double our_load = 0;
  double their_load = 0;
};

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// CPU seconds of the whole process, since rlottie hands some of its work to other threads.
template <class Drawer>
double play(Drawer& drawer, std::size_t frames, Pixels& pixels) {
  const std::clock_t start = std::clock();
  for (std::size_t frame = 0; frame < frames; ++frame) drawer.draw(frame, pixels);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Of 255, over mid-grey.
double mean_difference(const Pixels& a, const Pixels& b) {
  const auto level = [](std::uint32_t pixel, unsigned shift) {
    return static_cast<int>((pixel >> shift & 255U) + (255U - (pixel >> 24U)) / 2);
  };
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (const unsigned shift : {0U, 8U, 16U})
      sum += std::abs(level(a[i], shift) - level(b[i], shift));
  }
  return sum / static_cast<double>(a.size() * 3);
}

std::vector<std::byte> pack_of(const fs::path& path, const std::string& json) {
  const Result<detail::Imported> imported = detail::import_file(path.string(), json, {"sample"});
  if (!imported) return {};
  detail::Loader loader;
  loader.set_override("sample.toml", imported->toml);
  const auto loaded = loader.load();
  require(loaded->ok, "an import loads");
  return detail::write_pack(loaded->listed);
}

std::optional<Measured> measure_file(const fs::path& path) {
  const Result<std::string> json = detail::read_whole_file(path, detail::max_import_bytes);
  require(static_cast<bool>(json), "a sample can be read");
  const std::vector<std::byte> pack = pack_of(path, *json);
  Pixels mine(std::size_t{side} * side);
  Pixels other(mine.size());
  Measured result{.pack_bytes = static_cast<double>(pack.size()),
                  .json_bytes = static_cast<double>(json->size())};

  const double at_first = heap_bytes();
  Theirs theirs(*json);
  if (pack.empty() || theirs.animation() == nullptr) return std::nullopt;
  // It counts the out point as a frame.
  const std::size_t frames = std::max<std::size_t>(theirs.animation()->totalFrame(), 2) - 1;
  result.frames = static_cast<double>(frames);
  result.their_load = heap_bytes() - at_first;
  result.their_seconds = play(theirs, frames, other);
  result.their_memory = heap_bytes() - at_first;
  Ours ours(pack, theirs.animation()->frameRate());
  result.our_load = heap_bytes() - at_first - result.their_memory;
  result.our_seconds = play(ours, frames, mine);
  result.our_memory = heap_bytes() - at_first - result.their_memory;

  bool shows_something = false;
  for (std::size_t eighth = 0; eighth < 8; ++eighth) {
    ours.draw(frames * eighth / 8, mine);
    theirs.draw(frames * eighth / 8, other);
    if (mean_difference(mine, other) >= 2) return std::nullopt;
    shows_something = shows_something || mean_difference(Pixels(mine.size()), other) >= 2;
  }
  if (!shows_something) return std::nullopt;
  for (int i = 1; i < repeats; ++i) {
    result.their_seconds = std::min(result.their_seconds, play(theirs, frames, other));
    result.our_seconds = std::min(result.our_seconds, play(ours, frames, mine));
  }
  return result;
}

void run(std::vector<fs::path> paths) {
  if (paths.empty()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(ANIMA_SAMPLES)) {
      if (entry.path().extension() == ".json") paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
  }
  std::printf("%-24s %17s %7s %17s %17s %17s\n", "", "ms a frame", "", "file, KB", "loaded, KB",
              "played, KB");
  std::printf("%-24s %8s %8s %7s %8s %8s %8s %8s %8s %8s\n", "", "Anima", "rlottie", "ratio",
              "pack", "JSON", "Anima", "rlottie", "Anima", "rlottie");
  double log_sum = 0;
  int count = 0;
  for (const fs::path& path : paths) {
    std::printf("%-24.24s ", path.stem().c_str());
    const std::optional<Measured> r = measure_file(path);
    if (!r) {
      std::puts("not counted: the two draw it differently, or draw too little to tell");
      continue;
    }
    std::printf("%8.3f %8.3f %7.2f %8.0f %8.0f %8.0f %8.0f %8.0f %8.0f\n",
                r->our_seconds * 1e3 / r->frames, r->their_seconds * 1e3 / r->frames,
                r->their_seconds / r->our_seconds, r->pack_bytes / 1e3, r->json_bytes / 1e3,
                r->our_load / 1e3, r->their_load / 1e3, r->our_memory / 1e3, r->their_memory / 1e3);
    log_sum += std::log(r->their_seconds / r->our_seconds);
    ++count;
  }
  require(count > 0, "the two draw some file alike");
  std::printf("the geometric mean of %d files:\n", count);
  print_ratio("lottie", std::exp(log_sum / count));
}

}  // namespace
}  // namespace anima::bench

int main(int argc, char** argv) {
  anima::bench::run({argv + std::min(argc, 2), argv + argc});
  return 0;
}
