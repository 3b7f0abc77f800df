#include "figure/pose/pose.hpp"

#include <algorithm>
#include <cmath>

#include "core/access.hpp"
#include "core/maths.hpp"

namespace anima::detail {
namespace {

/// What tracks add to a part's rest pose, or multiply it by.
struct Channels {
  float& operator[](Channel channel) { return values[static_cast<std::size_t>(channel)]; }

  std::array<float, 6> values{0, 0, 0, 0, 1, 1};
};

struct Local {
  Affine matrix;
  float opacity;
};

/// A spin's angle as a blend needs it: with no jump where a loop starts again, and without the
/// turns that it had made when it entered the blend.
float unwound(const Layer& layer, const Track& track, Time delay, bool reduced) {
  const ClipData& clip = *layer.clip;
  const auto angle = [&](Time time) {
    return clip.value(track, clip.wrap(time), reduced) +
           track.spin * static_cast<float>(clip.lap(time));
  };
  return angle(layer.time - delay) - 360 * std::round(angle(layer.mark - delay) / 360);
}

void sample(const Stance& stance, const Layer& layer, std::size_t part, Time delay,
            Channels& channels) {
  const ClipData& clip = *layer.clip;
  for_each_track(*stance.figure->skeleton, layer, part, delay, [&](const Track& track, Time late) {
    const float value = stance.blending && track.spin != 0
                            ? unwound(layer, track, late, stance.reduced)
                            : clip.value(track, clip.wrap(layer.time - late), stance.reduced);
    float& sum = channels[track.channel];
    sum = multiplies(track.channel) ? sum * value : sum + value;
  });
}

void blend(const Stance& stance, std::size_t part, Time delay, Channels& sum) {
  constexpr Channels neutral;
  for (int i = 0; i < stance.count; ++i) {
    const Layer& layer = stance.layers[i];
    Channels own;
    sample(stance, layer, part, delay, own);
    for (std::size_t c = 0; c < sum.values.size(); ++c) {
      sum.values[c] += (own.values[c] - neutral.values[c]) * layer.weight;
    }
  }
}

Local local_of(const Stance& stance, std::size_t part, Time delay) {
  const Rest& rest = stance.figure->rests[part];
  Channels moved;
  if (stance.blending) {
    blend(stance, part, delay, moved);
  } else if (stance.count > 0) {
    sample(stance, stance.layers[0], part, delay, moved);
  }
  const auto& [x, y, rotation, squash, scale, opacity] = moved.values;
  const Vec2 heading = rotation == 0 ? rest.heading : heading_of(rest.rotation + rotation);
  Vec2 size = rest.stretch * (rest.scale * scale);
  if (squash != 0) {
    const float stretch = std::exp(squash);
    size = {size.x * stretch, size.y / stretch};
  }
  return {{heading.x * size.x, heading.y * size.x, -heading.y * size.y, heading.x * size.y,
           rest.place.x + x, rest.place.y + y},
          std::min(1.f, std::max(0.f, rest.opacity * opacity))};
}

/// A part's trail and opacity, by walking up to the root; `place` is its own x and y.
Joint walk_up(const Stance& stance, int part, Vec2& place) {
  const std::span<const Bone> bones = stance.figure->skeleton->bones;
  Time delay = bones[part].lag;
  const Local own = local_of(stance, part, delay);
  place = {own.matrix.e, own.matrix.f};
  Joint joint{own.matrix, own.opacity, {}};
  for (int up = bones[part].parent; up >= 0; up = bones[up].parent) {
    delay += bones[up].lag;
    const Local above = local_of(stance, up, delay);
    joint.trail = above.matrix * joint.trail;
    joint.opacity *= above.opacity;
  }
  return joint;
}

/// How far a pinned part must move, beyond its parent's shift, to stay on its parent.
Vec2 pull_of(const Affine& parent, Vec2 place, const Affine& trail) {
  return parent * place - Vec2{trail.e, trail.f};
}

void set_shift(const Bone& bone, Vec2 place, std::span<const Joint> joints, Joint& joint) {
  if (bone.parent < 0) return;
  const Joint& parent = joints[bone.parent];
  joint.shift = parent.shift;
  if (bone.pin) joint.shift += pull_of(parent.trail, place, joint.trail);
}

}  // namespace

void Stance::add(const Take& take, float weight) {
  const ClipData* clip = Access::data(take.clip);
  if (clip == nullptr || weight <= 0 || (reduced && clip->loop)) return;
  layers[count++] = {clip, figure->binding(*clip), take.time, take.mark, weight};
}

void pose_all(const Stance& stance, std::span<Joint> joints) {
  const Skeleton& skeleton = *stance.figure->skeleton;
  for (const PoseNode& node : skeleton.nodes) {
    const Local local = local_of(stance, node.part, node.delay);
    Joint joint{local.matrix, local.opacity, {}};
    if (node.parent_joint >= 0) {
      joint.trail = joints[node.parent_joint].trail * local.matrix;
      joint.opacity *= joints[node.parent_joint].opacity;
    }
    if (node.joint == node.part) {
      set_shift(skeleton.bones[node.part], {local.matrix.e, local.matrix.f}, joints, joint);
    }
    joints[node.joint] = joint;
  }
  if (!skeleton.nodes.empty()) return;
  for (const std::uint32_t part : skeleton.parents_first) {
    Vec2 place;
    joints[part] = walk_up(stance, static_cast<int>(part), place);
    set_shift(skeleton.bones[part], place, joints, joints[part]);
  }
}

Joint pose_part(const Stance& stance, int part) {
  const std::span<const Bone> bones = stance.figure->skeleton->bones;
  Vec2 place;
  Joint joint = walk_up(stance, part, place);
  // The shift is the sum of the pulls of the part and its ancestors.
  Affine trail = joint.trail;
  bool trail_known = true;
  for (int at = part; at >= 0; at = bones[at].parent) {
    if (bones[at].pin) {
      if (!trail_known) trail = walk_up(stance, at, place).trail;
      const Vec2 own_place = place;
      const Affine parent = walk_up(stance, bones[at].parent, place).trail;
      joint.shift += pull_of(parent, own_place, trail);
      trail = parent;
    }
    trail_known = bones[at].pin;
  }
  return joint;
}

}  // namespace anima::detail
