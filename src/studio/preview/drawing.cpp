#include "studio/preview/drawing.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/framing.hpp"
#include "export/sampling/limits.hpp"
#include "export/sampling/timeline.hpp"
#include "export/tracks/item_tracks.hpp"
#include "export/tracks/trims.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::studio {
namespace {

using exports::Contours;
using exports::ItemTrack;
using Role = DrawItem::Role;

/// For a, b, c, d, e, f and the opacity, the steps that make 1.
using Steps = std::array<double, 7>;

constexpr std::array role_names{"body", "halo", "highlight", "particle"};
/// As a canvas calls them.
constexpr std::array blend_names{"source-over", "lighter", "multiply", "screen"};

/// Rounding the linear terms moves a point by 0.0005 at most along each axis, and so does rounding
/// the shift. That leaves 0.0005 of the 0.002 for the outline's own digits.
Steps steps_for(std::span<const ItemTrack> tracks) {
  double radius = 0;
  exports::for_each_track(
      tracks, [&](const ItemTrack& track) { radius = std::max<double>(radius, track.radius()); });
  const double linear = std::max(std::ceil(radius * 1'415), 100.0);
  return {linear, linear, linear, linear, 1'000, 1'000, 500};
}

/// Holds each distinct series once: a highlight fades with its body, and most parts turn together.
class SeriesTable {
 public:
  /// Of the series that is `whole(frame)` up to the frame `end`, and holds from there on.
  template <class Whole>
  std::size_t number(std::size_t end, const Whole& whole) {
    const std::int64_t held = whole(end - 1);
    while (end > 1 && whole(end - 2) == held) --end;
    moves_ = moves_ || end > 1;
    // Smooth motion has small second differences, which are short and compress well. As text they
    // take a seventh of the memory that JSON numbers do.
    constexpr std::size_t longest_number = 20;
    text_.resize(std::max(text_.size(), end * (longest_number + 1)));
    std::int64_t value = whole(0);
    std::int64_t slope = 0;
    char* at = std::to_chars(text_.data(), text_.data() + longest_number, value).ptr;
    for (std::size_t frame = 1; frame < end; ++frame) {
      const std::int64_t bend = whole(frame) - value - slope;
      slope += bend;
      value += slope;
      *at++ = ',';
      at = std::to_chars(at, at + longest_number, bend).ptr;
    }
    return numbers_.try_emplace(std::string(text_.data(), at), numbers_.size()).first->second;
  }

  [[nodiscard]] bool moves() const { return moves_; }

  /// Empties the table.
  Json release() {
    Json::array_t rows(numbers_.size());
    while (!numbers_.empty()) {
      auto row = numbers_.extract(numbers_.begin());
      rows[row.mapped()] = std::move(row.key());
    }
    return rows;
  }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::string text_;
  bool moves_ = false;
};

/// The frame after the last in which a series changes.
template <class Value>
std::size_t end_of(const exports::Series<Value>& series) {
  return series.first() + series.stored().size();
}

std::int64_t whole_steps(float value, double steps) {
  // What a page's numbers hold exactly, with room for the differences.
  constexpr double most = 1e15;
  const double exact = std::clamp(value * steps, -most, most);
  return static_cast<std::int64_t>(exact + std::copysign(0.5, exact));
}

std::size_t opacity_of(const ItemTrack& track, const Steps& steps, SeriesTable& table) {
  return table.number(end_of(track.opacity), [&](std::size_t frame) {
    return whole_steps(track.opacity[frame], steps.back());
  });
}

/// The series of the matrix's six numbers, and of the opacity.
Json values_of(const ItemTrack& track, const Steps& steps, SeriesTable& table) {
  Json values = Json::array();
  for (const auto part : {&Affine::a, &Affine::b, &Affine::c, &Affine::d, &Affine::e, &Affine::f}) {
    const std::size_t which = values.size();
    values.push_back(table.number(end_of(track.matrix), [&](std::size_t frame) {
      return whole_steps(track.matrix[frame].*part, steps[which]);
    }));
  }
  values.push_back(opacity_of(track, steps, table));
  return values;
}

/// Gives an item the number of its first outline, fill or stroke under `key` and, if that changes,
/// a series of such numbers under the plural of `key`.
template <class Value, class Number>
void add_numbered(Json& item, const std::string& key, const exports::Series<Value>& series,
                  SeriesTable& table, Number number_of) {
  item[key] = number_of(series[0]);
  if (!series.changes()) return;
  item[key + 's'] = table.number(end_of(series), [&](std::size_t frame) {
    return static_cast<std::int64_t>(number_of(series[frame]));
  });
}

std::string path_of(const Contours& outline, int places) {
  const auto point = [&](std::size_t i) {
    const Vec2 p = outline.points[i];
    return exports::decimal(p.x, places) + ' ' + exports::decimal(p.y, places);
  };
  std::string path;
  std::size_t first = 0;
  for (const std::size_t end : outline.ends) {
    path += 'M' + point(first);
    for (std::size_t i = first; i + 2 < end; i += 3) {
      path += 'C' + point(i + 1) + ' ' + point(i + 2) + ' ' + point(i + 3 < end ? i + 3 : first);
    }
    if ((end - first) % 3 == 0) path += 'Z';
    first = end;
  }
  return path;
}

/// It can be drawn at five times the size of a figure of that reach.
Json outline_json(const Contours& data, float reach) {
  const double stretch = 5 * std::max(reach, 1.f) / std::max(data.radius, 1e-9f);
  const int places =
      static_cast<int>(std::clamp(std::ceil(std::log10(stretch * 1'415)), 1.0, 12.0));
  return {{"path", path_of(data, places)},
          {"rule", data.rule == FillRule::evenodd ? "evenodd" : "nonzero"},
          {"top", rounded(data.bounds.min.y)},
          {"bottom", rounded(data.bounds.max.y)},
          {"radius", rounded(data.radius)}};
}

Json fill_json(const Fill& fill) {
  Json colors = Json::array();
  for (std::size_t i = 0; i < fill.count; ++i) colors.push_back(css_color(fill.colors[i]));
  return {{"colors", colors}, {"radial", fill.gradient == Gradient::radial}};
}

/// To six digits: a part may be drawn in any units, and scaled.
Json digits(float value) {
  const double size = value == 0 ? 0 : std::floor(std::log10(std::abs(value)));
  return exports::number_json(value, static_cast<int>(std::clamp(5 - size, 0.0, 12.0)));
}

Json gradient_json(const exports::GradientSample& gradient) {
  Json colors = Json::array();
  Json offsets = Json::array();
  for (const GradientStop& stop : gradient.stops) {
    colors.push_back(css_color(stop.color));
    offsets.push_back(rounded(stop.offset));
  }
  const auto point = [](Vec2 p) { return Json::array({digits(p.x), digits(p.y)}); };
  return {{"colors", colors},
          {"radial", gradient.kind == Gradient::radial},
          {"placed",
           {{"from", point(gradient.from)},
            {"to", point(gradient.to)},
            {"focus", point(gradient.focus)},
            {"offsets", offsets}}}};
}

Json stroke_json(const exports::StrokeSample& stroke) {
  Json dash = Json::array();
  for (const float length : stroke.dash) dash.push_back(digits(length));
  return {{"width", digits(stroke.width)},
          {"cap", stroke.cap_name()},
          {"join", stroke.join_name()},
          {"miter", digits(stroke.miter_limit)},
          {"dash", dash},
          {"offset", digits(stroke.dash_offset)}};
}

Json box_of(const exports::Extent& extent) {
  const auto [low, high] = extent.solid;
  if (low.x > high.x) return {-1, -1, 1, 1};
  return {rounded(low.x), rounded(low.y), rounded(high.x), rounded(high.y)};
}

Json cues_of(const exports::Scene& scene) {
  Json cues = Json::array();
  for (const detail::CueDef& cue : scene.cues()) {
    cues.push_back(
        {{"time", rounded(cue.time.seconds())}, {"name", cue.name}, {"voice", cue.voice}});
  }
  return cues;
}

/// A rate above the least is only for smoothness, and is lowered to keep a large figure's parts
/// times frames under this. At about 16 bytes each, they make a file of 16 MB.
constexpr double comfortable_samples = 1'000'000;
/// Of all the takes of one figure, which are held in memory together, and loaded by a page
/// together.
constexpr std::size_t max_figure_bytes = 128'000'000;

}  // namespace

std::string css_color(Color color) {
  const std::string alpha = exports::hex_color({color.a, 0, 0}).substr(1, 2);
  return exports::hex_color(color) + (alpha == "ff" ? "" : alpha);
}

std::size_t Drawing::Distinct::number(Json value) {
  const auto [place, added] = numbers.try_emplace(text_of(value), values.size());
  if (added) {
    values.push_back(std::move(value));
    bytes += place->first.size();
  }
  return place->second;
}

std::size_t Drawing::outline_number(const std::shared_ptr<const Contours>& outline) {
  // The takes of a figure mostly have the same outlines, and comparing is quicker than writing.
  Written& last = written_outlines_[{outline->points.size(), outline->radius}];
  if (!last.outline || !last.outline->same_edge(*outline) ||
      last.outline->lengths.size() != outline->lengths.size()) {
    last = {outline, outlines_.number(outline_json(*outline, figure_.reach()))};
  }
  return last.number;
}

/// Turns the tracks of one take into its items and their series.
class Drawing::TakeWriter {
 public:
  TakeWriter(Drawing& drawing, const Steps& steps) : drawing_(&drawing), steps_(steps) {}

  /// Each track makes way for its text.
  Json layers_of(std::span<ItemTrack> tracks, bool in_mask = false) {
    Json layers = Json::array();
    for (ItemTrack& track : tracks) {
      layers.push_back(track.is_group() ? group_of(track, in_mask) : add_item(track, in_mask));
      track = {};
    }
    return layers;
  }

  SeriesTable table;
  Json items = Json::array();

 private:
  static void add_blend(Json& layer, BlendMode blend) {
    if (blend != BlendMode::normal) layer["blend"] = blend_names.at(std::size_t(blend));
  }

  Json group_of(ItemTrack& track, bool in_mask) {
    Json group{{"opacity", opacity_of(track, steps_, table)}};
    group["layers"] = layers_of(track.layers, in_mask);
    add_blend(group, track.blend);
    if (!track.mask) return group;
    Json& mask = masks_[track.mask];
    if (mask.is_null()) mask = layers_of(*track.mask, true);
    group["mask"] = mask;
    group["inverted"] = track.inverted;
    return group;
  }

  /// Returns its number.
  Json add_item(const ItemTrack& track, bool in_mask) {
    Drawing& drawing = *drawing_;
    Json& item = items.emplace_back();
    add_numbered(item, "outline", track.outline, table, [&](const auto& outline) {
      const auto [place, added] = outlines_.try_emplace(outline);
      if (added) place->second = drawing.outline_number(outline);
      return place->second;
    });
    if (track.gradient.empty()) {
      add_numbered(item, "fill", track.fill, table,
                   [&](const Fill& fill) { return drawing.fills_.number(fill_json(fill)); });
    } else {
      add_numbered(item, "fill", track.gradient, table,
                   [&](const auto& each) { return drawing.fills_.number(gradient_json(each)); });
    }
    if (!track.stroke.empty()) {
      add_numbered(item, "stroke", track.stroke, table,
                   [&](const auto& each) { return drawing.strokes_.number(stroke_json(each)); });
    }
    add_blend(item, track.blend);
    item["role"] = in_mask ? "mask" : role_names.at(static_cast<std::size_t>(track.role));
    const bool of_part = track.role == Role::body || track.role == Role::highlight;
    item["part"] = of_part ? Json(drawing.figure_.part_name(track.index)) : Json();
    item["values"] = values_of(track, steps_, table);
    return items.size() - 1;
  }

  Drawing* drawing_;
  Steps steps_;
  std::map<std::shared_ptr<const Contours>, std::size_t> outlines_;
  std::map<std::shared_ptr<std::vector<ItemTrack>>, Json> masks_;
};

Result<Json> Drawing::take(Clip clip, bool reduced, double fps) {
  return take({figure_, clip, reduced}, fps);
}

Result<Json> Drawing::take(const exports::Scene& scene, double fps) {
  const double length = scene.length().seconds();
  if (length * least_fps > exports::max_frames) {
    return Error("clip " + detail::in_quotes(scene.name()) + " of figure " +
                 detail::in_quotes(figure_.name()) + " lasts " + exports::decimal(length, 1) +
                 " s, which is over the limit of " + exports::grouped(exports::max_frames) +
                 " frames at 30 a second");
  }
  if (const double part_seconds = length * figure_.part_count(); part_seconds > 0) {
    fps = std::min(fps, std::max(comfortable_samples / part_seconds, least_fps));
  }
  const double intervals =
      std::clamp<double>(std::ceil(length * fps - 1e-4), 1, exports::max_frames);
  std::vector<Time> times = exports::even_times(scene.length(), static_cast<int>(intervals));
  if (scene.loops()) times.pop_back();
  exports::Extent bodies;
  Result<std::vector<ItemTrack>> tracks = exports::item_tracks(
      scene, times, {}, [&](const DrawList& list) { bodies.include(list, true); });
  if (!tracks) return tracks.error();
  exports::resolve_trims(*tracks, times.size(), exports::TrimSupport::none);

  const Steps steps = steps_for(*tracks);
  const bool grouped = std::ranges::any_of(*tracks, &ItemTrack::is_group);
  TakeWriter writer{*this, steps};
  Json layers = writer.layers_of(*tracks);
  Json made{{"clip", scene.clip || scene.source ? Json(scene.name()) : Json()},
            {"reduced", scene.reduced},
            {"loop", scene.loops()},
            {"duration", length},
            {"frames", writer.table.moves() ? times.size() : 1},
            {"fps", length > 0 ? intervals / length : fps},
            {"bounds", box_of(bodies)},
            {"cues", cues_of(scene)},
            {"steps", steps},
            {"series", nullptr},
            {"items", std::move(writer.items)}};
  if (grouped) made["layers"] = std::move(layers);
  made["series"] = writer.table.release();
  for (const Json& text : made["series"])
    series_bytes_ += text.get_ref<const std::string&>().size();
  if (series_bytes_ + outlines_.bytes + fills_.bytes + strokes_.bytes > max_figure_bytes) {
    return Error("figure " + detail::in_quotes(figure_.name()) +
                 " has too much motion for a page: with clip " + detail::in_quotes(scene.name()) +
                 " it passes the limit of 128 MB for all its clips");
  }
  return made;
}

Json Drawing::with(Json takes) const {
  Json made{{"revision", data_revision},
            {"bounds", box_of(exports::extent_of({.figure = figure_}))},
            {"outlines", outlines_.values},
            {"fills", fills_.values},
            {"strokes", strokes_.values}};
  made["takes"] = std::move(takes);
  return made;
}

}  // namespace anima::studio
