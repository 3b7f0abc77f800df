// A game's first frames, from the pack named on the command line. It prints how many pixels it lit
// and how many samples it mixed.

#include <anima/anima.hpp>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

using namespace anima;
using namespace std::chrono_literals;

namespace {

int fail(std::string_view message) {
  std::fprintf(stderr, "%s\n", std::string{message}.c_str());
  return 1;
}

int play(std::span<const std::byte> bytes, std::uint32_t* pixels, std::span<float> samples) {
  // clang-format off
  Result<Library> library = Library::from_pack(bytes);      // or load_library("assets") from <anima/asset.hpp>
  if (!library) return fail(library.error().message());

  Player moth{library->figure("moth")};                     // a small copyable value; starts in its idle
  moth.play(library->clip("flutter"), {.fade = 80ms});
  Mixer mixer{{.sample_rate = 48000}};                      // mixer.render(samples) on the audio thread
  DrawList list;
  Rasterizer rasterizer;

  for (const Cue& cue : moth.update(frames(1))) mixer.play(cue);
  list.clear();
  list.add(moth, {.at = {120, 80}, .scale = 24});
  rasterizer.draw(list, Surface{.pixels = pixels, .width = 400, .height = 240});
  // clang-format on

  moth.play(library->clip("release"));
  for (int frame = 0; frame < 60; ++frame) {
    for (const Cue& cue : moth.update(frames(1))) mixer.play(cue);
    mixer.render(samples.subspan(frame * samples.size() / 60, samples.size() / 60));
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return fail("usage: in_a_game PACK");
  std::ifstream file{argv[1], std::ios::binary};
  const std::vector<char> pack{std::istreambuf_iterator<char>{file}, {}};
  std::vector<std::uint32_t> pixels(400 * 240);
  std::vector<float> samples(2 * 48000);
  if (play(std::as_bytes(std::span{pack}), pixels.data(), samples) != 0) return 1;
  std::printf("%td %td\n", std::ranges::count_if(pixels, [](std::uint32_t p) { return p != 0; }),
              std::ranges::count_if(samples, [](float sample) { return sample != 0; }));
}
