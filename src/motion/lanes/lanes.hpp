#pragma once

// Gives out the kernel's lanes, and holds one copy of each curve in use. A lane keeps its number
// and its place until it is removed. Blocks that count in the same unit and have the same curve
// form a group; all of Penner's curves count as one.

#include <optional>

#include "motion/lanes/lane_kernel.hpp"
#include "motion/storage/id_table.hpp"
#include "motion/storage/ticks.hpp"

namespace anima::detail::motion {

/// Numbers the curves by kind and then by mode.
constexpr std::size_t family_of(const EaseData& data) {
  return static_cast<std::size_t>(data.kind) * 3 + static_cast<std::size_t>(data.mode);
}

class Lanes {
 public:
  Lanes() {
    recent_.fill(no_id);
    penner_open_.fill(no_id);
  }

  struct Share {
    Id id;
    CurveCode code;
  };

  /// Each `share` of a curve is given back by one `unshare`.
  Share share(const Ease& ease) {
    // Curves of one family differ in one number at most, and the last one used is usually the one.
    const EaseData& data = data_of(ease);
    Id id = family_of(data) < recent_.size() ? recent_[family_of(data)] : no_id;
    if (id == no_id || data_of(curves_[id].ease).numbers[0] != data.numbers[0]) id = find(ease);
    Curve& curve = curves_[id];
    ++curve.shares;
    return {id, curve.code};
  }
  void unshare(Id curve) {
    if (--curves_[curve].shares == 0) forget(curve);
  }
  [[nodiscard]] const Ease& ease(Id curve) const { return curves_[curve].ease; }
  [[nodiscard]] bool reverses(Id curve) const;

  /// Whether a lane can count a tween of this length exactly.
  [[nodiscard]] static bool suits(Ticks span) {
    return span >= shortest && span < longest(unit_bits.size() - 1);
  }

  /// An idle lane with no owner yet, for a `span` that suits; `no_id` if that takes memory and it
  /// may not grow.
  Id add(Id curve, Ticks span, bool may_grow);
  void remove(Id lane);
  [[nodiscard]] Id owner(Id lane) const { return owners_[lane]; }
  void set_owner(Id lane, Id owner) { owners_[lane] = owner; }

  [[nodiscard]] LaneBlock& block_of(Id lane) const { return blocks_[lane / block_lanes]; }
  /// Whether a tween is of the block's group, and so can take over one of its lanes.
  [[nodiscard]] static bool belongs_in(const LaneBlock& block, Share curve, Ticks span) {
    return block.curve == (curve.code.pieces != 0 ? no_id : curve.id) &&
           block.scale == scale_for(span);
  }

  void set_target(Id lane, float* target) {
    targets_[lane] = target;
    if constexpr (tuned_for_crowds) measure_spacing(block_of(lane));
  }

  /// The lane writes no more, but still ends.
  void mute(Id lane) { set_target(lane, &sink_); }

  /// A hint that the lane will soon be launched anew.
  void prefetch_lane(Id lane) const {
    const LaneBlock& block = block_of(lane);
    prefetch(&block.scale);
    prefetch(block.row_of(lane).start);
    prefetch(block.row_of(lane).half_from);
    prefetch(&owners_[lane]);
  }

  /// Runs the kernel for a clock that has moved by `step` from `start`. Lists in `ending` the
  /// owners of the lanes that may have ended, and returns how many there are.
  std::size_t run(Instant start, Ticks step, Id* ending);

  void reserve_curves(std::size_t count);
  /// Enough for `count` lanes, if they are spread over no more than `groups` groups.
  void reserve_lanes(std::size_t count, std::size_t groups);
  [[nodiscard]] std::size_t curve_count() const { return curves_.used(); }
  [[nodiscard]] std::size_t memory() const;

 private:
  /// For each unit, the first block that has a free lane.
  using OpenBlocks = std::array<Id, unit_bits.size()>;

  struct Curve {
    Id shares = 0;
    std::uint32_t hash = 0;
    OpenBlocks open{no_id, no_id, no_id};
    /// If it is in the table, its lanes lie in the blocks that Penner's curves share.
    CurveCode code;
    /// Worked out when it is first asked for.
    std::optional<bool> reverses;
    Ease ease;
  };

  /// Where a block stands in the lists, which the kernel has no need of.
  struct Listing {
    /// Its neighbours among the blocks of its group that have a free lane.
    Id next_open;
    Id previous_open;
    /// Its place among the blocks in use.
    Id place;
  };

  /// A lane's span, with one step of the same length on top, must fit a signed 32-bit number.
  static constexpr Ticks longest(std::size_t scale) {
    return ((Ticks{1} << 30) - 4) << unit_bits[scale];
  }
  /// A shorter tween would be too few units long to be exact.
  static constexpr Ticks shortest = Ticks{1} << 21;
  static constexpr std::uint8_t scale_for(Ticks span) {
    return span < longest(0) ? 0 : span < longest(1) ? 1 : 2;
  }

  [[nodiscard]] Listing& listing_of(const LaneBlock& block) const {
    return listings_[block.first_lane / block_lanes];
  }
  void measure_spacing(LaneBlock& block) const;
  Id find(const Ease& ease);
  void forget(Id curve);
  Id& first_open(Id curve, std::size_t scale);
  void list_open(const LaneBlock& block);
  void unlist_open(const LaneBlock& block);
  void add_block(Id curve, std::uint8_t scale);
  void make_idle(LaneBlock& block, std::size_t lane);

  Pool<Curve, 2> curves_;
  IdTable curve_table_;
  /// By family, the curve that was last looked up.
  std::array<Id, family_of({.kind = EaseKind::settle, .numbers = {}})> recent_{};
  Pool<LaneBlock, tuned_for_crowds ? 2 : 1> blocks_;
  Row<Listing> listings_;
  Row<LaneBlock*> in_use_;
  Row<float*> targets_;
  /// By lane: a plain play, or a claim with its `claim_bit`. The kernel has no need of them.
  Row<Id> owners_;
  OpenBlocks penner_open_{};
  LaneKernel kernel_ = best_lane_kernel();
  float sink_ = 0;
  bool backward_ = false;
};

}  // namespace anima::detail::motion
