// The rules of pose.cpp, with one player in each lane. A column holds one number for every player
// of the batch. Node by node, parents first, each track is sampled into its channel's column, and
// the channels become the node's joint. A part's own joint is then turned from columns into poses.

#include <bit>
#include <cstring>
#include <memory>

#include "figure/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "figure/batch_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "ease/ease-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

BatchKernel target_batch_kernel() { return nullptr; }

#else
namespace {

constexpr hn::CappedTag<float, 16> d;
constexpr hn::RebindToSigned<decltype(d)> di;
constexpr std::size_t lanes = hn::MaxLanes(d);
using Floats = hn::Vec<decltype(d)>;

template <class T>
struct alignas(64) ColumnOf {
  T at[Batch::most];
};
using Column = ColumnOf<float>;

constexpr Column filled(float value) {
  Column column{};
  for (float& lane : column.at) lane = value;
  return column;
}
constexpr Column zeros = filled(0);
constexpr Column ones = filled(1);

HWY_INLINE Floats all(float value) { return hn::Set(d, value); }
HWY_INLINE Floats load(const Column& column, std::size_t i) { return hn::Load(d, column.at + i); }
HWY_INLINE void store(Floats v, Column& column, std::size_t i) { hn::Store(v, d, column.at + i); }

// Sampling

/// For each player, the two keys that its time lies between.
struct Segments {
  /// 0 at the first and 1 at the second; beyond them before and after the track.
  Column progress;
  Column start;
  Column rise;
  ColumnOf<std::int32_t> ease;

  HWY_INLINE void set(std::size_t i, Floats t, Floats from_time, Floats to_time, Floats from_value,
                      Floats to_value) {
    store((t - from_time) / (to_time - from_time), progress, i);
    store(from_value, start, i);
    store(to_value - from_value, rise, i);
  }
};

/// A short track: every lane meets every key, and keeps the last that it has passed.
template <bool mixed_eases>
void scan_keys(std::span<const KeyDef> keys, const Column& times, std::size_t count,
               Segments& out) {
  const auto ease_of = [](const KeyDef& key) { return static_cast<std::int32_t>(key.ease); };
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats t = load(times, i);
    Floats from_time = all(keys[0].time);
    Floats from_value = all(keys[0].value);
    Floats to_time = all(keys[1].time);
    Floats to_value = all(keys[1].value);
    auto ease = hn::Set(di, ease_of(keys[1]));
    for (const KeyDef& key : keys.subspan(2)) {
      const auto passed = t >= all((&key - 1)->time);
      from_time = hn::IfThenElse(passed, to_time, from_time);
      from_value = hn::IfThenElse(passed, to_value, from_value);
      to_time = hn::IfThenElse(passed, all(key.time), to_time);
      to_value = hn::IfThenElse(passed, all(key.value), to_value);
      if constexpr (mixed_eases) {
        ease = hn::IfThenElse(hn::RebindMask(di, passed), hn::Set(di, ease_of(key)), ease);
      }
    }
    out.set(i, t, from_time, to_time, from_value, to_value);
    if constexpr (mixed_eases) hn::Store(ease, di, out.ease.at + i);
  }
}

/// A long track: a binary search in every lane.
void search_keys(std::span<const KeyDef> keys, const Column& times, std::size_t count,
                 Segments& out) {
  constexpr std::size_t stride = sizeof(KeyDef) / sizeof(float);
  const auto* eases = reinterpret_cast<const std::int32_t*>(&keys[1].ease);
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats t = load(times, i);
    auto from = hn::Zero(di);
    for (std::size_t left = keys.size() - 1; left > 1; left -= left / 2) {
      const auto middle = from + hn::Set(di, static_cast<std::int32_t>(left / 2 * stride));
      const auto passed = t >= hn::GatherIndex(d, &keys[0].time, middle);
      from = hn::IfThenElse(hn::RebindMask(di, passed), middle, from);
    }
    out.set(i, t, hn::GatherIndex(d, &keys[0].time, from), hn::GatherIndex(d, &keys[1].time, from),
            hn::GatherIndex(d, &keys[0].value, from), hn::GatherIndex(d, &keys[1].value, from));
    hn::Store(hn::GatherIndex(di, eases, from), di, out.ease.at + i);
  }
}

/// Eases each player's progress in place. A track has few curves, so each runs in every lane and is
/// kept where it applies.
void apply_eases(std::uint32_t bits, std::span<const Ease> curves, std::size_t count,
                 Segments& segments) {
  Column& progress = segments.progress;
  if (bits == 0) {
    for (std::size_t i = 0; i < count; ++i) {
      progress.at[i] = curves[segments.ease.at[i]](progress.at[i]);
    }
  }
  const bool mixed = (bits & (bits - 1)) != 0;
  for (; bits != 0; bits &= bits - 1) {
    const int curve = std::countr_zero(bits);
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats before = load(progress, i);
      Floats after = ease_lanes(d, curves[curve], before);
      if (mixed) {
        const auto applies = hn::Load(di, segments.ease.at + i) == hn::Set(di, curve);
        after = hn::IfThenElse(hn::RebindMask(d, applies), after, before);
      }
      store(after, progress, i);
    }
  }
}

