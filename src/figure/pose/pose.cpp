#include "figure/pose/pose.hpp"

#include <algorithm>
#include <array>

#include "core/tuning.hpp"
#include "figure/look/warp.hpp"
#include "figure/pose/compose.hpp"
#include "figure/pose/constrain.hpp"

namespace anima::detail {
namespace {

constexpr std::size_t floats_a_node = ChannelSource::buffers * channel_count;

/// The stack is always in the cache, and an animator's own memory seldom is. A microcontroller has
/// no such cache, and little stack.
constexpr std::size_t nodes_on_stack = tuned_for_crowds ? 128 : 0;

/// A part before pins move it.
struct Trail {
  PartPose pose;
  /// Its own x and y, in its parent's space.
  Vec2 place;
};

PartPose lone_local_matrix(const ChannelSource& source, int part, Time delay) {
  LoneNode lone{part, delay};
  source.fill(lone.pose());
  if (built_with_looks && is_warped(source)) return warped_local_matrix(source, lone.pose());
  return local_matrix(source.figure(), lone.pose(), 0);
}

/// Composes a part with each ancestor in turn, at the delay that the lags so far add up to.
Trail walk_up(const ChannelSource& source, int part) {
  const std::span<const Bone> bones = source.figure().skeleton->bones;
  Time delay = bones[part].lag;
  PartPose pose = lone_local_matrix(source, part, delay);
  const Vec2 place = joint_of(pose.matrix);
  for (int up = bones[part].parent; up >= 0; up = bones[up].parent) {
    delay += bones[up].lag;
    pose = under(lone_local_matrix(source, up, delay), pose);
  }
  return {pose, place};
}

/// The same, when its parent's trail is known: only a part that lags needs its ancestors anew.
Trail trail_under(const ChannelSource& source, int part, const PartPose& parent) {
  if (source.figure().skeleton->bones[part].lag != Time{}) return walk_up(source, part);
  const PartPose local = lone_local_matrix(source, part, {});
  return {under(parent, local), joint_of(local.matrix)};
}

/// Poses each part once, going down the tree with its parent's trail and shift in hand.
class HitTest {
 public:
  HitTest(const ChannelSource& source, Vec2 point, const PoseByPart* constrained)
      : source_(source), point_(point), constrained_(constrained) {}

  int visit(int part, const PartPose& parent, Vec2 shift, int found) const {
    const Skeleton& skeleton = *source_.figure().skeleton;
    const Bone& bone = skeleton.bones[part];
    const Trail trail = trail_under(source_, part, parent);
    if (!(trail.pose.opacity > 0) && bone.longest_lag == bone.lag) return found;
    if (bone.pin) shift += pin_pull(parent.matrix, trail.place, trail.pose.matrix);
    PartPose pose = shifted(trail.pose, shift);
    if (constrained_ != nullptr) pose.matrix = constrained_->moved(part, pose.matrix);
    if (shows_in_front(source_.figure(), part, pose, point_, found)) found = part;
    for (std::size_t at = bone.tree_begin + 1U; at < bone.tree_end;) {
      const std::uint32_t child = skeleton.depth_first[at];
      found = visit(static_cast<int>(child), trail.pose, shift, found);
      at = skeleton.bones[child].tree_end;
    }
    return found;
  }

