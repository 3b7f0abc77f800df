#include "export/sheet/sheet_files.hpp"

#include <cmath>
#include <string>

#include "asset/io/file_set.hpp"
#include "export/output/json.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::exports {
namespace {

namespace fs = std::filesystem;

Json size_json(int width, int height) { return {{"w", width}, {"h", height}}; }

Json rect_json(Rect rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

Json frame_json(const Canvas& canvas, const SheetFrame& frame, Rect place) {
  return {{"frame", rect_json(place)},
          {"rotated", false},
          {"trimmed", frame.trim != Rect{0, 0, canvas.width, canvas.height}},
          {"spriteSourceSize", rect_json(frame.trim)},
          {"sourceSize", size_json(canvas.width, canvas.height)},
          {"duration", frame.frame.duration}};
}

/// A cue belongs to the frame that shows when it fires.
void add_cues(Json& cues, const Tag& tag, std::span<const SheetFrame> frames, std::size_t from,
              bool ends) {
  for (const detail::CueDef& cue : tag.scene.cues()) {
    const double due = std::round(cue.time.seconds() * 1000);
    if (due < frames.front().start) continue;
    std::size_t i = 0;
    while (i < frames.size() && due >= frames[i].start + frames[i].frame.duration) ++i;
    if (i == frames.size() && !ends) continue;
    cues.push_back(
        {{"name", cue.name}, {"tag", tag.name}, {"frame", from + std::min(i, frames.size() - 1)}});
  }
}

Json meta_json(const Sheet& sheet, std::span<const PageFiles> files, std::size_t number) {
  const Page& page = sheet.pages[number];
  const auto onward = std::span(sheet.frames).subspan(page.first);
  Json tags = Json::array();
  Json pivots = Json::array();
  Json cues = Json::array();
  for (std::size_t from = 0, end = 0; from < page.places.size(); from = end) {
    while (end < page.places.size() && onward[end].tag == onward[from].tag) ++end;
    const Tag& tag = sheet.tags[onward[from].tag];
    tags.push_back({{"name", tag.name}, {"from", from}, {"to", end - 1}, {"direction", "forward"}});
    if (!tag.scene.loops()) tags.back()["repeat"] = "1";
    const Json pivot{{"x", number_json(tag.placement.at.x, 1)},
                     {"y", number_json(tag.placement.at.y, 1)}};
    if (pivots.empty() || pivots.back()["pivot"] != pivot) {
      const Rect whole{0, 0, sheet.canvas.width, sheet.canvas.height};
      pivots.push_back({{"frame", from}, {"bounds", rect_json(whole)}, {"pivot", pivot}});
    }
    const bool ends = end == onward.size() || onward[end].start == 0;
    add_cues(cues, tag, onward.subspan(from, end - from), from, ends);
  }
  Json pages = Json::array();
  for (const PageFiles& other : files) pages.push_back(other.json.filename().string());
  return {{"app", "Anima"},
          {"version", "1"},
          {"image", files[number].image.filename().string()},
          {"format", "RGBA8888"},
          {"size", size_json(page.width, page.height)},
          {"scale", "1"},
          {"frameTags", tags},
          {"layers", Json::array()},
          {"slices", Json::array({{{"name", "pivot"}, {"color", "#0000ffff"}, {"keys", pivots}}})},
          {"cues", cues},
          {"pages", pages}};
}

/// Frames are called "0", "1" and so on, which is what Phaser looks for; they go one to a line.
std::string page_json(const Sheet& sheet, std::span<const PageFiles> files, std::size_t number) {
  const Page& page = sheet.pages[number];
  std::string text = "{\"frames\": {";
  for (std::size_t i = 0; i < page.places.size(); ++i) {
    text += (i == 0 ? "\n \"" : ",\n \"") + std::to_string(i) + "\": " +
            json_text(frame_json(sheet.canvas, sheet.frames[page.first + i], page.places[i]));
  }
  return text + "\n},\n\"meta\": " + json_text(meta_json(sheet, files, number), 1) + "}\n";
}

}  // namespace

std::vector<PageFiles> page_files(const Sheet& sheet, const fs::path& output) {
  const std::string table = is_image_table(sheet.canvas, sheet.options)
                                ? "-table-" + std::to_string(sheet.canvas.width) + '-' +
                                      std::to_string(sheet.canvas.height)
                                : "";
  std::string stem = output.stem().string();
  if (stem.ends_with(table)) stem.resize(stem.size() - table.size());
  std::vector<PageFiles> files;
  for (std::size_t page = 1; page <= sheet.pages.size(); ++page) {
    const std::string name = stem + (page == 1 ? "" : "-page" + std::to_string(page));
    files.push_back({output.parent_path() / (name + table + output.extension().string()),
                     output.parent_path() / (name + ".json")});
  }
  return files;
}

Result<void> write_sheet(const Sheet& sheet, const fs::path& output, int threads,
                         const Progress& progress) {
  const std::vector<PageFiles> files = page_files(sheet, output);
  detail::FileSet set;
  std::vector<detail::FileChange> changes;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Result<detail::FileChange> json = set.stage(files[i].json, page_json(sheet, files, i));
    if (!json) return json.error();
    const Progress on_page = [&](double share) {
      progress((static_cast<double>(i) + share) / static_cast<double>(files.size()));
    };
    const Result<detail::FileChange> image = set.stage(files[i].image, [&](const Sink& sink) {
      return write_page(sheet, sheet.pages[i], threads, sink, on_page);
    });
    if (!image) return image.error();
    changes.insert(changes.end(), {*image, *json});
  }
  return set.commit(changes);
}

}  // namespace anima::exports
