// The stages of pose/, up to the constraints, with one player in each lane. Node by node, parents
// first, each track is sampled into its channel's column, a fade mixes two such sets, and the
// channels become the node's joint. A part's own joint is then turned from columns into poses.

#include <cstring>
#include <memory>

#include "core/prefetch.hpp"
#include "figure/kernels/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "figure/kernels/batch_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "figure/kernels/batch_sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {

#ifndef ANIMA_POSES_IN_LANES

BatchKernel target_batch_kernel() { return nullptr; }

#else
namespace posing {
namespace {

// Composing

struct JointColumns {
  Column a, b, c, d, e, f, opacity;
  /// Set only for a pinned part.
  Column shift_x, shift_y;
};
static_assert(sizeof(JointColumns) == (Batch::room_for(1) - Batch::room_for(0)) * sizeof(float));

/// What the root hangs from.
constexpr JointColumns origin{ones, zeros, zeros, ones, zeros, zeros, ones, zeros, zeros};

/// A direction under a joint's trail, and a place.
HWY_INLINE Point turned(const JointColumns& m, std::size_t i, Floats x, Floats y) {
  return {hn::MulAdd(load(m.a, i), x, load(m.c, i) * y),
          hn::MulAdd(load(m.b, i), x, load(m.d, i) * y)};
}
HWY_INLINE Point placed(const JointColumns& m, std::size_t i, Floats x, Floats y) {
  const Point offset = turned(m, i, x, y);
  return {offset.x + load(m.e, i), offset.y + load(m.f, i)};
}

/// The cosines and sines of `rest` plus each player's angle, in degrees. Half of the angle lies
/// within a quarter turn, where short series serve, and the double-angle formulas do the rest. That
/// is a third fewer instructions than `heading_lanes`, and a crowd need not be exact at right
/// angles.
void find_headings(float rest, const Column& angles, std::size_t count, Column& cosines,
                   Column& sines) {
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats degrees = all(rest) + load(angles, i);
    const Floats x = hn::NegMulAdd(hn::Round(degrees * all(1.f / 360)), all(360), degrees);
    store(x * all(pi / 360), sines, i);
  }
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats half = load(sines, i);
    const Floats square = half * half;
    const Floats sine = half * horner(d, square, 1.f, -0.16666666f, 0.00833324214f,
                                      -0.000198227395f, 2.63475639e-06f);
    const Floats cosine =
        horner(d, square, 1.f, -0.499999923f, 0.0416656692f, -0.00138686108f, 2.34760866e-05f);
    const Floats twice = sine + sine;
    store(hn::NegMulAdd(twice, sine, all(1)), cosines, i);
    store(twice * cosine, sines, i);
  }
}

/// The node's trail and opacity: its parent's, times its own local matrix and opacity.
void compose(const ChannelColumns& moved, const Rest& rest, const JointColumns& parent,
             std::size_t count, JointColumns& joint) {
  const bool turns = moved.moves(Channel::rotation);
  const bool squashes = moved.moves(Channel::squash);
  Column cosines;
  Column sines;
  if (turns) find_headings(rest.rotation, moved[Channel::rotation], count, cosines, sines);
  for (std::size_t i = 0; i < count; i += lanes) {
    const Point heading = turns ? Point{load(cosines, i), load(sines, i)}
                                : Point{all(rest.heading.x), all(rest.heading.y)};
    const Floats scale = all(rest.scale) * load(moved[Channel::scale], i);
    Floats width = all(rest.stretch.x) * scale;
    Floats height = all(rest.stretch.y) * scale;
    if (squashes) {
      const Floats stretch = stretch_lanes(load(moved[Channel::squash], i));
      width = width * stretch;
      height = height / stretch;
    }
    const Point across = turned(parent, i, heading.x * width, heading.y * width);
    const Point down = turned(parent, i, hn::Neg(heading.y) * height, heading.x * height);
    const Point place = placed(parent, i, all(rest.place.x) + load(moved[Channel::x], i),
                               all(rest.place.y) + load(moved[Channel::y], i));
    const Floats opacity = all(rest.opacity) * load(moved[Channel::opacity], i);
    store(across.x, joint.a, i);
    store(across.y, joint.b, i);
    store(down.x, joint.c, i);
    store(down.y, joint.d, i);
    store(place.x, joint.e, i);
    store(place.y, joint.f, i);
    store(between(opacity, 0, 1) * load(parent.opacity, i), joint.opacity, i);
  }
}

