#include "figure/pose/compose.hpp"

#include <cmath>

#include "core/maths.hpp"
#include "figure/kernels/figure_kernels.hpp"

namespace anima::detail {

PartPose local_matrix(const FigureData& figure, const LocalPose& pose, std::size_t n) {
  const auto moved = [&](Channel channel) { return pose.row(channel)[n]; };
  const Rest& rest = figure.rests[pose.nodes[n].part];
  const float rotation = moved(Channel::rotation);
  const Vec2 heading = rotation == 0 ? rest.heading : heading_of(rest.rotation + rotation);
  Vec2 size = rest.stretch * (rest.scale * moved(Channel::scale));
  if (moved(Channel::squash) != 0) {
    const float stretch = e_to_the(moved(Channel::squash));
    size = {size.x * stretch, size.y / stretch};
  }
  return {{heading.x * size.x, heading.y * size.x, -heading.y * size.y, heading.x * size.y,
           rest.place.x + moved(Channel::x), rest.place.y + moved(Channel::y)},
          std::min(1.f, std::max(0.f, rest.opacity * moved(Channel::opacity)))};
}

void compose(const FigureData& figure, const LocalPose& pose, PartPose* joints) {
  if (compose_in_lanes(figure, pose, joints)) return;
  for (std::size_t n = 0; n < pose.nodes.size(); ++n) {
    const PoseNode& node = pose.nodes[n];
    const PartPose local = local_matrix(figure, pose, n);
    joints[node.joint] = node.parent_joint < 0 ? local : under(joints[node.parent_joint], local);
  }
}

void apply_pins(const Skeleton& skeleton, Vec2* places, PartPose* parts) {
  // Each pinned part's place becomes its shift. The trails stay until all are known.
  for (const std::uint32_t part : skeleton.depth_first) {
    const Bone& bone = skeleton.bones[part];
    if (!bone.pin) continue;
    const int above = skeleton.bones[bone.parent].nearest_pin;
    places[part] = (above < 0 ? Vec2{} : places[above]) +
                   pin_pull(parts[bone.parent].matrix, places[part], parts[part].matrix);
  }
  for (std::size_t part = 0; part < skeleton.bones.size(); ++part) {
    const int pin = skeleton.bones[part].nearest_pin;
    if (pin >= 0) parts[part] = shifted(parts[part], places[pin]);
  }
}

}  // namespace anima::detail
