#include "studio/preview/gallery.hpp"

#include <algorithm>

#include "asset/toml/hash.hpp"
#include "core/text.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/preview/excerpt.hpp"
#include "studio/preview/gallery_folder.hpp"
#include "studio/preview/pages.hpp"
#include "studio/preview/subject.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

/// Idles are what is watched longest, and are few enough to afford the finer rate.
constexpr double idle_fps = 60;
constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::size_t hash_length = 16;

std::string script_of(const Json& data) { return "animaData(" + text_of(data) + ");\n"; }

/// The data folder. A file is named for what it holds, so a browser's cache cannot mix two
/// galleries, and equal files are one.
class DataFolder {
 public:
  explicit DataFolder(GalleryFolder& site) : site_(site) {}

  /// Gives the file's name. Any thread may call it.
  Result<std::string> add(std::string_view label, std::string_view extension,
                          std::string_view bytes) {
    std::string name;
    for (const char c : detail::to_lower(label.substr(0, 40))) {
      name += detail::is_digit(c) || (c >= 'a' && c <= 'z') ? c : '_';
    }
    name += '-';
    const std::uint64_t hash = detail::hash_text(bytes);
    for (std::size_t i = 0; i < hash_length; ++i) name += hex_digits[hash >> 4 * i & 15U];
    name += extension;
    const Result<void> written = site_.add("data/" + name, bytes);
    if (!written) return written.error();
    return name;
  }

 private:
  GalleryFolder& site_;
};

/// Writes a figure's files and gives its entry. A tile loads only the first, which has its idle.
Result<Json> write_figure(const std::shared_ptr<const detail::FigureDef>& definition,
                          const detail::SourceMap& sources, DataFolder& data) {
  const Subject subject{definition};
  std::vector<Clip> clips{subject.figure().clips().begin(), subject.figure().clips().end()};
  if (clips.empty()) clips.emplace_back();
  Drawing drawing{subject.figure()};
  Json idles = Json::array();
  Json others = Json::array();
  for (const Clip clip : clips) {
    const bool idle = clip == clips.front();
    for (const bool reduced : {false, true}) {
      Result<Json> take = drawing.take(clip, reduced, idle ? idle_fps : least_fps);
      if (!take) return take.error();
      (idle ? idles : others).push_back(std::move(*take));
    }
  }
  Json details{{"revision", data_revision}, {"toml", excerpt(sources, *definition)}};
  details["takes"] = std::move(others);

  Json entry = subject.entry();
  entry["sound"] = nullptr;
  const auto add = [&](const char* key, std::string_view label, std::string_view extension,
                       std::string_view bytes) -> Result<void> {
    const Result<std::string> name = data.add(label, extension, bytes);
    if (!name) return name.error();
    entry[key] = *name;
    return {};
  };
  Result<void> done = add("drawing", definition->name, ".js", script_of(drawing.with(idles)));
  if (done) done = add("details", definition->name + "_clips", ".js", script_of(details));
  if (done && definition->voice) done = add("sound", "voice", ".wav", subject.wav());
  if (!done) return done.error();
  return entry;
}

}  // namespace

Result<void> write_gallery(const detail::Loaded& loaded, const fs::path& folder,
                           const exports::Progress& progress) {
  GalleryFolder site{folder};
  Result<void> done = site.check();
  if (!done) return done;

  auto figures = loaded.listed.figures;
  std::ranges::sort(figures, {}, [](const auto& figure) { return std::string_view(figure->name); });
  DataFolder data{site};
  std::vector<Json> entries(figures.size());
  const auto job = [&](std::size_t index, const exports::Progress&) -> Result<void> {
    Result<Json> entry = write_figure(figures[index], loaded.sources, data);
    if (!entry) return entry.error();
    entries[index] = std::move(*entry);
    return {};
  };
  // A take at the limit of shapes times frames needs about a gigabyte.
  const int threads = exports::thread_count(0, std::size_t{256} << 20U);
  done = exports::run_batch(figures.size(), threads, job, progress);

  for (const detail::EmbeddedFile& file : detail::web_files()) {
    if (!done || file.path.starts_with("studio/")) continue;
    done = site.add(std::string(file.path), file.bytes);
  }
  if (!done) return done;
  const Json catalogue{{"revision", data_revision}, {"figures", entries}};
  done = site.add("data/catalogue.js", script_of(catalogue));
  return done ? site.publish() : done;
}

}  // namespace anima::studio