/// A pinned part's shift is whatever puts it where its parent now holds it. `inherited` has the
/// parent's own shift.
void pin(const ChannelColumns& moved, const Rest& rest, const JointColumns& parent,
         const JointColumns& inherited, std::size_t count, JointColumns& joint) {
  for (std::size_t i = 0; i < count; i += lanes) {
    const Point held = placed(parent, i, all(rest.place.x) + load(moved[Channel::x], i),
                              all(rest.place.y) + load(moved[Channel::y], i));
    store(load(inherited.shift_x, i) + (held.x - load(joint.e, i)), joint.shift_x, i);
    store(load(inherited.shift_y, i) + (held.y - load(joint.f, i)), joint.shift_y, i);
  }
}

// Writing out

/// A pose is seven floats: two fours that overlap by one.
void write_part(const Batch& batch, const JointColumns& joint, const JointColumns& shifted,
                std::size_t part) {
  static_assert(sizeof(PartPose) == 7 * sizeof(float));
  const std::size_t count = batch.count;
  for (std::size_t i = 0; i < count; i += lanes) {
    const Fours front{load(joint.a, i), load(joint.b, i), load(joint.c, i), load(joint.d, i)};
    const Fours back{load(joint.d, i), load(joint.e, i) + load(shifted.shift_x, i),
                     load(joint.f, i) + load(shifted.shift_y, i), load(joint.opacity, i)};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      auto* pose = reinterpret_cast<std::byte*>(batch.parts[i + lane] + part);
      std::memcpy(pose, front.of(lane), 4 * sizeof(float));
      std::memcpy(pose + 3 * sizeof(float), back.of(lane), 4 * sizeof(float));
    }
  }
}

/// Asks early for the cache line on which each player's pose of `part` ends.
void prefetch_part(const Batch& batch, std::size_t part) {
  for (std::size_t i = 0; i < batch.count; i += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) prefetch(&batch.parts[i + lane][part].opacity);
  }
}

void pose_batch(const Batch& batch, std::span<float> room) {
  void* start = room.data();
  std::size_t size = room.size_bytes();
  auto* joints = static_cast<JointColumns*>(std::align(alignof(JointColumns), 0, start, size));
  const FigureData& figure = *batch.key.figure;
  const auto joint_at = [&](int index) -> auto& { return index < 0 ? origin : joints[index]; };
  Sampler incoming{batch, batch.key.clip, batch.ticks.data()};
  Sampler outgoing{batch, batch.key.outgoing, batch.outgoing_ticks.data()};
  ChannelColumns moved;
  ChannelColumns leaving;
  for (const PoseNode& node : figure.skeleton->nodes) {
    const Rest& rest = figure.rests[node.part];
    JointColumns& joint = joints[node.joint];
    if (node.joint == node.part) prefetch_part(batch, node.part);
    incoming.sample(node, moved);
    if (batch.key.fading) {
      outgoing.sample(node, leaving);
      moved.fade_in(leaving, batch);
    }
    compose(moved, rest, joint_at(node.parent_joint), batch.count, joint);
    if (node.joint != node.part) continue;
    const Bone& bone = figure.skeleton->bones[node.part];
    if (bone.pin) {
      const int above = figure.skeleton->bones[bone.parent].nearest_pin;
      pin(moved, rest, joints[bone.parent], joint_at(above), batch.count, joint);
    }
    write_part(batch, joint, joint_at(bone.nearest_pin), node.part);
  }
}

}  // namespace
}  // namespace posing

BatchKernel target_batch_kernel() { return posing::pose_batch; }

#endif

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail {

HWY_EXPORT(target_batch_kernel);

BatchKernel batch_kernel() { return HWY_DYNAMIC_DISPATCH(target_batch_kernel)(); }

}  // namespace anima::detail
#endif
