#include "figure/look/warp.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "figure/look/look_mix.hpp"
#include "figure/pose/compose.hpp"

namespace anima::detail {
namespace {

PartPose warped(const FigureData& figure, LookMix& mix, const LocalPose& pose, std::size_t n) {
  const PoseNode& node = pose.nodes[n];
  PartPose local = local_matrix(figure, pose, n);
  const LookDef* look = look_of(*figure.def, node.part);
  const float rest_skew = look != nullptr ? look->skew : 0;
  LookNumbers moved;
  if (!mix.numbers(node.part, node.delay, warp_channels, moved) && rest_skew == 0) return local;

  // The matrix is a turn times a scale, so (d, -c) is its x axis at the length of its y axis: what
  // a skew between the two adds to the y axis.
  const float skew = rest_skew + moved[Channel::skew];
  const float slant = skew == 0 ? 0 : slant_of(skew);
  const float across = moved[Channel::scale_x];
  const float down = moved[Channel::scale_y];
  const Affine m = local.matrix;
  local.matrix = {
      m.a * across, m.b * across, (m.c + slant * m.d) * down, (m.d - slant * m.c) * down, m.e, m.f};
  return local;
}

}  // namespace

float slant_of(float degrees) {
  const Vec2 heading = heading_of(degrees);
  return heading.y / std::copysign(std::max(std::abs(heading.x), 1e-6f), heading.x);
}

PartPose warped_local_matrix(const ChannelSource& source, const LocalPose& pose) {
  LookMix mix{source};
  return warped(source.figure(), mix, pose, 0);
}

void compose_warped(const ChannelSource& source, const LocalPose& pose, PartPose* joints) {
  LookMix mix{source};
  for (std::size_t n = 0; n < pose.nodes.size(); ++n) {
    const PoseNode& node = pose.nodes[n];
    const PartPose local = warped(source.figure(), mix, pose, n);
    joints[node.joint] = node.parent_joint < 0 ? local : under(joints[node.parent_joint], local);
  }
}

}  // namespace anima::detail
