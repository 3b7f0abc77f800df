#include "export/vector/vector_shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace anima::exports {
namespace {

constexpr double half_turn = std::numbers::pi;
constexpr double degrees = 180 / std::numbers::pi;
/// How far one channel may move a point from its place, as a share of the picture's side.
constexpr double tolerance_share = 1.0 / 4'000;
/// Both are under one level of 255.
constexpr double opacity_tolerance = 0.003;
constexpr double color_tolerance = 0.002;
/// Of the colours and offsets of a placed gradient, in which two stops may make a hard edge.
constexpr double stop_tolerance = 0.0005;

/// Makes a row of angles continuous, where an angle means the same after any number of `period`s
/// and NaN means that any will do.
void unwrap(Row& angles, double period) {
  const auto first = std::ranges::find_if(angles, [](double angle) { return !std::isnan(angle); });
  double last = first == angles.end() ? 0 : *first;
  for (double& angle : angles) {
    if (!std::isnan(angle)) last += std::remainder(angle - last, period);
    angle = last;
  }
}

struct Factors {
  Row outer;
  Row scale_x;
  Row scale_y;
  Row inner;
};

// A 2 × 2 matrix is the sum of a scaled turn and a scaled mirror. The turn's angle is outer +
// inner, the mirror's is outer - inner, and their sizes add and subtract to give the two scales.
// Sizes may go negative, which lets the angles stay still as a squash passes through zero. A term
// smaller than `negligible` has no angle to speak of.
Factors factor(std::span<const Affine> matrices, double negligible) {
  const auto turn_of = [](const Affine& m) { return Vec2{m.a + m.d, m.b - m.c} / 2; };
  const auto mirror_of = [](const Affine& m) { return Vec2{m.a - m.d, m.b + m.c} / 2; };
  const auto angle_of = [&](Vec2 term) {
    return length(term) > negligible ? std::atan2(double{term.y}, double{term.x}) : NAN;
  };
  const auto size_along = [](Vec2 term, double angle) {
    return term.x * std::cos(angle) + term.y * std::sin(angle);
  };

  const std::size_t count = matrices.size();
  Row turn(count);
  for (std::size_t i = 0; i < count; ++i) turn[i] = angle_of(turn_of(matrices[i]));
  unwrap(turn, half_turn);
  Factors made{Row(count), Row(count), Row(count), Row(count)};
  for (std::size_t i = 0; i < count; ++i) {
    made.inner[i] = std::remainder((turn[i] - angle_of(mirror_of(matrices[i]))) / 2, half_turn / 2);
  }
  unwrap(made.inner, half_turn / 2);
  for (std::size_t i = 0; i < count; ++i) {
    const double turned = size_along(turn_of(matrices[i]), turn[i]);
    const double mirrored = size_along(mirror_of(matrices[i]), turn[i] - 2 * made.inner[i]);
    made.scale_x[i] = turned + mirrored;
    made.scale_y[i] = turned - mirrored;
    made.outer[i] = (turn[i] - made.inner[i]) * degrees;
    made.inner[i] *= degrees;
  }
  return made;
}

/// A series as a channel, where `numbers(value, add)` calls `add` with each number of one value.
template <class Value, class Numbers>
Channel channel_of(const Series<Value>& series, double tolerance, const SampleTimes& times,
                   Numbers numbers) {
  std::vector<Row> rows;
  for (const Value& value : series.stored()) {
    std::size_t row = 0;
    numbers(value, [&](std::initializer_list<float> some) {
      rows.resize(std::max(rows.size(), row + some.size()));
      for (const float number : some) rows[row++].push_back(number);
    });
  }
  return fit_channel(rows, tolerance, times, series.first());
}

/// `size` is pixels a unit of the outline.
void set_outline(VectorShape& shape, const ItemTrack& track, float size, double tolerance,
                 const SampleTimes& times) {
  shape.contour_ends = track.outline[0]->ends;
  shape.rule = track.outline[0]->rule;
  const auto channel = [&](auto numbers) {
    return channel_of(track.outline, tolerance, times, [&](const auto& outline, auto add) {
      numbers(*outline, [&](Vec2 p) { add({p.x * size, p.y * size}); });
    });
  };
  const bool radial = track.fill[0].gradient == Gradient::radial;
  shape.points = channel([](const Contours& outline, auto add) {
    for (const Vec2 point : outline.points) add(point);
  });
  shape.gradient_from = channel([&](const Contours& outline, auto add) {
    add(radial ? Vec2{} : Vec2{0, outline.bounds.max.y});
  });
  shape.gradient_to = channel([&](const Contours& outline, auto add) {
    add(radial ? Vec2{outline.radius, 0} : Vec2{0, outline.bounds.min.y});
  });
}

/// Of a line of one contour. Where two curves meet smoothly, their controls lie in a row.
bool has_corner(const Contours& line) {
  const std::size_t count = line.points.size();
  const bool closed = count % 3 == 0;
  Vec2 along;
  bool past_an_end = false;
  // A closed contour is gone round twice, to come through its start.
  for (std::size_t i = 0; i + 1 < (closed ? 2 * count : count); ++i) {
    past_an_end = past_an_end || i % 3 == 0;
    const Vec2 side = line.points[(i + 1) % count] - line.points[i % count];
    if (length(side) <= 1e-5F * line.length) continue;
    const Vec2 next = side / length(side);
    if (past_an_end && along != Vec2{} && dot(along, next) < 0.999F) return true;
    along = next;
    past_an_end = false;
  }
  return false;
}

VectorStroke stroke_of(const ItemTrack& track, float size, double tolerance,
                       const SampleTimes& times) {
  const auto number = [&](float StrokeSample::* member, float unit, double within) {
    return channel_of(track.stroke, within, times,
                      [&](const StrokeSample& stroke, auto add) { add({stroke.*member * unit}); });
  };
  VectorStroke made;
  made.style = track.stroke[0];
  made.width = number(&StrokeSample::width, size, tolerance);
  if (!made.style.dash.empty()) {
    made.dash = channel_of(track.stroke, tolerance, times, [&](const auto& stroke, auto add) {
      for (const float dash : stroke.dash) add({dash * size});
    });
    // What rounding takes from one dash is missing from each that follows it.
    made.dash.decimals += 2;
    made.dash_offset = number(&StrokeSample::dash_offset, size, tolerance);
  }
  if (std::ranges::any_of(track.stroke.stored(), &StrokeSample::trimmed)) {
    // Where a trim falls on the end of a curve, lottie-web leaves a speck of the next, pointing
    // anywhere. A miter would make a spike of it, and a line with no corner needs none.
    const auto cornered = [](const auto& line) { return has_corner(*line); };
    if (std::ranges::none_of(track.outline.stored(), cornered)) {
      made.style.join = made.style.cap == LineCap::round ? LineJoin::round : LineJoin::bevel;
    }
    float lap = 0;
    for (const auto& line : track.outline.stored()) lap = std::max(lap, line->length * size);
    const double share = std::min(tolerance / lap, 0.002);
    made.trim_start = number(&StrokeSample::trim_start, 1, share);
    made.trim_end = number(&StrokeSample::trim_end, 1, share);
    made.trim_offset = number(&StrokeSample::trim_offset, 1, share);
  }
  return made;
}

void set_fill(VectorShape& shape, const ItemTrack& track, const SampleTimes& times) {
  shape.gradient = track.fill[0].gradient;
  shape.stop_count = track.fill[0].count;
  shape.colors = channel_of(track.fill, color_tolerance, times, [](const Fill& fill, auto add) {
    for (const Color& c : std::span(fill.colors).first(fill.count)) add({c.r, c.g, c.b, c.a});
  });
}

void set_focus(VectorShape& shape, const Series<GradientSample>& series, const SampleTimes& times) {
  Row distances;
  Row angles;
  for (const GradientSample& each : series.stored()) {
    const Vec2 away = each.focus - each.from;
    distances.push_back(length(away) / length(each.to - each.from));
    angles.push_back(away == Vec2{} ? NAN : std::atan2(away.y, away.x) * degrees);
  }
  unwrap(angles, 360);
  shape.focus_distance = fit_channel({&distances, 1}, stop_tolerance, times, series.first());
  shape.focus_angle = fit_channel({&angles, 1}, stop_tolerance * degrees, times, series.first());
}

void set_placed_gradient(VectorShape& shape, const Series<GradientSample>& series, float size,
                         double tolerance, const SampleTimes& times) {
  shape.placed = true;
  shape.gradient = series[0].kind;
  shape.stop_count = series[0].stops.size();
  shape.colors = channel_of(series, stop_tolerance, times, [](const auto& each, auto add) {
    for (const auto& [offset, c] : each.stops) add({c.r, c.g, c.b, c.a});
    for (const GradientStop& stop : each.stops) add({stop.offset});
  });
  const auto point = [&](auto of) {
    return channel_of(series, tolerance, times, [&](const GradientSample& each, auto add) {
      const Vec2 p = of(each) * size;
      add({p.x, p.y});
    });
  };
  const auto radius = [](const GradientSample& each) { return Vec2{length(each.to - each.from)}; };
  const bool radial = shape.gradient == Gradient::radial;
  shape.gradient_from = point([](const GradientSample& each) { return each.from; });
  shape.gradient_to = point(
      [&](const GradientSample& each) { return radial ? each.from + radius(each) : each.to; });
  if (!radial) return;
  shape.gradient_radius = point(radius).rows(0, 1);
  shape.focus = point([](const GradientSample& each) { return each.focus; });
  set_focus(shape, series, times);
}

void set_motion(VectorShape& shape, const ItemTrack& track, double size, double tolerance,
                const SampleTimes& times) {
  // The same tolerance as a share of the radius, which is also an angle in radians.
  const double relative = std::min(tolerance / (track.radius() * size), 0.02);
  std::vector<Affine> matrices(times.places.size());
  for (std::size_t i = 0; i < matrices.size(); ++i) matrices[i] = track.matrix[i];
  Factors factors = factor(matrices, size * relative / 4);
  std::array<Row, 2> position;
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    position[0].push_back(matrices[i].e);
    position[1].push_back(matrices[i].f);
    factors.scale_x[i] /= size;
    factors.scale_y[i] /= size;
  }
  shape.position = fit_channel(position, tolerance, times);
  shape.rotation = fit_channel({&factors.outer, 1}, relative * degrees, times);
  shape.scale = fit_channel(std::array{factors.scale_x, factors.scale_y}, relative, times);
  shape.inner_rotation = fit_channel({&factors.inner, 1}, relative * degrees, times);
}

