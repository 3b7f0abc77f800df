// The twins of pose/sample.cpp and pose/blend.cpp for batch_hwy.cpp. A column holds one number for
// every player of a batch.

#if defined(ANIMA_BATCH_SAMPLER_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_BATCH_SAMPLER_INL_HPP
#undef ANIMA_BATCH_SAMPLER_INL_HPP
#else
#define ANIMA_BATCH_SAMPLER_INL_HPP
#endif

#include <hwy/highway.h>

#include <bit>
#include <utility>

#include "figure/kernels/batch.hpp"
#include "figure/kernels/pose_lanes-inl.hpp"

#ifdef ANIMA_POSES_IN_LANES
HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE::posing {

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

HWY_INLINE Floats load(const Column& column, std::size_t i) { return hn::Load(d, column.at + i); }
HWY_INLINE void store(Floats v, Column& column, std::size_t i) { hn::Store(v, d, column.at + i); }

/// For each player, the stretch between the two keys that its time lies between.
struct Segments {
  HWY_INLINE void set(std::size_t i, Floats t, Floats from_time, Floats length, Floats from_value,
                      Floats change) {
    store((t - from_time) / length, progress, i);
    store(from_value, start, i);
    store(change, rise, i);
  }

  /// 0 at the first key and 1 at the second; beyond them before and after the track.
  Column progress;
  Column start;
  Column rise;
  ColumnOf<std::int32_t> ease;
};

HWY_INLINE bool has_one_ease(std::uint32_t bits) { return bits != 0 && (bits & (bits - 1)) == 0; }

/// A short track's segments stand in registers: each lane counts the keys that it has passed, and
/// picks its segment by that number.
HWY_INLINE void look_up_keys(const Curve& curve, const Column& times, std::size_t count,
                             Segments& out) {
  const KeyTable& table = *curve.table;
  const bool mixed = !has_one_ease(curve.ease_bits);
  Floats edges[lanes];
  for (std::size_t k = 1; k < lanes; ++k) edges[k] = all(table.start_times[k]);
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats t = load(times, i);
    Ints passed = hn::Zero(di);
    for (std::size_t k = 1; k < lanes; ++k) {
      passed = passed - hn::VecFromMask(di, hn::RebindMask(di, t >= edges[k]));
    }
    const auto picks = hn::IndicesFromVec(d, passed);
    const auto pick = [&](const float* row) {
      return hn::TableLookupLanes(hn::LoadU(d, row), picks);
    };
    out.set(i, t, pick(table.start_times), pick(table.lengths), pick(table.starts),
            pick(table.rises));
    if (mixed) hn::Store(hn::ConvertTo(di, pick(table.eases)), di, out.ease.at + i);
  }
}

/// A longer one: every lane meets every key, and keeps the last that it has passed.
HWY_NOINLINE inline void scan_keys(std::span<const KeyDef> keys, const Column& times,
                                   std::size_t count, Segments& out) {
  const auto ease_of = [](const KeyDef& key) { return static_cast<std::int32_t>(key.ease); };
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats t = load(times, i);
    Floats from_time = all(keys[0].time);
    Floats from_value = all(keys[0].value);
    Floats to_time = all(keys[1].time);
    Floats to_value = all(keys[1].value);
    Ints ease = hn::Set(di, ease_of(keys[1]));
    for (std::size_t k = 2; k < keys.size(); ++k) {
      const auto passed = t >= all(keys[k - 1].time);
      from_time = hn::IfThenElse(passed, to_time, from_time);
      from_value = hn::IfThenElse(passed, to_value, from_value);
      to_time = hn::IfThenElse(passed, all(keys[k].time), to_time);
      to_value = hn::IfThenElse(passed, all(keys[k].value), to_value);
      ease = hn::IfThenElse(hn::RebindMask(di, passed), hn::Set(di, ease_of(keys[k])), ease);
    }
    out.set(i, t, from_time, to_time - from_time, from_value, to_value - from_value);
    hn::Store(ease, di, out.ease.at + i);
  }
}

/// A very long one: a binary search in every lane.
HWY_NOINLINE inline void search_keys(std::span<const KeyDef> keys, const Column& times,
                                     std::size_t count, Segments& out) {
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
    const auto key = [&](const float& first) { return hn::GatherIndex(d, &first, from); };
    const Floats from_time = key(keys[0].time);
    const Floats from_value = key(keys[0].value);
    out.set(i, t, from_time, key(keys[1].time) - from_time, from_value,
            key(keys[1].value) - from_value);
    hn::Store(hn::GatherIndex(di, eases, from), di, out.ease.at + i);
  }
}

