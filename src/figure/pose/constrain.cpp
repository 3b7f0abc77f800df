#include "figure/pose/constrain.hpp"

#include <cmath>
#include <utility>

#include "core/maths.hpp"
#include "figure/pose/compose.hpp"
#include "figure/pose/ik.hpp"
#include "figure/pose/pose.hpp"

namespace anima::detail {
namespace {

/// -1 if the space that `part` stands in is mirrored, and otherwise 1.
float handedness(const MovablePose& pose, int part) {
  const int parent = pose.figure().skeleton->bones[part].parent;
  if (parent < 0) return 1;
  const Affine m = pose.matrix(parent);
  return m.a * m.d - m.b * m.c < 0 ? -1 : 1;
}

float degrees_of(Vec2 heading) {
  return static_cast<float>(detail::degrees_of(heading.x, heading.y));
}

/// Rises with the heading's angle from -180° to 180°, and is far quicker to find.
float angle_rank(Vec2 heading) {
  const float rise = heading.y / (std::abs(heading.x) + std::abs(heading.y));
  return heading.x >= 0 ? rise : std::copysign(2.f, heading.y) - rise;
}

void solve_aim(const ConstraintDef& aim, float weight, Vec2 target, MovablePose& pose) {
  const Affine m = pose.matrix(aim.part);
  const Vec2 axis = heading_of(aim.axis - 90);
  const Vec2 facing{m.a * axis.x + m.c * axis.y, m.b * axis.x + m.d * axis.y};
  const float hand = handedness(pose, aim.part);
  Vec2 turn = turn_between(facing, target - joint_of(m));
  turn.y *= hand;
  const Vec2 low = heading_of(aim.limit.low);
  const Vec2 high = heading_of(aim.limit.high);
  if (weight < 1 || std::max(aim.limit.low, -aim.limit.high) >= 180) {
    turn = heading_of(std::clamp(degrees_of(turn), aim.limit.low, aim.limit.high) * weight);
  } else if (aim.limit.low > -180 && angle_rank(turn) < angle_rank(low)) {
    turn = low;
  } else if (aim.limit.high < 180 && angle_rank(turn) > angle_rank(high)) {
    turn = high;
  }
  pose.turn(aim.part, {turn.x, turn.y * hand});
}

void solve_ik(const ConstraintDef& ik, float weight, Vec2 target, MovablePose& pose) {
  const auto count = static_cast<std::size_t>(ik.chain);
  std::array<int, max_ik_chain> parts;
  std::array<Vec2, max_ik_chain> before;
  Vec2 joint = joint_of(pose.matrix(ik.part));
  int part = ik.part;
  for (std::size_t k = count; k-- > 0;) {
    parts[k] = part = pose.figure().skeleton->bones[part].parent;
    const Vec2 tip = std::exchange(joint, joint_of(pose.matrix(part)));
    before[k] = tip - joint;
  }
  std::array<Vec2, max_ik_chain> after = before;
  const bool clockwise = ik.clockwise == (handedness(pose, part) > 0);
  reach(std::span{after}.first(count), target - joint, clockwise);

  // Each bone has been carried by the turns above it, so it turns by what is left.
  Vec2 above{1, 0};
  for (std::size_t k = 0; k < count; ++k) {
    if (dot(before[k], before[k]) == 0) continue;
    const Vec2 whole = turn_between(before[k], after[k]);
    const Vec2 own = turned(whole, {above.x, -above.y});
    pose.turn(parts[k], weight < 1 ? heading_of(degrees_of(own) * weight) : own);
    above = whole;
  }
}

}  // namespace

Vec2 turn_between(Vec2 from, Vec2 to) {
  // In doubles, the product of two floats neither overflows nor vanishes.
  const double x = double{from.x} * to.x + double{from.y} * to.y;
  const double y = double{from.x} * to.y - double{from.y} * to.x;
  const double size = std::sqrt(x * x + y * y);
  if (!(size > 0 && std::isfinite(size))) return {1, 0};
  return {static_cast<float>(x / size), static_cast<float>(y / size)};
}

void MovablePose::turn(int part, Vec2 heading) {
  const Vec2 joint = joint_of(matrix(part));
  const Vec2 back = joint - turned(joint, heading);
  if (heading == Vec2{1, 0} || !std::isfinite(back.x + back.y)) return;
  move(part, {heading.x, heading.y, -heading.y, heading.x, back.x, back.y});
}

void WholePose::move(int part, const Affine& by) {
  for (const std::uint32_t carried : figure().skeleton->subtree(part)) {
    parts_[carried].matrix = by * parts_[carried].matrix;
  }
}

PoseByPart::PoseByPart(const ChannelSource& source)
    : MovablePose(source.figure()), source_(source) {
  for (const ConstraintDef& constraint : figure().def->constraints) {
    solve(constraint, constraint.weight, std::nullopt, *this);
  }
}

Affine PoseByPart::moved(int part, Affine matrix) const {
  const std::span<const Bone> bones = figure().skeleton->bones;
  for (const Move& made : std::span{moves_}.first(count_)) {
    if (bones[made.part].carries(bones[part])) matrix = made.by * matrix;
  }
  return matrix;
}

Affine PoseByPart::matrix(int part) const {
  return moved(part, pose_part_unconstrained(source_, part).matrix);
}

void PoseByPart::move(int part, const Affine& by) {
  if (count_ < moves_.size()) moves_[count_++] = {part, by};
}

void solve(const ConstraintDef& constraint, float weight, std::optional<Vec2> target,
           MovablePose& pose) {
  if (!(weight > 0)) return;
  const Vec2 point = target ? *target : joint_of(pose.matrix(constraint.target));
  if (constraint.kind == ConstraintKind::aim) return solve_aim(constraint, weight, point, pose);
  solve_ik(constraint, weight, point, pose);
}

}  // namespace anima::detail