/// The most that any of the matrices stretches a length.
double greatest_stretch(std::span<const Affine> matrices) {
  double most = 1e-9;
  for (const Affine& m : matrices) {
    most = std::max<double>(
        most, (std::hypot(m.a + m.d, m.b - m.c) + std::hypot(m.a - m.d, m.b + m.c)) / 2);
  }
  return most;
}

}  // namespace

double VectorShape::stop_offset(std::size_t stop, std::size_t key) const {
  return placed ? colors.values[4 * stop_count + stop][key]
                : static_cast<double>(stop) / static_cast<double>(stop_count - 1);
}

bool VectorShape::is_closed(std::size_t contour) const {
  return (contour_ends[contour] - (contour == 0 ? 0 : contour_ends[contour - 1])) % 3 == 0;
}

std::vector<Segment> VectorShape::contour(std::size_t index, std::size_t key) const {
  const auto point = [&](std::size_t wanted) {
    const std::size_t i = std::min<std::size_t>(wanted, contour_ends[index] - 1);
    return Vec2{static_cast<float>(points.values[2 * i][key]),
                static_cast<float>(points.values[2 * i + 1][key])};
  };
  std::vector<Segment> segments;
  for (std::size_t i = index == 0 ? 0 : contour_ends[index - 1]; i < contour_ends[index]; i += 3) {
    segments.push_back({point(i), point(i + 1), point(i + 2)});
  }
  return segments;
}