/// Eases each player's progress in place. A track has few curves, so each runs in every lane and is
/// kept where it applies.
HWY_NOINLINE inline void apply_eases(std::uint32_t bits, std::span<const Ease> curves,
                                     std::size_t count, Segments& segments) {
  Column& progress = segments.progress;
  if (bits == 0) {
    for (std::size_t i = 0; i < count; ++i) {
      progress.at[i] = curves[segments.ease.at[i]](progress.at[i]);
    }
  }
  const bool mixed = !has_one_ease(bits);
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

/// What is added to one node's rest pose, or multiplies it, for every player.
class ChannelColumns {
 public:
  void set_neutral() {
    for (std::size_t c = 0; c < channel_count; ++c) {
      channels_[c] = multiplies(static_cast<Channel>(c)) ? &ones : &zeros;
    }
  }

  [[nodiscard]] const Column& operator[](Channel channel) const {
    return *channels_[static_cast<std::size_t>(channel)];
  }
  [[nodiscard]] bool moves(Channel channel) const {
    return &(*this)[channel] == &moved_[static_cast<std::size_t>(channel)];
  }

  /// The column to write the channel's next value in. It may be the one that holds the present.
  [[nodiscard]] Column& move(Channel channel) {
    const auto c = static_cast<std::size_t>(channel);
    channels_[c] = &moved_[c];
    return moved_[c];
  }

  /// Mixes `from` in, so that each player keeps its weight of what was here.
  HWY_INLINE void fade_in(const ChannelColumns& from, const Batch& batch) {
    for (std::size_t c = 0; c < channel_count; ++c) {
      const auto channel = static_cast<Channel>(c);
      if (!moves(channel) && !from.moves(channel)) continue;
      const Column& before = from[channel];
      const Column& after = (*this)[channel];
      Column& mixed = move(channel);
      for (std::size_t i = 0; i < batch.count; i += lanes) {
        store(hn::MulAdd(load(after, i) - load(before, i), hn::LoadU(d, &batch.weights[i]),
                         load(before, i)),
              mixed, i);
      }
    }
  }

 private:
  std::array<Column, channel_count> moved_;
  std::array<const Column*, channel_count> channels_{};
};

/// One clip of a batch.
class Sampler {
 public:
  /// `clip` may be null, for the rest pose.
  Sampler(const Batch& batch, const ClipData* clip, const double* ticks)
      : tracks_(batch.key.figure->matcher(clip)),
        ticks_(ticks),
        count_((batch.count + lanes - 1) / lanes * lanes),
        reduced_(batch.key.reduced) {
    if (clip != nullptr) set_times({});
  }

  void sample(const PoseNode& node, ChannelColumns& out) {
    out.set_neutral();
    tracks_.for_each_track(node.part, node.delay,
                           [&](const Track& track, Time late) { add(track, late, out); });
  }

 private:
  /// Whole ticks are exact in a double, so a lane is on the same side of a jump as the plain twin.
  void set_times(Time late) {
    const ClipData& clip = *tracks_.clip();
    late_ = late;
    const auto back = static_cast<double>(clip.wrap(late).ticks());
    const double lap = clip.loop ? static_cast<double>(clip.duration.ticks()) : 0;
    for (std::size_t i = 0; i < count_; i += lanes) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const double ticks = ticks_[i + lane] - back;
        times_.at[i + lane] = key_time(ticks + (ticks < 0 ? lap : 0));
      }
    }
  }

  /// Each stage is a short loop of its own, so that the processor overlaps the batch's vectors.
  HWY_INLINE void find_eased_segments(const Curve& curve, std::size_t count) {
    // Up to this many keys, meeting every one costs less than the gathers of a binary search.
    constexpr std::size_t longest_scan = 24;
    if (curve.keys.size() == 1) {
      segments_ = {zeros, filled(curve.keys[0].value), zeros, {}};
      return;
    }
    if (curve.table != nullptr && curve.keys.size() <= lanes + 1) {
      look_up_keys(curve, times_, count, segments_);
    } else if (curve.keys.size() <= longest_scan) {
      scan_keys(curve.keys, times_, count, segments_);
    } else {
      search_keys(curve.keys, times_, count, segments_);
    }
    if (curve.table == nullptr || !curve.table->default_ease) {
      return apply_eases(curve.ease_bits, tracks_.clip()->eases, count, segments_);
    }
    // The usual curve, with no branch: in_out_quad is 1/2 + 2c(1 - |c|), c from the middle.
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats c = between(load(segments_.progress, i) - all(0.5f), -0.5f, 0.5f);
      store(hn::MulAdd(c, hn::NegMulAdd(hn::Abs(c), all(2), all(2)), all(0.5f)), segments_.progress,
            i);
    }
  }

  void add(const Track& track, Time late, ChannelColumns& out) {
    const Curve& curve = track.curve(reduced_);
    if (curve.keys.empty()) return;
    const std::size_t count = count_;
    if (late != late_) set_times(late);
    find_eased_segments(curve, count);
    const bool product = multiplies(track.channel);
    const Column& before = out[track.channel];
    Column& after = out.move(track.channel);
    for (std::size_t i = 0; i < count; i += lanes) {
      const Floats value = hn::MulAdd(load(segments_.rise, i), load(segments_.progress, i),
                                      load(segments_.start, i));
      store(product ? load(before, i) * value : load(before, i) + value, after, i);
    }
  }

  Column times_;
  Segments segments_;
  Matcher tracks_;
  const double* ticks_;
  /// The players, and the spare lanes of their last vector.
  std::size_t count_;
  bool reduced_;
  Time late_;
};

}  // namespace anima::detail::HWY_NAMESPACE::posing
HWY_AFTER_NAMESPACE();
#endif

#endif
