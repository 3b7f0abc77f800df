#pragma once

// A part's look as it was authored: all that format 2 adds to a filled shape of one colour. It is
// kept apart from the part, so that a figure which has none of it pays nothing.

#include <anima/shape/fill.hpp>
#include <anima/shape/path.hpp>
#include <anima/shape/stroke.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/model/figure_def.hpp"

namespace anima::detail {

inline constexpr std::size_t max_ink_stops = 64;

/// Where a `Fill` has one of its `count` colours.
[[nodiscard]] inline float even_offset(std::size_t stop, std::size_t count) {
  return count > 1 ? static_cast<float>(stop) / static_cast<float>(count - 1) : 0;
}

/// What a part is filled with, or stroked with.
struct InkDef {
  /// Of one that is placed, up to four of its colours.
  [[nodiscard]] Fill fill() const {
    Fill made;
    made.count = static_cast<std::uint8_t>(std::clamp<std::size_t>(stops.size(), 1, 4));
    if (made.count > 1) made.gradient = kind;
    for (std::size_t i = 0; i < made.count && i < stops.size(); ++i) {
      made.colors[i] = stops[i * (stops.size() - 1) / std::max(made.count - 1, 1)].color;
    }
    return made;
  }

  /// None for "none". Unless it is placed, there are up to four, and their offsets mean nothing.
  std::vector<GradientStop> stops;
  Gradient kind = Gradient::linear;
  /// With this, the next four are those of a `PlacedGradient`.
  bool placed = false;
  Vec2 from{};
  Vec2 to{};
  std::optional<Vec2> focus{};
  Affine transform{};
  /// As the figure's `paint_uses`, which have only those of a fill that is not placed. Their
  /// `part` means nothing.
  std::vector<PaintUse> paint_uses{};
};

struct BoxSize {
  [[nodiscard]] Bounds bounds() const {
    return {{-width / 2, -height / 2}, {width / 2, height / 2}};
  }
  /// As it is drawn.
  [[nodiscard]] float fitted_corner() const { return std::min({corner, width / 2, height / 2}); }
  /// By how much the last three of a box's `ShapeDef::targets` differ from it.
  [[nodiscard]] float step() const { return width + height > 0 ? width + height : 1; }

  float width = 0;
  float height = 0;
  float corner = 0;

  friend bool operator==(const BoxSize&, const BoxSize&) = default;
};

/// The curves of a part that is stroked, morphed or resized.
struct ShapeDef {
  /// Its place in `forms`, or -1.
  [[nodiscard]] int find_form(std::string_view name) const {
    const auto found = std::lower_bound(forms.begin(), forms.end(), name);
    return found != forms.end() && *found == name ? static_cast<int>(found - forms.begin()) : -1;
  }

  Path path;
  /// In order of name.
  std::vector<std::string> forms;
  /// Each has the contours and curves of `path`. There is one for each form, and for a box three
  /// more, of which any size is a sum: a step wider, a step higher, and two steps of both with a
  /// step more of corner.
  std::vector<Path> targets;
};

struct LookDef {
  [[nodiscard]] bool is_filled() const { return !fill.stops.empty(); }
  [[nodiscard]] bool is_stroked() const { return !stroke.stops.empty(); }
  [[nodiscard]] bool is_warped() const {
    return scale_x != 1 || scale_y != 1 || skew != 0 || pivot != Vec2{};
  }

  /// At rest. It borrows `dash`.
  [[nodiscard]] Stroke stroke_style() const {
    return {stroke_width, cap,        join,     miter_limit, dash,
            dash_offset,  trim_start, trim_end, trim_offset};
  }

  /// A joint has neither.
  InkDef fill;
  InkDef stroke;
  /// In `LookDefs::shapes`, if it is stroked, has forms or is a box; otherwise -1.
  int shape = -1;
  /// In the figure's `outlines`: its stroke at rest, or -1.
  int stroke_outline = -1;
  std::optional<BoxSize> box;

  /// These lengths are in the part's own units.
  float stroke_width = 0.1f;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  float miter_limit = 4;
  std::vector<float> dash;
  float dash_offset = 0;
  /// How long a unit of a track on `dash_offset` is, which in a path with a view is one of `d`.
  float dash_unit = 1;
  float trim_start = 0;
  float trim_end = 1;
  float trim_offset = 0;

  float scale_x = 1;
  float scale_y = 1;
  float skew = 0;
  Vec2 pivot;

  BlendMode blend = BlendMode::normal;
  /// In the figure's `parts`, or -1. It is not this part, nor a descendant.
  int mask = -1;
  bool mask_invert = false;
  bool hidden = false;
  bool group = false;
};

struct LookDefs {
  std::vector<LookDef> parts;
  /// The copies of a part share one where they can.
  std::vector<ShapeDef> shapes;
};

/// Null for a part that has none.
[[nodiscard]] inline const LookDef* look_of(const FigureDef& figure, int part) {
  const int look = figure.parts[part].look;
  return look < 0 ? nullptr : &figure.looks->parts[look];
}

}  // namespace anima::detail