Color color_at(const Channel& channel, std::size_t first, std::size_t key) {
  const auto part = [&](std::size_t row) {
    return row < channel.values.size() ? static_cast<float>(channel.values[row][key]) : 1;
  };
  return {part(first), part(first + 1), part(first + 2), part(first + 3)};
}

std::string name_of(const ItemTrack& track, Figure figure) {
  if (track.role == DrawItem::Role::halo) return "halo";
  if (track.role == DrawItem::Role::particle) return "particle " + std::to_string(track.index);
  const std::string part{figure.part_name(track.index)};
  if (track.role == DrawItem::Role::highlight) return part + " highlight";
  if (track.is_group()) return part + (track.mask ? " masked" : " group");
  return track.stroke.empty() ? part : part + " stroke";
}

Channel opacity_of(const ItemTrack& track, const SampleTimes& times) {
  Row opacities(times.places.size());
  for (std::size_t i = 0; i < opacities.size(); ++i) opacities[i] = track.opacity[i];
  return fit_channel({&opacities, 1}, opacity_tolerance, times);
}

VectorShape vector_shape(const ItemTrack& track, const SampleTimes& times, const Shot& shot) {
  const Canvas& canvas = shot.camera.canvas;
  const double tolerance = std::min(std::max(canvas.width, canvas.height) * tolerance_share, 0.15);
  const double size = greatest_stretch(track.matrix.stored());
  VectorShape shape;
  shape.name = name_of(track, shot.scene.figure);
  shape.blend = track.blend;
  shape.opacity = opacity_of(track, times);
  const auto unit = static_cast<float>(size);
  set_outline(shape, track, unit, tolerance, times);
  if (!track.stroke.empty()) shape.stroke = stroke_of(track, unit, tolerance, times);
  if (track.gradient.empty()) {
    set_fill(shape, track, times);
  } else {
    set_placed_gradient(shape, track.gradient, unit, tolerance, times);
  }
  set_motion(shape, track, size, tolerance, times);
  return shape;
}

}  // namespace anima::exports
