#include "export/tracks/trims.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "shape/path/path_access.hpp"

namespace anima::exports {
namespace {

using detail::PathAccess;

/// A player measures a line in its own way. Dashes that go round an open one are so much further
/// apart, or the next might show as a dot at its very end.
constexpr float spare_length = 1e-3F;

void remove_trim(StrokeSample& stroke) {
  stroke.trim_start = stroke.trim_offset = 0;
  stroke.trim_end = 1;
}

Contours one_contour(std::span<const Vec2> points) {
  const auto end = static_cast<std::uint32_t>(points.size());
  return Contours::of(detail::PathData{points, {&end, 1}});
}

/// An open line of as many curves as the contour has, so that any two mix. The curves that the trim
/// leaves out have shrunk to its two ends.
Contours cut_short(const Contours& line, const StrokeSample& stroke) {
  constexpr std::array<std::uint32_t, 1> end{4};
  std::vector<Vec2> kept;
  std::size_t before = 0;
  float at = 0;
  Path part;
  for (std::size_t i = 0; i < line.points.size() / 3; ++i) {
    const detail::Cubic curve = detail::cubic_of(line.points, i);
    const std::array points{curve.start, curve.leave, curve.arrive, curve.end};
    const Path whole = PathAccess::borrow({points, end});
    const float size = whole.length();
    const float from = std::max(stroke.trim_start * line.length - at, 0.F);
    const float to = std::min(stroke.trim_end * line.length - at, size);
    at += size;
    part.clear();
    if (from < to) part.set_cut(whole, {.trim_start = from / size, .trim_end = to / size});
    const std::span<const Vec2> left = part.points();
    if (left.size() == 4) {
      kept.insert(kept.end(), left.begin() + (kept.empty() ? 0 : 1), left.end());
    } else if (kept.empty()) {
      ++before;
    } else {
      kept.insert(kept.end(), 3, Vec2{kept.back()});
    }
  }
  if (kept.empty()) kept.push_back(line.points.front());
  kept.insert(kept.begin(), 3 * before, Vec2{kept.front()});
  return one_contour(kept);
}

void set_outline(ItemTrack& track, std::size_t sample, Contours contours) {
  const bool same = !track.outline.empty() && track.outline[sample]->same_edge(contours);
  const auto next = same ? track.outline[sample] : std::make_shared<Contours>(std::move(contours));
  track.outline.set(sample, next);
}

/// Of a track of one contour with no dashes.
void turn_trim_into_dash(ItemTrack& track, std::size_t samples) {
  const bool wraps = std::ranges::any_of(track.stroke.stored(), [](const StrokeSample& stroke) {
    return stroke.trim_start + stroke.trim_offset < 0 || stroke.trim_end + stroke.trim_offset > 1;
  });
  const float spare = detail::is_closed(track.outline[0]->points) ? 0 : spare_length;
  const float lap = wraps ? 1 + spare : 2;
  const auto start_of = [&](const StrokeSample& stroke) {
    return stroke.trim_start + stroke.trim_offset * (wraps ? lap : 1);
  };
  // Whole laps keep the offset from being negative, which not every player takes.
  float lead = 0;
  for (const StrokeSample& stroke : track.stroke.stored()) {
    lead = std::max(lead, std::ceil(start_of(stroke) / lap) * lap);
  }
  Series<StrokeSample> dashed;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    StrokeSample stroke = track.stroke[sample];
    const float length = track.outline[sample]->length;
    const float share = stroke.trim_end - stroke.trim_start;
    stroke.dash = {share * length, (lap - share) * length};
    stroke.dash_offset = (lead - start_of(stroke)) * length;
    remove_trim(stroke);
    dashed.set(sample, stroke);
  }
  track.stroke = std::move(dashed);
}

/// What the trim leaves of one contour, in the even laps or in the odd ones. It never wraps.
std::optional<StrokeSample> stroke_of_piece(StrokeSample stroke, const Contours& line,
                                            std::size_t contour, float before, int parity) {
  const float start = stroke.trim_start + stroke.trim_offset;
  const float first_lap = std::floor(start);
  const bool in_first_lap = (std::fmod(first_lap, 2.F) != 0) == (parity == 1);
  const float from = (start - first_lap - (in_first_lap ? 0.F : 1.F)) * line.length - before;
  const float to = from + (stroke.trim_end - stroke.trim_start) * line.length;
  const float size = line.lengths[contour];
  remove_trim(stroke);
  if (size == 0) return from <= 0 && to >= 0 ? std::optional{stroke} : std::nullopt;
  stroke.trim_start = std::max(from / size, 0.F);
  stroke.trim_end = std::min(to / size, 1.F);
  // Less than this is only the rounding of a trim that ends where the contour does.
  if ((stroke.trim_end - stroke.trim_start) * size < 1e-6F * line.length) return std::nullopt;
  stroke.dash_offset += stroke.trim_start * size;
  return stroke;
}

/// It is opaque wherever it is drawn, and has no outline if it never is.
ItemTrack piece_of(const ItemTrack& whole, std::size_t contour, int parity,
                   std::span<const float> lengths_before, TrimSupport support) {
  const bool dashed = !whole.stroke[0].dash.empty();
  ItemTrack piece{.role = whole.role, .index = whole.index};
  const Contours* last_line = nullptr;
  Contours own;
  for (std::size_t sample = 0; sample < lengths_before.size(); ++sample) {
    const Contours& line = *whole.outline[sample];
    std::optional<StrokeSample> stroke =
        stroke_of_piece(whole.stroke[sample], line, contour, lengths_before[sample], parity);
    const bool drawn = stroke && whole.opacity[sample] > 0;
    piece.opacity.set(sample, drawn ? 1 : 0);
    if (!drawn) continue;
    if (std::exchange(last_line, &line) != &line) {
      const std::size_t first = contour == 0 ? 0 : line.ends[contour - 1];
      own = one_contour(std::span(line.points).subspan(first, line.ends[contour] - first));
    }
    const bool cut = dashed && support == TrimSupport::none;
    set_outline(piece, sample, cut ? cut_short(own, *stroke) : own);
    if (cut) remove_trim(*stroke);
    if (!dashed) stroke->dash_offset = 0;
    piece.stroke.set(sample, *stroke);
    piece.matrix.set(sample, whole.matrix[sample]);
    if (!whole.gradient.empty()) piece.gradient.set(sample, whole.gradient[sample]);
    Fill solid = whole.fill[sample];
    solid.colors[0].a = 1;
    piece.fill.set(sample, solid);
  }
  return piece;
}

/// The pieces make a group, so that a translucent stroke is no darker where they cross.
ItemTrack in_pieces(const ItemTrack& whole, std::size_t samples, TrimSupport support) {
  ItemTrack group{.role = whole.role, .index = whole.index, .blend = whole.blend};
  for (std::size_t sample = 0; sample < samples; ++sample) {
    group.opacity.set(sample, whole.opacity[sample] * whole.fill[sample].colors[0].a);
  }
  std::vector<float> lengths_before(samples);
  for (std::size_t contour = 0; contour < whole.outline[0]->ends.size(); ++contour) {
    for (const int parity : {0, 1}) {
      ItemTrack piece = piece_of(whole, contour, parity, lengths_before, support);
      if (piece.outline.empty()) continue;
      if (support == TrimSupport::none &&
          std::ranges::any_of(piece.stroke.stored(), &StrokeSample::trimmed)) {
        turn_trim_into_dash(piece, samples);
      }
      group.layers.push_back(std::move(piece));
    }
    for (std::size_t sample = 0; sample < samples; ++sample) {
      lengths_before[sample] += whole.outline[sample]->lengths[contour];
    }
  }
  return group;
}

void resolve(std::vector<ItemTrack>& tracks, std::size_t samples, TrimSupport support,
             std::set<const void*>& masks_done) {
  for (ItemTrack& track : tracks) {
    if (track.mask && masks_done.insert(track.mask.get()).second) {
      resolve(*track.mask, samples, support, masks_done);
    }
    resolve(track.layers, samples, support, masks_done);
    if (track.stroke.empty() || !track.stroke[0].trimmed()) continue;
    if (track.outline[0]->ends.size() > 1 || !track.stroke[0].dash.empty()) {
      track = in_pieces(track, samples, support);
    } else if (support == TrimSupport::none) {
      turn_trim_into_dash(track, samples);
    }
  }
}

}  // namespace

void resolve_trims(std::vector<ItemTrack>& tracks, std::size_t samples, TrimSupport support) {
  std::set<const void*> masks_done;
  resolve(tracks, samples, support, masks_done);
}

}  // namespace anima::exports