/// What the tracks add to one node's rest pose, or multiply it by.
class Sampler {
 public:
  explicit Sampler(const Batch& batch) : batch_(batch), clip_(*batch.stance.layers[0].clip) {
    set_times({});
  }

  void sample(const PoseNode& node) {
    channels_ = {&zeros, &zeros, &zeros, &zeros, &ones, &ones};
    const Stance& stance = batch_.stance;
    for_each_track(*stance.figure->skeleton, stance.layers[0], node.part, node.delay,
                   [this](const Track& track, Time late) { add(track, late); });
  }

  [[nodiscard]] const Column& operator[](Channel channel) const {
    return *channels_[static_cast<std::size_t>(channel)];
  }
  [[nodiscard]] bool moves(Channel channel) const {
    return &(*this)[channel] == &sums_[static_cast<std::size_t>(channel)];
  }

 private:
  /// Whole ticks are exact in a double, so a lane is on the same side of a jump as the plain twin.
  void set_times(Time late) {
    late_ = late;
    const auto back = static_cast<double>(clip_.wrap(late).ticks());
    const double lap = clip_.loop ? static_cast<double>(clip_.duration.ticks()) : 0;
    for (std::size_t i = 0; i < Batch::most; ++i) {
      const double ticks = batch_.ticks[i] - back;
      times_.at[i] = key_time(ticks + (ticks < 0 ? lap : 0));
    }
  }

  void find_segments(const Track& track) {
    constexpr std::size_t longest_scan = 24;
    const std::size_t count = batch_.count;
    if (track.keys.size() == 1) {
      segments_ = {zeros, filled(track.keys[0].value), zeros, {}};
      return;
    }
    if (track.keys.size() > longest_scan) {
      search_keys(track.keys, times_, count, segments_);
    } else if (track.ease_bits != 0 && (track.ease_bits & (track.ease_bits - 1)) == 0) {
      scan_keys<false>(track.keys, times_, count, segments_);
    } else {
      scan_keys<true>(track.keys, times_, count, segments_);
    }
    const std::size_t filled_lanes = (count + lanes - 1) / lanes * lanes;
    apply_eases(track.ease_bits, batch_.stance.reduced ? clip_.calm_eases : clip_.eases,
                filled_lanes, segments_);
  }

  void add(const Track& track, Time late) {
    if (late != late_) set_times(late);
    find_segments(track);
    const bool product = multiplies(track.channel);
    const bool calmed = batch_.stance.reduced && track.channel != Channel::opacity;
    const auto channel = static_cast<std::size_t>(track.channel);
    const Floats neutral = all(product ? 1 : 0);
    const Column& before = *channels_[channel];
    for (std::size_t i = 0; i < batch_.count; i += lanes) {
      Floats value = hn::MulAdd(load(segments_.rise, i), load(segments_.progress, i),
                                load(segments_.start, i));
      if (calmed) value = hn::MulAdd(value - neutral, all(reduced_share), neutral);
      store(product ? load(before, i) * value : load(before, i) + value, sums_[channel], i);
    }
    channels_[channel] = &sums_[channel];
  }

  Column times_;
  Segments segments_;
  std::array<Column, 6> sums_;
  std::array<const Column*, 6> channels_{};
  const Batch& batch_;
  const ClipData& clip_;
  Time late_;
};

// Composing

struct JointColumns {
  Column a, b, c, d, e, f, opacity, shift_x, shift_y;
};
static_assert(sizeof(JointColumns) == (Batch::room_for(1) - Batch::room_for(0)) * sizeof(float));

/// What the root hangs from.
constexpr JointColumns origin{ones, zeros, zeros, ones, zeros, zeros, ones, zeros, zeros};

struct Point {
  Floats x, y;
};

/// A direction under a joint's trail, and a place.
HWY_INLINE Point turned(const JointColumns& m, std::size_t i, Floats x, Floats y) {
  return {hn::MulAdd(load(m.a, i), x, load(m.c, i) * y),
          hn::MulAdd(load(m.b, i), x, load(m.d, i) * y)};
}
HWY_INLINE Point placed(const JointColumns& m, std::size_t i, Floats x, Floats y) {
  const Point offset = turned(m, i, x, y);
  return {offset.x + load(m.e, i), offset.y + load(m.f, i)};
}

HWY_INLINE Point headings(Floats degrees) {
  const Floats per_turn = all(1.f / 360);
  const Floats turns = hn::NegMulAdd(hn::Round(degrees * per_turn), all(360), degrees) * per_turn;
  return {sine_of_turns(d, turns + all(0.25f)), sine_of_turns(d, turns)};
}

