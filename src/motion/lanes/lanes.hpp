#pragma once

// Keeps the kernel's blocks dense: a curve has a few runs of blocks, each full but for its
// last. In a crowd a run may keep a few holes for the lanes to come, since filling one from the
// run's end costs a miss of the cache. It also holds one copy of each curve in use.

#include <optional>

#include "motion/lanes/lane_kernel.hpp"
#include "motion/storage/id_table.hpp"
#include "motion/storage/ticks.hpp"

namespace anima::detail::motion {

class Lanes {
 public:
  Lanes() { recent_.fill(no_id); }

  /// Each `share` of a curve is given back by one `unshare`.
  Id share(const Ease& ease) {
    // A family's curves differ in one number at most, and the last one used is usually the one.
    const EaseData& data = data_of(ease);
    Id id = data.kind <= EaseKind::poly ? recent_[family_of(data)] : no_id;
    if (id == no_id || data_of(curves_[id].ease).numbers[0] != data.numbers[0]) id = find(ease);
    ++curves_[id].shares;
    return id;
  }
  void unshare(Id curve) {
    if (--curves_[curve].shares == 0) forget(curve);
  }
  [[nodiscard]] const Ease& ease(Id curve) const { return curves_[curve].ease; }
  [[nodiscard]] bool reverses(Id curve) const;

  [[nodiscard]] static bool suits(Ticks span) {
    return span >= shortest && span < longest(unit_bits.size() - 1);
  }

  /// An idle lane for a `span` that suits; `no_id` if that takes memory and it may not grow.
  Id add(Id curve, Ticks span, const void* target, Id owner, bool may_grow);

  /// It is at `from` at `start`, and at `to` at `end`, whichever of them comes first.
  void launch(Id lane, float* target, float from, float to, Instant start, Instant end);

  /// The lane writes no more, but still ends.
  void mute(Id lane) { block_of(lane).target[lane % block_lanes] = &sink_; }

  /// A hint that the lane will soon be removed.
  void expect(Id lane) const {
    const LaneBlock& block = block_of(lane);
    const std::size_t i = lane % block_lanes;
    prefetch(&block);
    prefetch(block.start + i);
    prefetch(block.span + i);
    prefetch(block.half_from + i);
    prefetch(block.half_way + i);
    prefetch(static_cast<const void*>(block.target + i));
    prefetch(block.owner + i);
  }

  /// Another lane may take its number. Returns that lane's owner, or `no_id`.
  Id remove(Id lane);

  /// See `LaneKernel`. The clock has moved by `step` from `start`.
  std::size_t run(Instant start, Ticks step, Id* ending);

  void reserve_curves(std::size_t count);
  /// Enough for `count` lanes, if they are spread over no more than `runs` curves.
  void reserve_lanes(std::size_t count, std::size_t runs);
  [[nodiscard]] std::size_t curve_count() const { return curves_.used(); }
  [[nodiscard]] std::size_t memory() const;

 private:
  /// A curve has a run for each scale. With many lanes the finest is split by where their targets
  /// lie, and regions are swept one by one, which keeps the pages in use few enough for the TLB.
  static constexpr std::size_t regions = 8;
  static constexpr int region_bits = 20;
  static constexpr std::size_t many_blocks = 1024;
  static constexpr std::size_t most_holes = 2 * block_lanes;
  static constexpr std::size_t runs_a_curve = regions + unit_bits.size() - 1;

  struct Curve {
    Id shares = 0;
    std::uint32_t hash = 0;
    std::array<Id, runs_a_curve> last_block{};
    /// Worked out when it is first asked for.
    std::optional<bool> reverses;
    Ease ease;
  };

  /// A lane's span, with one step of the same length on top, must fit a signed 32-bit number.
  static constexpr Ticks longest(std::size_t scale) {
    return ((Ticks{1} << 30) - 4) << unit_bits[scale];
  }
  /// Anything shorter would be too few units long to be exact.
  static constexpr Ticks shortest = Ticks{1} << 21;

  [[nodiscard]] LaneBlock& block_of(Id lane) const { return blocks_[lane / block_lanes]; }
  [[nodiscard]] Id& owner_of(Id lane) const { return block_of(lane).owner[lane % block_lanes]; }
  [[nodiscard]] bool crowded() const { return tuned_for_crowds && blocks_.used() >= many_blocks; }
  Id find(const Ease& ease);
  void forget(Id curve);
  Id add_block(Id curve, std::size_t scale, std::size_t run);
  void remove_last_block(Id& last);
  void make_hole(Id lane, LaneBlock& last);
  bool unmake_hole(Id lane, LaneBlock& last);
  void regroup();
  void make_idle(LaneBlock& block, std::size_t i);

  Pool<Curve, 2> curves_;
  IdTable curve_table_;
  std::array<Id, family_of({.kind = EaseKind::settle, .numbers = {}})> recent_{};
  Pool<LaneBlock, 1> blocks_;
  Row<LaneBlock*> in_use_;
  /// Blocks added since `in_use_` was last put in order of curve.
  std::size_t disorder_ = 0;
  LaneKernel kernel_ = best_lane_kernel();
  float sink_ = 0;
};

}  // namespace anima::detail::motion