 private:
  const ChannelSource& source_;
  Vec2 point_;
  const PoseByPart* constrained_;
};

template <class T>
void grow(std::vector<T>& items, std::size_t size) {
  if (items.size() < size) items = std::vector<T>(size);
}

}  // namespace

void reserve(PoseScratch& scratch, const FigureData& figure) {
  const Skeleton& skeleton = *figure.skeleton;
  if (skeleton.nodes.size() > nodes_on_stack) {
    grow(scratch.channels, floats_a_node * padded(skeleton.nodes.size()));
  }
  grow(scratch.joints, std::max(skeleton.nodes.size(), skeleton.bones.size()));
  grow(scratch.shifts, skeleton.has_pins ? skeleton.bones.size() : 0);
}

std::span<PartPose> pose_unconstrained(const ChannelSource& source, PoseScratch& scratch,
                                       PartPose* into) {
  const FigureData& figure = source.figure();
  const Skeleton& skeleton = *figure.skeleton;
  const std::size_t count = skeleton.bones.size();
  reserve(scratch, figure);
  const bool fits = into != nullptr && skeleton.nodes.size() <= count;
  PartPose* const joints = fits ? into : scratch.joints.data();

  if (skeleton.nodes.empty()) {
    for (std::size_t part = 0; part < count; ++part) {
      const Trail trail = walk_up(source, static_cast<int>(part));
      joints[part] = trail.pose;
      if (skeleton.has_pins) scratch.shifts[part] = trail.place;
    }
  } else {
    alignas(32) std::array<float, floats_a_node * nodes_on_stack> on_stack;
    const bool is_small = skeleton.nodes.size() <= nodes_on_stack;
    const LocalPose pose{skeleton.nodes, is_small ? on_stack.data() : scratch.channels.data(),
                         padded(skeleton.nodes.size())};
    source.fill(pose);
    if (built_with_looks && is_warped(source)) {
      compose_warped(source, pose, joints);
    } else {
      compose(figure, pose, joints);
    }
    for (std::size_t part = 0; skeleton.has_pins && part < count; ++part) {
      const std::uint32_t n = skeleton.bones[part].node;
      scratch.shifts[part] =
          figure.rests[part].place + Vec2{pose.row(Channel::x)[n], pose.row(Channel::y)[n]};
    }
  }
  if (skeleton.has_pins) apply_pins(skeleton, scratch.shifts.data(), joints);
  if (into == nullptr || fits) return {joints, count};
  std::copy_n(joints, count, into);
  return {into, count};
}

std::span<PartPose> pose_figure(const ChannelSource& source, PoseScratch& scratch, PartPose* into) {
  const std::span<PartPose> parts = pose_unconstrained(source, scratch, into);
  constrain(source.figure(), parts);
  leave_pivots(source.figure(), parts);
  return parts;
}

PartPose pose_part_unconstrained(const ChannelSource& source, int part) {
  const std::span<const Bone> bones = source.figure().skeleton->bones;
  const Trail own = walk_up(source, part);
  // The shift is the sum of the pulls of the pinned parts from here up to the root.
  Vec2 shift;
  Trail trail = own;
  int trail_of = part;
  for (int pin = bones[part].nearest_pin; pin >= 0; pin = bones[trail_of].nearest_pin) {
    const Trail pinned = trail_of == pin ? trail : walk_up(source, pin);
    trail_of = bones[pin].parent;
    trail = walk_up(source, trail_of);
    shift += pin_pull(trail.pose.matrix, pinned.place, pinned.pose.matrix);
  }
  return shifted(own.pose, shift);
}

PartPose pose_part(const ChannelSource& source, int part) {
  PartPose pose = pose_part_unconstrained(source, part);
  if (is_constrained(source.figure(), part)) {
    pose.matrix = PoseByPart{source}.moved(part, pose.matrix);
  }
  pose.matrix = off_pivot(source.figure(), part, pose.matrix);
  return pose;
}

int find_part_at(const ChannelSource& source, Vec2 point) {
  if (!has_constraints(source.figure()))
    return HitTest{source, point, nullptr}.visit(0, {}, {}, -1);
  const PoseByPart constrained{source};
  return HitTest{source, point, &constrained}.visit(0, {}, {}, -1);
}

bool shows_in_front(const FigureData& figure, int part, const PartPose& pose, Vec2 point,
                    int found) {
  const FigureDef& def = *figure.def;
  const PartDef& own = def.parts[part];
  if (!(pose.opacity > 0)) return false;
  if (found >= 0) {
    const float depth = def.parts[found].depth;
    if (own.depth < depth || (own.depth == depth && part < found)) return false;
  }
  return outline_contains(figure, part, pose, point);
}

bool outline_contains(const FigureData& figure, int part, const PartPose& pose, Vec2 point) {
  const int outline = figure.def->parts[part].outline;
  return outline >= 0 && figure.def->outlines[outline].contains(pose.matrix.inverse() * point);
}

}  // namespace anima::detail
