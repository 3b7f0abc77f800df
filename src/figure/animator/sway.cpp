#include "figure/animator/sway.hpp"

#include <algorithm>
#include <numbers>

#include "core/maths.hpp"
#include "figure/look/look_def.hpp"
#include "figure/pose/compose.hpp"

namespace anima::detail {
namespace {

/// A mass on the joint itself could turn nothing, so such a part is taken as one with no shape.
Vec2 centre_of(const FigureDef& figure, const PartDef& part) {
  if (part.outline < 0) return {0, -1};
  const Bounds bounds = figure.outlines[part.outline].bounds();
  const Vec2 pivot = part.look < 0 ? Vec2{} : figure.looks->parts[part.look].pivot;
  const Vec2 centre = (bounds.min + bounds.max) / 2 - pivot;
  return length(centre) > 1e-3f * length(bounds.max - bounds.min) ? centre : Vec2{0, -1};
}

}  // namespace

Sway::Sway(const FigureData& figure) {
  for (const std::uint32_t index : figure.skeleton->depth_first) {
    const PartDef& part = figure.def->parts[index];
    if (!part.sway) continue;
    masses_.push_back({static_cast<int>(index), *part.sway, centre_of(*figure.def, part), {}, {}});
  }
}

bool Sway::advance(Time by) {
  since_step_ = Time::from_ticks((since_step_ + by).ticks() % step_length.ticks());
  return by > Time{} && since_step_ == Time{};
}

/// The trapezoidal rule, which is stable for any spring and adds no damping of its own.
void Sway::Axis::step(double posed, const SwayDef& spring) {
  constexpr double h = step_length.seconds();
  const double pulse = 2 * std::numbers::pi / spring.period;
  const double moved = posed - target;
  const double velocities = (2 * velocity - h * pulse * pulse * (offset - moved / 2)) /
                            (1 + h * spring.damping * pulse + h * h * pulse * pulse / 4);
  *this = {posed, offset + h / 2 * velocities - moved, velocities - velocity};
  if (!std::isfinite(offset + velocity)) *this = {posed, 0, 0};
}

void Sway::step(MovablePose& pose, const WorldPlace& place, float share) {
  const Affine to_figure = place.turn.inverse();
  for (Mass& mass : masses_) {
    const Affine matrix = pose.matrix(mass.part);
    const Vec2 centre = matrix * mass.centre;
    const Vec2 posed = place.turn * centre;
    if (tracking_) {
      mass.x.step(place.x + posed.x, mass.spring);
      mass.y.step(place.y + posed.y, mass.spring);
      const Vec2 lever = centre - joint_of(matrix);
      const Vec2 offset{static_cast<float>(mass.x.offset), static_cast<float>(mass.y.offset)};
      const Vec2 turn = turn_between(lever, lever + to_figure * offset);
      mass.earlier_swing = mass.swing;
      mass.swing = std::clamp(static_cast<float>(degrees_of(turn.x, turn.y)), -mass.spring.limit,
                              mass.spring.limit);
    } else {
      mass.x.target = place.x + posed.x;
      mass.y.target = place.y + posed.y;
    }
    pose.turn(mass.part, heading_of(mass.swing * share));
  }
  tracking_ = true;
}

void Sway::apply(MovablePose& pose, float share) const {
  // Between steps a swing goes on as it was going, so it is smooth at any frame rate.
  const auto ahead = static_cast<float>(since_step_.seconds() / step_length.seconds());
  for (const Mass& mass : masses_) {
    const float swing = mass.swing + (mass.swing - mass.earlier_swing) * ahead;
    pose.turn(mass.part,
              heading_of(std::clamp(swing, -mass.spring.limit, mass.spring.limit) * share));
  }
}

}  // namespace anima::detail