/// The node's trail and opacity: its parent's, times its own local matrix and opacity.
void compose(const Sampler& moved, const Rest& rest, const JointColumns& parent, std::size_t count,
             JointColumns& joint) {
  for (std::size_t i = 0; i < count; i += lanes) {
    Point heading{all(rest.heading.x), all(rest.heading.y)};
    if (moved.moves(Channel::rotation)) {
      heading = headings(all(rest.rotation) + load(moved[Channel::rotation], i));
    }
    const Floats scale = all(rest.scale) * load(moved[Channel::scale], i);
    Floats width = all(rest.stretch.x) * scale;
    Floats height = all(rest.stretch.y) * scale;
    if (moved.moves(Channel::squash)) {
      const Floats stretch = grow_lanes(d, 1, hn::Min(load(moved[Channel::squash], i), all(87)));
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
    store(hn::Min(hn::Max(opacity, all(0)), all(1)) * load(parent.opacity, i), joint.opacity, i);
  }
}

/// A part takes its parent's shift, and a pinned one is also pulled to where its parent is now.
void set_shift(const Sampler& moved, const Rest& rest, bool pin, const JointColumns& parent,
               std::size_t count, JointColumns& joint) {
  for (std::size_t i = 0; i < count; i += lanes) {
    Point shift{load(parent.shift_x, i), load(parent.shift_y, i)};
    if (pin) {
      const Point held = placed(parent, i, all(rest.place.x) + load(moved[Channel::x], i),
                                all(rest.place.y) + load(moved[Channel::y], i));
      shift = {shift.x + (held.x - load(joint.e, i)), shift.y + (held.y - load(joint.f, i))};
    }
    store(shift.x, joint.shift_x, i);
    store(shift.y, joint.shift_y, i);
  }
}

// Writing out

/// Gives each lane's player its four numbers, `offset` bytes into the pose of `part`. Two rounds of
/// interleaving transpose each block of four lanes.
HWY_INLINE void scatter(Floats first, Floats second, Floats third, Floats fourth,
                        PartPose* const* players, std::size_t part, std::size_t offset) {
  const Floats low_odd = hn::InterleaveLower(d, first, third);
  const Floats low_even = hn::InterleaveLower(d, second, fourth);
  const Floats high_odd = hn::InterleaveUpper(d, first, third);
  const Floats high_even = hn::InterleaveUpper(d, second, fourth);
  HWY_ALIGN float rows[4][lanes];
  hn::Store(hn::InterleaveLower(d, low_odd, low_even), d, rows[0]);
  hn::Store(hn::InterleaveUpper(d, low_odd, low_even), d, rows[1]);
  hn::Store(hn::InterleaveLower(d, high_odd, high_even), d, rows[2]);
  hn::Store(hn::InterleaveUpper(d, high_odd, high_even), d, rows[3]);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::memcpy(reinterpret_cast<std::byte*>(players[lane] + part) + offset,
                &rows[lane % 4][lane / 4 * 4], 4 * sizeof(float));
  }
}

/// A pose is seven floats: two overlapping fours.
void write_part(const Batch& batch, const JointColumns& joint, std::size_t part) {
  static_assert(sizeof(PartPose) == 7 * sizeof(float));
  for (std::size_t i = 0; i < batch.count; i += lanes) {
    PartPose* const* players = &batch.parts[i];
    scatter(load(joint.a, i), load(joint.b, i), load(joint.c, i), load(joint.d, i), players, part,
            0);
    scatter(load(joint.d, i), load(joint.e, i) + load(joint.shift_x, i),
            load(joint.f, i) + load(joint.shift_y, i), load(joint.opacity, i), players, part,
            3 * sizeof(float));
  }
}

void pose_batch(const Batch& batch, std::span<float> room) {
  void* start = room.data();
  std::size_t size = room.size_bytes();
  auto* joints = static_cast<JointColumns*>(std::align(alignof(JointColumns), 0, start, size));
  const FigureData& figure = *batch.stance.figure;
  Sampler moved{batch};
  for (const PoseNode& node : figure.skeleton->nodes) {
    const Rest& rest = figure.rests[node.part];
    JointColumns& joint = joints[node.joint];
    moved.sample(node);
    compose(moved, rest, node.parent_joint < 0 ? origin : joints[node.parent_joint], batch.count,
            joint);
    if (node.joint != node.part) continue;
    const Bone& bone = figure.skeleton->bones[node.part];
    set_shift(moved, rest, bone.pin, bone.parent < 0 ? origin : joints[bone.parent], batch.count,
              joint);
    write_part(batch, joint, node.part);
  }
}

}  // namespace

BatchKernel target_batch_kernel() { return pose_batch; }

#endif

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail {

HWY_EXPORT(target_batch_kernel);

BatchKernel batch_kernel() { return HWY_DYNAMIC_DISPATCH(target_batch_kernel)(); }

}  // namespace anima::detail
#endif
