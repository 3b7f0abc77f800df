#include "studio/preview/gallery.hpp"

#include <algorithm>

#include "asset/toml/hash.hpp"
#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "studio/preview/baked_figure.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/preview/excerpt.hpp"
#include "studio/preview/gallery_folder.hpp"
#include "studio/preview/pages.hpp"
#include "studio/preview/voice_recordings.hpp"
#include "studio/preview/web_runtime.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

/// Idles are what is watched longest, and are few enough to afford the finer rate.
constexpr double idle_fps = 60;
/// Parts times frames, over all of one figure's clips. It bounds the time that sampling takes, and
/// unlike the limit on a figure's bytes it can be checked before any work is done.
constexpr std::int64_t max_figure_samples = 50'000'000;
constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::size_t hash_length = 16;

std::string script_of(const Json& data) { return "animaData(" + text_of(data) + ");\n"; }

/// Every file but index.html is named for what it holds, so a browser's cache cannot mix two
/// galleries, and equal files are one.
std::string hashed_name(std::string_view stem, std::string_view extension, std::string_view bytes) {
  std::string name = std::string(stem) + '-';
  const std::uint64_t hash = detail::hash_text(bytes);
  for (std::size_t i = 0; i < hash_length; ++i) name += hex_digits[hash >> 4 * i & 15U];
  return name += extension;
}

/// The files that the page loads as it needs them.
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
    name = hashed_name(name, extension, bytes);
    const Result<void> written = site_.add("data/" + name, bytes);
    if (!written) return written.error();
    return name;
  }

  /// The same for an object, which is given the data's revision.
  Result<std::string> add_script(std::string_view label, Json object) {
    object["revision"] = data_revision;
    return add(label, ".js", script_of(object));
  }

 private:
  GalleryFolder& site_;
};

Result<void> check_size(const detail::FigureDef& figure) {
  double seconds = 0;
  for (const auto& clip : figure.clips) seconds += clip->duration.seconds();
  if (seconds * least_fps * static_cast<double>(figure.parts.size()) <= max_figure_samples)
    return {};
  return Error("figure " + detail::in_quotes(figure.name) + " has " +
               exports::grouped(std::ssize(figure.parts)) + " parts and " +
               exports::decimal(seconds, 0) + " s of clips, which is over the limit of " +
               exports::grouped(max_figure_samples) + " parts times frames at 30 a second");
}

/// Writes a figure's files and gives its entry. A tile loads only the first, which has its idle.
Result<Json> write_figure(const std::shared_ptr<const detail::FigureDef>& definition,
                          const detail::SourceMap& sources, DataFolder& data) {
  const BakedFigure baked{definition};
  std::vector<Clip> clips{baked.figure().clips().begin(), baked.figure().clips().end()};
  if (clips.empty()) clips.emplace_back();
  Drawing drawing{baked.figure()};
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

  Json entry = baked.entry();
  entry["sound"] = nullptr;
  const auto add = [&](const char* key, std::string_view label, std::string_view extension,
                       std::string_view bytes) -> Result<void> {
    const Result<std::string> name = data.add(label, extension, bytes);
    if (!name) return name.error();
    entry[key] = *name;
    return {};
  };
  Result<void> done =
      add("drawing", definition->name, ".js", script_of(drawing.with(std::move(idles))));
  if (done) done = add("details", definition->name + "_clips", ".js", script_of(details));
  if (done && definition->voice) done = add("sound", "voice", ".wav", baked.wav());
  if (!done) return done.error();
  return entry;
}

/// Writes the recordings of each voice that has controls, and gives their entries.
Result<Json> write_voices(const detail::Contents& listed, DataFolder& data) {
  Json entries = Json::array();
  for (const auto& voice : listed.voices) {
    if (!has_controls(*voice)) continue;
    const Result<std::string> file = data.add("voice", ".js", script_of(voice_recordings(*voice)));
    if (!file) return file.error();
    entries.push_back(voice_entry(*voice));
    entries.back()["file"] = *file;
  }
  return entries;
}

/// Adds the page's scripts, styles and icon, and an index.html that names them and `catalogue`.
Result<void> write_page(GalleryFolder& site, const std::string& catalogue) {
  const auto files = detail::web_files();
  std::string index{std::ranges::find(files, "index.html", &detail::EmbeddedFile::path)->bytes};
  const auto rename = [&](std::string_view path, const std::string& name) {
    const std::string quoted = '"' + std::string(path) + '"';
    for (std::size_t at = 0; (at = index.find(quoted, at)) != std::string::npos; ++at) {
      index.replace(at + 1, path.size(), name);
    }
  };
  rename("data/catalogue.js", "data/" + catalogue);
  for (const detail::EmbeddedFile& file : files) {
    if (file.path == "index.html" || file.path.starts_with("studio/")) continue;
    const std::size_t dot = file.path.rfind('.');
    const std::string name =
        hashed_name(file.path.substr(0, dot), file.path.substr(dot), file.bytes);
    if (Result<void> added = site.add(name, file.bytes); !added) return added;
    rename(file.path, name);
  }
  return site.add("index.html", index);
}

}  // namespace

Result<void> write_gallery(const detail::Loaded& loaded, const fs::path& folder,
                           const exports::Progress& progress, const fs::path& runtime) {
  GalleryFolder site{folder};
  Result<void> done = site.check();
  if (!done) return done;

  auto figures = loaded.listed.figures;
  std::ranges::sort(figures, {}, [](const auto& figure) { return std::string_view(figure->name); });
  for (const auto& figure : figures) {
    if (done = check_size(*figure); !done) return done;
  }
  DataFolder data{site};
  Json contents = Json::object();
  if (!runtime.empty()) {
    Result<Json> package = read_web_runtime(runtime);
    const Result<std::string> name =
        package ? data.add_script("runtime", *std::move(package)) : package.error();
    if (!name) return name.error();
    contents["runtime"] = *name;
  }
  std::vector<Json> entries(figures.size());
  const auto job = [&](std::size_t index, const exports::Progress&) -> Result<void> {
    Result<Json> entry = write_figure(figures[index], loaded.sources, data);
    if (!entry) return entry.error();
    entries[index] = std::move(*entry);
    if (runtime.empty() || !has_inputs(*figures[index])) return {};
    const Result<std::string> name =
        data.add_script(figures[index]->name + "_machine", machine_of(figures[index]));
    if (!name) return name.error();
    entries[index]["machine"] = *name;
    return {};
  };
  // A take at the limit of shapes times frames needs about a gigabyte.
  const int threads = exports::thread_count(0, std::size_t{256} << 20U);
  done = exports::run_batch(figures.size(), threads, job, progress);
  if (!done) return done;

  const Result<Json> voices = write_voices(loaded.listed, data);
  if (!voices) return voices.error();
  contents["voices"] = *voices;
  contents["figures"] = entries;
  const Result<std::string> catalogue = data.add_script("catalogue", std::move(contents));
  if (!catalogue) return catalogue.error();
  done = write_page(site, *catalogue);
  return done ? site.publish() : done;
}

}  // namespace anima::studio
