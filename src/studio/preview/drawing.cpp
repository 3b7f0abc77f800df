#include "studio/preview/drawing.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/framing.hpp"
#include "export/sampling/item_tracks.hpp"
#include "export/sampling/limits.hpp"
#include "export/sampling/timeline.hpp"
#include "figure/model/definition.hpp"
#include "shape/outline_access.hpp"

namespace anima::studio {
namespace {

using detail::OutlineAccess;
using exports::ItemTrack;
using Role = DrawItem::Role;

/// One of an item's values, frame by frame, in whole steps.
using Series = std::vector<std::int64_t>;
/// For a, b, c, d, e, f and the opacity, the steps that make 1.
using Steps = std::array<double, 7>;

constexpr std::array role_names{"body", "halo", "highlight", "particle"};

/// Rounding the linear terms moves a point by 0.0005 at most along each axis, and so does rounding
/// the shift. That leaves 0.0005 of the 0.002 for the outline's own digits.
Steps steps_for(std::span<const ItemTrack> tracks) {
  double radius = 0;
  for (const ItemTrack& track : tracks) {
    radius = std::max<double>(radius, OutlineAccess::data(*track.item.outline).radius);
  }
  const double linear = std::max(std::ceil(radius * 1'415), 100.0);
  return {linear, linear, linear, linear, 1'000, 1'000, 500};
}

/// Smooth motion has small second differences, and those compress well. A value that holds to the
/// end is written once.
Series differences(Series values) {
  while (values.size() > 1 && values.back() == values[values.size() - 2]) values.pop_back();
  for (std::size_t i = values.size() - 1; i > 0; --i) values[i] -= values[i - 1];
  for (std::size_t i = values.size() - 1; i > 1; --i) values[i] -= values[i - 1];
  return values;
}

std::array<Series, 7> series_of(const ItemTrack& track, const Steps& steps) {
  // What a page's numbers hold exactly, with room for the differences.
  constexpr double most = 1e15;
  std::array<Series, 7> all;
  for (std::size_t frame = 0; frame < track.matrices.size(); ++frame) {
    const Affine& m = track.matrices[frame];
    const std::array values{m.a, m.b, m.c, m.d, m.e, m.f, track.opacities[frame]};
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].push_back(std::llround(std::clamp(values[i] * steps[i], -most, most)));
    }
  }
  for (Series& series : all) series = differences(std::move(series));
  return all;
}

/// Holds each distinct series once: a highlight fades with its body, and most parts turn together.
struct SeriesTable {
  std::size_t number(const Series& series) {
    const auto [place, added] = numbers.try_emplace(series, rows.size());
    if (added) rows.push_back(series);
    moves = moves || series.size() > 1;
    return place->second;
  }

