#include "export/tracks/item_sample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>

#include "shape/outline_access.hpp"
#include "shape/path/path_access.hpp"
#include "shape/stroke/cutter.hpp"

namespace anima::exports {
namespace {

using detail::OutlineAccess;
using detail::PathAccess;
using detail::PathData;

/// By their bytes, which is quick enough to do for every outline in every sample.
bool has_arrays(const Contours& contours, const PathData& data) {
  return std::ranges::equal(contours.ends, data.ends) &&
         (data.points.empty() ||
          // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign only costs a copy.
          std::memcmp(contours.points.data(), data.points.data(), data.points.size_bytes()) == 0);
}

bool is_copy(const Contours& contours, const Outline& outline) {
  const detail::OutlineData& data = OutlineAccess::data(outline);
  return contours.lengths.empty() && contours.rule == data.rule &&
         has_arrays(contours, {data.curves, data.curve_ends});
}

bool is_copy(const Contours& contours, const PathData& line) {
  return !contours.lengths.empty() && has_arrays(contours, line);
}

Fill normalised(const Fill& fill) {
  Fill plain;
  plain.count = std::clamp<std::uint8_t>(fill.count, 1, 4);
  std::copy_n(fill.colors.begin(), plain.count, plain.colors.begin());
  if (plain.count > 1) plain.gradient = fill.gradient;
  return plain;
}

StrokeSample stroke_sample(const Stroke& stroke, const PathData& line) {
  StrokeSample made{stroke.width, stroke.cap, stroke.join, std::max(stroke.miter_limit, 1.F)};
  if (const float count = detail::dash_count(line, stroke);
      count > 0 && count <= detail::max_dashes) {
    do {
      made.dash.insert(made.dash.end(), stroke.dash.begin(), stroke.dash.end());
    } while (made.dash.size() % 2 != 0);
    made.dash_offset = stroke.dash_offset;
  }
  made.trim_start = std::max(stroke.trim_start, 0.F);
  made.trim_end = std::min(stroke.trim_end, 1.F);
  if (made.trimmed()) made.trim_offset = stroke.trim_offset;
  return made;
}

/// Browsers leave a hole in a closed contour that is smaller than the pen, and a canvas and rlottie
/// leave out a contour that has no length.
bool players_can_stroke(const Contours& line, const Stroke& stroke) {
  // A circle just as wide as the pen is the usual way to draw a pie, and has no hole.
  constexpr float almost_pi = 3.13F;
  for (std::size_t i = 0; i < line.ends.size(); ++i) {
    const bool closed = (line.ends[i] - (i == 0 ? 0 : line.ends[i - 1])) % 3 == 0;
    const float size = line.lengths[i];
    if (size == 0 ? stroke.cap != LineCap::butt : closed && size < almost_pi * stroke.width) {
      return false;
    }
  }
  return true;
}

/// A plain gradient is spread over the area that is painted, which a line's contours do not give.
GradientSample spread_over(const Outline& area, const Fill& fill) {
  GradientSample made{.kind = fill.gradient};
  if (fill.gradient == Gradient::radial) {
    made.to = {OutlineAccess::data(area).radius, 0};
  } else {
    made.focus = made.from = {0, area.bounds().max.y};
    made.to = {0, area.bounds().min.y};
  }
  for (std::size_t i = 0; i < fill.count; ++i) {
    made.stops.push_back(
        {static_cast<float>(i) / static_cast<float>(fill.count - 1), fill.colors[i]});
  }
  return made;
}

/// Whether its own matrix makes a radial gradient's circles into ellipses.
bool is_oval(const PlacedGradient& gradient) {
  const Affine& m = gradient.matrix;
  const float turning = std::hypot(m.a + m.d, m.b - m.c);
  const float mirroring = std::hypot(m.a - m.d, m.b + m.c);
  return gradient.kind == Gradient::radial &&
         std::min(turning, mirroring) > 1e-4F * std::max(turning, mirroring);
}

GradientSample gradient_under(const PlacedGradient& gradient, const Affine& m) {
  GradientSample made{gradient.kind,
                      m * gradient.from,
                      m * gradient.to,
                      m * gradient.focus.value_or(gradient.from),
                      {gradient.stops.begin(), gradient.stops.end()}};
  if (gradient.kind == Gradient::linear && m != Affine{}) {
    // A slant turns the lines of one colour, and the gradient runs straight across those.
    const Vec2 along = gradient.to - gradient.from;
    const Vec2 level = m * (gradient.from + Vec2{-along.y, along.x}) - made.from;
    made.to -= level * (dot(made.to - made.from, level) / dot(level, level));
  }
  return made;
}

/// Lottie and a canvas have only round gradients. So the area that is painted goes into the space
/// in which the gradient is round, and its matrix brings it back.
ItemSample with_oval_gradient(const DrawItem& item, const PlacedGradient& gradient) {
  Contours area = Contours::of(*item.outline);
  const Affine inverse = gradient.matrix.inverse();
  for (Vec2& point : area.points) point = inverse * point;
  area.radius = 0;
  for (const Vec2 point : area.points) area.radius = std::max(area.radius, length(point));
  return {.matrix = item.matrix * gradient.matrix,
          .outline = std::make_shared<Contours>(std::move(area)),
          .gradient = gradient_under(gradient, {})};
}

}  // namespace

Contours Contours::of(const Outline& outline) {
  const detail::OutlineData& data = OutlineAccess::data(outline);
  return {{data.curves.begin(), data.curves.end()},
          {data.curve_ends.begin(), data.curve_ends.end()},
          data.rule,
          data.bounds,
          data.radius};
}

Contours Contours::of(const PathData& line) {
  Contours made{{line.points.begin(), line.points.end()}, {line.ends.begin(), line.ends.end()}};
  for (const Vec2 point : line.points) made.radius = std::max(made.radius, anima::length(point));
  detail::for_each_contour(line.points, line.ends, [&](std::span<const Vec2> contour) {
    const auto end = static_cast<std::uint32_t>(contour.size());
    made.length += made.lengths.emplace_back(PathAccess::borrow({contour, {&end, 1}}).length());
  });
  return made;
}

bool Contours::pairs_with(const Contours& other) const {
  return this == &other || (rule == other.rule && ends == other.ends);
}

bool Contours::same_edge(const Contours& other) const {
  return this == &other || (rule == other.rule && has_arrays(*this, {other.points, other.ends}));
}

const char* StrokeSample::cap_name() const {
  return std::array{"butt", "round", "square"}.at(static_cast<std::size_t>(cap));
}

const char* StrokeSample::join_name() const {
  return std::array{"miter", "round", "bevel"}.at(static_cast<std::size_t>(join));
}

template <class Original>
std::shared_ptr<const Contours> ItemReader::copy_of(const void* address, const Original& original) {
  Copy& copy = copies_[address];
  if (!copy.contours || (copy.checked != list_ && !is_copy(*copy.contours, original))) {
    copy.contours = std::make_shared<Contours>(Contours::of(original));
  }
  copy.checked = list_;
  return copy.contours;
}

ItemSample ItemReader::read(const DrawItem& item, const DrawStep& step) {
  if (step.gradient != nullptr && is_oval(*step.gradient)) {
    return with_oval_gradient(item, *step.gradient);
  }
  ItemSample made{.matrix = item.matrix};
  if (step.gradient != nullptr) {
    made.gradient = gradient_under(*step.gradient, step.gradient->matrix);
  } else {
    made.fill = normalised(item.fill);
  }
  if (step.stroke != nullptr && step.path != nullptr) {
    made.outline = copy_of(step.path, PathAccess::data(*step.path));
  }
  if (!made.outline || !players_can_stroke(*made.outline, *step.stroke)) {
    made.outline = copy_of(item.outline, *item.outline);
    return made;
  }
  made.stroke = stroke_sample(*step.stroke, PathAccess::data(*step.path));
  if (made.fill.count > 1) {
    made.gradient = spread_over(*item.outline, made.fill);
    made.fill = {};
  }
  return made;
}

}  // namespace anima::exports
