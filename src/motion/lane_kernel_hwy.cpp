// The kernel of lane_kernel.cpp, a vector of lanes at a time.

#include "motion/lane_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/lane_kernel_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "ease/ease-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

LaneKernel target_lane_kernel() { return plain_lane_kernel; }

#else
namespace {

constexpr hn::CappedTag<float, block_lanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr std::size_t width = hn::MaxLanes(floats);

constexpr std::size_t blocks_ahead = 6;
constexpr std::size_t targets_ahead = 2;

HWY_INLINE void fetch_block(const LaneBlock& block) {
  for (std::size_t offset = 0; offset < offsetof(LaneBlock, owner); offset += 64) {
    prefetch(reinterpret_cast<const std::byte*>(&block) + offset);
  }
}

/// Fills `values`, and returns a bit for each lane that has nearly ended.
HWY_INLINE std::uint32_t evaluate(const LaneBlock& block, std::uint32_t now, float* values) {
  std::uint32_t ending = 0;
  for (std::size_t i = 0; i < block_lanes; i += width) {
    const auto elapsed = hn::Sub(hn::Set(words, now), hn::LoadU(words, block.start + i));
    const auto t = hn::Div(hn::ConvertTo(floats, hn::BitCast(ints, elapsed)),
                           hn::LoadU(floats, block.span + i));
    const auto value =
        hn::MulAdd(hn::LoadU(floats, block.distance + i), ease_lanes(floats, *block.ease, t),
                   hn::LoadU(floats, block.from + i));
    hn::Store(value, floats, values + i);
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(floats, hn::Ge(t, hn::Set(floats, nearly_ended)), bits);
    ending |= static_cast<std::uint32_t>(bits[0] | bits[1] << 8) << i;
  }
  return ending;
}

std::size_t lane_kernel(std::span<LaneBlock* const> blocks, const LaneClocks& now, Id* ending) {
  std::size_t ended = 0;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    // The stores are what takes the time, so their memory is sent for well ahead.
    if (b + blocks_ahead < blocks.size()) {
      fetch_block(*blocks[b + blocks_ahead]);
      for (const float* target : blocks[b + targets_ahead]->target) prefetch(target);
    }
    const LaneBlock* block = blocks[b];
    HWY_ALIGN float values[block_lanes];
    std::uint32_t bits = evaluate(*block, now[block->scale], values);
    for (std::size_t i = 0; i < block_lanes; ++i) *block->target[i] = values[i];
    for (; bits != 0; bits &= bits - 1) {
      ending[ended++] = block->owner[hwy::Num0BitsBelowLS1Bit_Nonzero32(bits)];
    }
  }
  return ended;
}

}  // namespace

LaneKernel target_lane_kernel() { return lane_kernel; }

#endif

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail {

HWY_EXPORT(target_lane_kernel);

LaneKernel best_lane_kernel() { return HWY_DYNAMIC_DISPATCH(target_lane_kernel)(); }

}  // namespace anima::detail
#endif
