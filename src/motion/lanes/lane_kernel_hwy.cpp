// The kernel of lane_kernel.cpp, a vector of lanes at a time.

#include "motion/lanes/lane_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/lanes/lane_kernel_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "ease/ease-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::motion::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

LaneKernel target_lane_kernel() { return plain_lane_kernel; }

#else
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using detail::HWY_NAMESPACE::ease_lanes;

constexpr hn::CappedTag<float, block_lanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr std::size_t width = hn::MaxLanes(floats);

/// How far ahead the targets of a block are sent for. The block itself is, twice as far.
constexpr std::ptrdiff_t blocks_ahead = 10;
/// The targets of fewer blocks than this stay in the cache.
constexpr std::size_t crowd_blocks = 256;

/// Where the kernel has got to.
struct Sweep {
  LaneBlock* const* next;
  LaneBlock* const* end;
  /// Nothing is sent for from this block on.
  LaneBlock* const* fetch_end;
  const LaneClocks& now;
  Id* ending;
};

HWY_INLINE void fetch(LaneBlock* const* next) {
  for (std::size_t offset = 0; offset < sizeof(LaneBlock); offset += 64) {
    prefetch(reinterpret_cast<const std::byte*>(next[2 * blocks_ahead]) + offset);
  }
  for (const float* target : next[blocks_ahead]->target) prefetch(target);
}

HWY_INLINE void scatter(hn::Vec<decltype(floats)> values, float* const* targets) {
  HWY_ALIGN float each[width];
  hn::Store(values, floats, each);
  for (std::size_t i = 0; i < width; ++i) *targets[i] = each[i];
}

/// Sweeps the blocks that come next, for as long as they have the same curve.
HWY_INLINE void sweep_curve(Sweep& sweep, EaseKind kind, EaseMode mode) {
  LaneBlock* const* next = sweep.next;
  Id* ending = sweep.ending;
  const Id curve = (*next)->curve;
  const Ease& ease = *(*next)->ease;
  do {
    if (next < sweep.fetch_end) fetch(next);
    const LaneBlock& block = **next;
    const auto now = hn::Set(words, sweep.now[block.scale]);
    HWY_UNROLL(2)
    for (std::size_t i = 0; i < block_lanes; i += width) {
      const auto elapsed = hn::BitCast(ints, hn::Sub(now, hn::LoadU(words, block.start + i)));
      const auto t = hn::Div(hn::ConvertTo(floats, elapsed), hn::LoadU(floats, block.span + i));
      const auto eased = ease_lanes(floats, ease, kind, mode, t);
      const auto half = hn::MulAdd(hn::LoadU(floats, block.half_way + i), eased,
                                   hn::LoadU(floats, block.half_from + i));
      scatter(hn::Add(half, half), block.target + i);
      std::uint8_t bytes[8] = {};
      hn::StoreMaskBits(floats, hn::Ge(t, hn::Set(floats, 1.f)), bytes);
      for (std::uint32_t bits = bytes[0] | bytes[1] << 8; bits != 0; bits &= bits - 1) {
        *ending++ = block.owner[i + hwy::Num0BitsBelowLS1Bit_Nonzero32(bits)];
      }
    }
  } while (++next != sweep.end && (*next)->curve == curve);
  sweep.next = next;
  sweep.ending = ending;
}

/// Penner's curves each have a loop of their own. The rest share the last one.
constexpr std::size_t own_loops = family_of({.kind = EaseKind::poly, .numbers = {}});

template <std::size_t loop>
void sweep_with(Sweep& sweep) {
  if constexpr (loop < own_loops) {
    sweep_curve(sweep, static_cast<EaseKind>(loop / ease_modes),
                static_cast<EaseMode>(loop % ease_modes));
  } else {
    const EaseData& data = data_of(*(*sweep.next)->ease);
    sweep_curve(sweep, data.kind, data.mode);
  }
}

template <std::size_t... loop>
constexpr auto list_loops(std::index_sequence<loop...>) {
  return std::array{sweep_with<loop>...};
}

std::size_t lane_kernel(std::span<LaneBlock* const> blocks, const LaneClocks& now, Id* ending) {
  static constexpr auto loops = list_loops(std::make_index_sequence<own_loops + 1>{});
  const std::size_t fetching = blocks.size() < crowd_blocks ? 0 : blocks.size() - 2 * blocks_ahead;
  Sweep sweep{blocks.data(), blocks.data() + blocks.size(), blocks.data() + fetching, now, ending};
  while (sweep.next != sweep.end) {
    loops[std::min(family_of(data_of(*(*sweep.next)->ease)), own_loops)](sweep);
  }
  return static_cast<std::size_t>(sweep.ending - ending);
}

}  // namespace

LaneKernel target_lane_kernel() { return lane_kernel; }

#endif

}  // namespace anima::detail::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail::motion {

HWY_EXPORT(target_lane_kernel);

LaneKernel best_lane_kernel() { return HWY_DYNAMIC_DISPATCH(target_lane_kernel)(); }

}  // namespace anima::detail::motion
#endif
