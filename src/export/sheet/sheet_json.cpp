#include "export/sheet/sheet_json.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "export/output/json.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::exports {
namespace {

/// `meta.app`, which tells our JSON from anyone else's.
constexpr const char* sheet_app = "Anima";

Json size_json(int width, int height) { return {{"w", width}, {"h", height}}; }

Json rect_json(Rect rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

/// `matrix` is a part's, in the figure's units. Its x axis gives the angle, so a mirror shows in
/// the scale along y.
Json socket_json(const Affine& matrix, const Placement& placement) {
  const Vec2 at = placement.matrix() * (matrix * Vec2{});
  const double angle = std::atan2(matrix.b, matrix.a);
  return {{"x", number_json(at.x, 2)},
          {"y", number_json(at.y, 2)},
          {"rotation", number_json(angle * 180 / std::numbers::pi, 2)},
          {"scaleX", number_json(std::hypot(matrix.a, matrix.b), 4)},
          {"scaleY", number_json(matrix.d * std::cos(angle) - matrix.c * std::sin(angle), 4)}};
}

Json sockets_json(const Tag& tag, Time time, std::span<const std::string> names) {
  const Figure figure = tag.scene.figure;
  const std::vector<PartPose> parts = tag.scene.pose(time);
  Json sockets = Json::object();
  for (const std::string& name : names) {
    const int part = figure.find_part(name);
    if (part < 0) continue;
    sockets[figure.part_name(part)] = socket_json(parts.at(part).matrix, tag.placement);
  }
  return sockets;
}

Json frame_json(const Sheet& sheet, const SheetFrame& frame, Rect place) {
  const Canvas& canvas = sheet.canvas;
  Json made{{"frame", rect_json(place)},
            {"rotated", false},
            {"trimmed", frame.trim != Rect{0, 0, canvas.width, canvas.height}},
            {"spriteSourceSize", rect_json(frame.trim)},
            {"sourceSize", size_json(canvas.width, canvas.height)},
            {"duration", frame.frame.duration}};
  if (!sheet.options.sockets.empty()) {
    made["sockets"] = sockets_json(sheet.tags[frame.tag], frame.frame.time, sheet.options.sockets);
  }
  return made;
}

/// A cue belongs to the frame that shows when it fires.
void add_cues(Json& cues, const Tag& tag, const std::string& tag_name,
              std::span<const SheetFrame> frames, std::size_t from, bool ends) {
  for (const detail::CueDef& cue : tag.scene.cues()) {
    const double due = std::round(cue.time.seconds() * 1000);
    if (due < frames.front().start) continue;
    std::size_t i = 0;
    while (i < frames.size() && due >= frames[i].start + frames[i].frame.duration) ++i;
    if (i == frames.size() && !ends) continue;
    cues.push_back(
        {{"name", cue.name}, {"tag", tag_name}, {"frame", from + std::min(i, frames.size() - 1)}});
  }
}

/// Of the tag that begins at frame `from` of a page. For an engine, the rest of a clip that began
/// on an earlier page is "hare/wake#2", then "hare/wake#3".
std::string tag_name(const Sheet& sheet, std::size_t number, std::size_t from) {
  const std::size_t tag = sheet.frames[sheet.pages[number].first + from].tag;
  std::size_t piece = 1;
  while (from == 0 && number > 0 && sheet.frames[sheet.pages[number].first - 1].tag == tag) {
    ++piece;
    if (sheet.frames[sheet.pages[--number].first].tag != tag) break;
  }
  const bool plain = piece == 1 || sheet.options.names == SheetNames::aseprite;
  return sheet.tags[tag].name + (plain ? "" : '#' + std::to_string(piece));
}

/// Phaser looks a frame up by its number on the page. Pixi keeps all frames in one cache.
std::string frame_name(const Sheet& sheet, const Page& page, std::size_t index) {
  if (sheet.options.names != SheetNames::pixi) return std::to_string(index);
  const std::size_t at = page.first + index;
  const Tag& tag = sheet.tags[sheet.frames[at].tag];
  return tag.name + '/' + std::to_string(at - tag.first_frame);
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
    const std::string name = tag_name(sheet, number, from);
    tags.push_back({{"name", name}, {"from", from}, {"to", end - 1}, {"direction", "forward"}});
    if (!tag.scene.loops()) tags.back()["repeat"] = "1";
    const Json pivot{{"x", number_json(tag.placement.at.x, 1)},
                     {"y", number_json(tag.placement.at.y, 1)}};
    if (pivots.empty() || pivots.back()["pivot"] != pivot) {
      const Rect whole{0, 0, sheet.canvas.width, sheet.canvas.height};
      pivots.push_back({{"frame", from}, {"bounds", rect_json(whole)}, {"pivot", pivot}});
    }
    const bool ends = end == onward.size() || onward[end].start == 0;
    add_cues(cues, tag, name, onward.subspan(from, end - from), from, ends);
  }
  Json pages = Json::array();
  for (const PageFiles& other : files) pages.push_back(other.json.filename().string());
  Json meta{
      {"app", sheet_app},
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
  if (sheet.options.names == SheetNames::pixi && number == 0 && files.size() > 1) {
    pages.erase(pages.begin());
    meta["related_multi_packs"] = pages;
  }
  return meta;
}

/// Pixi reads no tags, but a list of frame names for each animation.
std::string animations_text(const Sheet& sheet, const Page& page, const Json& tags) {
  std::string text;
  for (const Json& tag : tags) {
    Json names = Json::array();
    for (auto i = tag["from"].get<std::size_t>(); i <= tag["to"].get<std::size_t>(); ++i) {
      names.push_back(frame_name(sheet, page, i));
    }
    text += (text.empty() ? "\n " : ",\n ") + json_text(tag["name"]) + ": " + json_text(names);
  }
  return "\"animations\": {" + text + "\n},\n";
}

}  // namespace

std::string page_json(const Sheet& sheet, std::span<const PageFiles> files, std::size_t number) {
  const Page& page = sheet.pages[number];
  std::string text = "{\"frames\": {";
  for (std::size_t i = 0; i < page.places.size(); ++i) {
    text += (i == 0 ? "\n " : ",\n ") + json_text(frame_name(sheet, page, i)) + ": " +
            json_text(frame_json(sheet, sheet.frames[page.first + i], page.places[i]));
  }
  text += "\n},\n";
  const Json meta = meta_json(sheet, files, number);
  if (sheet.options.names == SheetNames::pixi)
    text += animations_text(sheet, page, meta["frameTags"]);
  return text + "\"meta\": " + json_text(meta, 1) + "}\n";
}

std::optional<PageRecord> read_page_json(std::string_view text) {
  // Keeping only `meta` spares the time and memory of ten thousand frames.
  const auto only_meta = [](int depth, Json::parse_event_t event, const Json& parsed) {
    return depth != 1 || event != Json::parse_event_t::key || parsed == "meta";
  };
  if (text.find(sheet_app) == std::string_view::npos) return std::nullopt;
  try {
    const Json json = Json::parse(text, only_meta);
    const Json& meta = json.at("meta");
    if (meta.at("app") != sheet_app || meta.at("pages").empty()) return std::nullopt;
    return PageRecord{meta.at("image").get<std::string>(), meta.at("size").at("w").get<int>(),
                      meta.at("size").at("h").get<int>(),
                      meta.at("pages").get<std::vector<std::string>>()};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace anima::exports
