#include "export/vector/vector_shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "export/sampling/limits.hpp"
#include "export/sampling/thinning.hpp"
#include "shape/outline_access.hpp"

namespace anima::exports {
namespace {

using Row = std::vector<double>;

constexpr double half_turn = std::numbers::pi;
constexpr double degrees = 180 / std::numbers::pi;
constexpr double fine_rate = 120;
/// How far one channel may move a point from its place, as a share of the picture's side.
constexpr double tolerance_share = 1.0 / 4'000;
constexpr double opacity_tolerance = 0.003;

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

int places_for(double tolerance) {
  return static_cast<int>(std::clamp(std::ceil(-std::log10(tolerance / 3)), 1.0, 9.0));
}

Channel channel(const std::vector<Row>& rows, double tolerance) {
  const bool constant = std::ranges::all_of(rows, [&](const Row& row) {
    const auto [low, high] = std::ranges::minmax(row);
    return high - low <= tolerance;
  });
  Channel made{
      constant ? std::vector<std::size_t>{0} : thin(rows, tolerance), {}, places_for(tolerance)};
  for (const Row& row : rows) {
    Row& kept = made.values.emplace_back();
    for (const std::size_t sample : made.samples) kept.push_back(row[sample]);
  }
  return made;
}

void take_outline(VectorShape& shape, const DrawItem& item, float size) {
  const detail::OutlineData& outline = detail::OutlineAccess::data(*item.outline);
  std::size_t i = 0;
  for (const std::uint32_t end : outline.curve_ends) {
    std::vector<Segment>& contour = shape.contours.emplace_back();
    for (; i < end; i += 3) {
      contour.push_back(
          {outline.curves[i] * size, outline.curves[i + 1] * size, outline.curves[i + 2] * size});
    }
  }
  shape.rule = outline.rule;
  shape.fill = item.fill;
  const bool radial = item.fill.gradient == Gradient::radial;
  shape.gradient_from = radial ? Vec2{} : Vec2{0, outline.bounds.max.y * size};
  shape.gradient_to =
      radial ? Vec2{outline.radius * size, 0} : Vec2{0, outline.bounds.min.y * size};
}

std::string name_of(const DrawItem& item, Figure figure) {
  if (item.role == DrawItem::Role::halo) return "halo";
  if (item.role == DrawItem::Role::particle) return "particle " + std::to_string(item.index);
  const std::string part{figure.part_name(item.index)};
  return item.role == DrawItem::Role::highlight ? part + " highlight" : part;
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

VectorShape vector_shape(const ItemTrack& track, const Shot& shot) {
  const Canvas& canvas = shot.camera.canvas;
  const double tolerance = std::min(std::max(canvas.width, canvas.height) * tolerance_share, 0.15);
  const double size = greatest_stretch(track.matrices);
  const double radius = detail::OutlineAccess::data(*track.item.outline).radius * size;
  // The same tolerance as a share of the radius, which is also an angle in radians.
  const double relative = std::min(tolerance / radius, 0.02);

  VectorShape shape;
  shape.name = name_of(track.item, shot.scene.figure);
  shape.places = places_for(tolerance);
  take_outline(shape, track.item, static_cast<float>(size));

  Factors factors = factor(track.matrices, size * relative / 4);
  std::vector<Row> position(2);
  for (std::size_t i = 0; i < track.matrices.size(); ++i) {
    position[0].push_back(track.matrices[i].e);
    position[1].push_back(track.matrices[i].f);
    factors.scale_x[i] /= size;
    factors.scale_y[i] /= size;
  }
  shape.position = channel(position, tolerance);
  shape.rotation = channel({factors.outer}, relative * degrees);
  shape.scale = channel({factors.scale_x, factors.scale_y}, relative);
  shape.inner_rotation = channel({factors.inner}, relative * degrees);
  shape.opacity = channel({Row(track.opacities.begin(), track.opacities.end())}, opacity_tolerance);
  return shape;
}

Result<Sampling> sample_finely(const Shot& shot, std::span<const Time> times) {
  const Placement placement = shot.placement();
  const auto steps = static_cast<double>(times.size() - 1);
  const double wanted = std::ceil(std::min(fine_rate / shot.camera.fps, max_frames / (steps + 1)));
  // A figure with very many shapes is sampled less often.
  for (int each = static_cast<int>(wanted);; each /= 2) {
    std::vector<Time> fine;
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
      for (const Time part : even_times(times[i + 1] - times[i], each)) {
        fine.push_back(times[i] + part);
      }
      fine.pop_back();
    }
    fine.push_back(times.back());
    Result<std::vector<ItemTrack>> tracks = item_tracks(shot.scene, fine, placement);
    if (tracks) return Sampling{std::move(*tracks), each};
    if (each == 1) return tracks.error();
  }
}

}  // namespace anima::exports