  std::map<Series, std::size_t> numbers;
  Json rows = Json::array();
  bool moves = false;
};

/// Where `value` is in `list`, once it has been added if need be.
std::size_t number_in(Json& list, const Json& value) {
  const auto at =
      static_cast<std::size_t>(std::find(list.begin(), list.end(), value) - list.begin());
  if (at == list.size()) list.push_back(value);
  return at;
}

std::string path_of(const detail::OutlineData& outline, int places) {
  const auto point = [&](std::size_t i) {
    const Vec2 p = outline.curves[i];
    return exports::decimal(p.x, places) + ' ' + exports::decimal(p.y, places);
  };
  std::string path;
  std::size_t first = 0;
  for (const std::size_t end : outline.curve_ends) {
    path += 'M' + point(first);
    for (std::size_t i = first; i < end; i += 3) {
      path += 'C' + point(i + 1) + ' ' + point(i + 2) + ' ' + point(i + 3 < end ? i + 3 : first);
    }
    path += 'Z';
    first = end;
  }
  return path;
}

Json fill_of(const Fill& fill) {
  Json colors = Json::array();
  for (std::size_t i = 0; i < fill.count; ++i) colors.push_back(css_color(fill.colors[i]));
  return {{"colors", colors}, {"radial", fill.gradient == Gradient::radial}};
}

Json box_of(const exports::Extent& extent) {
  const auto [low, high] = extent.solid;
  if (low.x > high.x) return {-1, -1, 1, 1};
  return {rounded(low.x), rounded(low.y), rounded(high.x), rounded(high.y)};
}

Json bounds_of_bodies(std::span<const ItemTrack> tracks) {
  exports::Extent extent;
  DrawList list;
  for (const ItemTrack& track : tracks) {
    if (track.item.role != Role::body) continue;
    list.clear();
    for (std::size_t frame = 0; frame < track.matrices.size(); ++frame) {
      list.add({track.item.outline, track.matrices[frame], {}, track.opacities[frame]});
    }
    extent.include(list);
  }
  return box_of(extent);
}

Json cues_of(Clip clip) {
  Json cues = Json::array();
  if (!clip) return cues;
  for (const detail::CueDef& cue : detail::definition(clip)->cues) {
    cues.push_back(
        {{"time", rounded(cue.time.seconds())}, {"name", cue.name}, {"voice", cue.voice}});
  }
  return cues;
}

}  // namespace

std::string css_color(Color color) {
  const std::string alpha = exports::hex_color({color.a, 0, 0}).substr(1, 2);
  return exports::hex_color(color) + (alpha == "ff" ? "" : alpha);
}

Result<Json> Drawing::take(Clip clip, bool reduced, double fps) {
  const exports::Scene take{figure_, clip, reduced};
  const double length = take.length().seconds();
  if (length * least_fps > exports::max_frames) {
    return Error("clip " + detail::in_quotes(clip.name()) + " of figure " +
                 detail::in_quotes(figure_.name()) + " lasts " + exports::decimal(length, 1) +
                 " s, which is over the limit of " + exports::grouped(exports::max_frames) +
                 " frames at 30 a second");
  }
  const double intervals =
      std::clamp<double>(std::ceil(length * fps - 1e-4), 1, exports::max_frames);
  std::vector<Time> times = exports::even_times(take.length(), static_cast<int>(intervals));
  if (take.loops()) times.pop_back();
  const Result<std::vector<ItemTrack>> tracks = exports::item_tracks(take, times);
  if (!tracks) return tracks.error();

  const Steps steps = steps_for(*tracks);
  SeriesTable table;
  Json items = Json::array();
  for (const ItemTrack& track : *tracks) {
    const DrawItem& item = track.item;
    const bool of_part = item.role == Role::body || item.role == Role::highlight;
    Json values = Json::array();
    for (const Series& series : series_of(track, steps)) values.push_back(table.number(series));
    items.push_back({{"outline", outline_number(*item.outline)},
                     {"fill", number_in(fills_, fill_of(item.fill))},
                     {"role", role_names.at(static_cast<std::size_t>(item.role))},
                     {"part", of_part ? Json(figure_.part_name(item.index)) : Json()},
                     {"values", std::move(values)}});
  }
  Json made{{"clip", clip ? Json(clip.name()) : Json()},
            {"reduced", reduced},
            {"loop", take.loops()},
            {"duration", length},
            {"frames", table.moves ? times.size() : 1},
            {"fps", length > 0 ? intervals / length : fps},
            {"bounds", bounds_of_bodies(*tracks)},
            {"cues", cues_of(clip)},
            {"steps", steps},
            {"items", std::move(items)}};
  made["series"] = std::move(table.rows);
  return made;
}

Json Drawing::with(Json takes) const {
  Json made{{"revision", data_revision},
            {"bounds", box_of(exports::extent_of({.figure = figure_}))},
            {"outlines", outlines_},
            {"fills", fills_}};
  made["takes"] = std::move(takes);
  return made;
}

std::size_t Drawing::outline_number(const Outline& outline) {
  const auto [known, added] = outline_numbers_.try_emplace(&outline);
  if (!added) return known->second;
  const detail::OutlineData& data = OutlineAccess::data(outline);
  // Enough decimals for it to be drawn at five times the size of the whole figure.
  const double stretch = 5 * std::max(figure_.reach(), 1.f) / std::max(data.radius, 1e-9f);
  const int places =
      static_cast<int>(std::clamp(std::ceil(std::log10(stretch * 1'415)), 1.0, 12.0));
  known->second =
      number_in(outlines_, {{"path", path_of(data, places)},
                            {"rule", data.rule == FillRule::evenodd ? "evenodd" : "nonzero"},
                            {"top", rounded(data.bounds.min.y)},
                            {"bottom", rounded(data.bounds.max.y)},
                            {"radius", rounded(data.radius)}});
  return known->second;
}

}  // namespace anima::studio
