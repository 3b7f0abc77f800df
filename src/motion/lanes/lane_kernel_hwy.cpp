// The kernel of lane_kernel.cpp, a vector of lanes at a time. A batch of blocks goes through three
// short loops, since one long one would have the processor waiting on its own results:
//
//  1. `read_clocks` finds how far along each lane is, and so which piece of its curve it is on.
//  2. `find_values` fetches those pieces and works out the values.
//  3. `write_targets` stores them.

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

constexpr hn::CappedTag<float, row_lanes> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr hn::Rebind<std::uint8_t, decltype(floats)> bytes;
constexpr std::size_t width = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

/// Four blocks' endings fill one word, so that a block with none costs no branch.
constexpr std::size_t batch_blocks = 4;
/// How far ahead a block's targets are prefetched; the block itself is, twice as far. Measured on
/// Zen 3: from 4 to 12 blocks, and either level of cache, are alike; none takes twice as long.
constexpr std::size_t blocks_ahead = 8;
/// Fewer blocks than this stay in the cache with their targets, and prefetching costs them an
/// eighth.
constexpr std::size_t crowd_blocks = 256;

/// What the loops hand on for one block.
struct alignas(64) Scratch {
  /// Each lane's piece, in bytes from the start of the table.
  std::uint32_t piece[block_lanes];
  /// How far along its piece each lane is, and later its value.
  float numbers[block_lanes];
  float place[block_lanes];
};

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }

/// It passes 1 when the lane has ended.
HWY_INLINE Floats progress_of(const LaneBlock& block, const LaneClocks& now, std::size_t i) {
  const auto elapsed = hn::Sub(hn::Set(words, now[block.scale]),
                               hn::LoadU(words, block.row_of(i).start + i % row_lanes));
  return hn::Div(hn::ConvertTo(floats, hn::BitCast(ints, elapsed)),
                 hn::LoadU(floats, block.row_of(i).span + i % row_lanes));
}

/// Returns a bit for each lane that has ended.
HWY_INLINE std::uint32_t read_clocks(const LaneBlock& block, const LaneClocks& now,
                                     Scratch& scratch) {
  const auto widen = [](const std::uint8_t* from) HWY_ATTR {
    return hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(bytes, from)));
  };
  std::uint32_t ended = 0;
  for (std::size_t i = 0; i < block_lanes; i += width) {
    const Floats t = progress_of(block, now, i);
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(floats, hn::Ge(t, all(1)), bits);
    ended |= std::uint32_t{bits[0]} << i;

    const Floats along =
        hn::Mul(hn::Min(hn::Max(t, all(0)), all(1)), widen(block.curve_pieces + i));
    const Floats passed = hn::Sub(hn::Ceil(along), all(1));
    const Floats place = widen(block.curve_place + i);
    // A whole number that is added to 2^23 lies in the low bits of the float.
    constexpr float size = sizeof(CurvePiece);
    const Floats offset =
        hn::MulAdd(hn::MulAdd(place, all(code_unit), passed), all(size), all(0x1p23f + size));
    hn::Store(hn::And(hn::BitCast(words, offset), hn::Set(words, 0xffff)), words,
              scratch.piece + i);
    hn::Store(hn::Sub(along, passed), floats, scratch.numbers + i);
    hn::Store(place, floats, scratch.place + i);
  }
  return ended;
}

/// The pieces at `offsets[0]`, `offsets[4]` and so on, one in each group of four lanes.
template <class D>
HWY_INLINE hn::Vec<D> load_pieces(D d, const std::byte* table, const std::uint32_t* offsets) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::Load(d, reinterpret_cast<const float*>(table + *offsets));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pieces(half, table, offsets + hn::MaxLanes(half)),
                       load_pieces(half, table, offsets));
  }
}

/// The twin of `tabulated_ease`. The pieces are loaded whole and transposed, which beats a gather.
HWY_INLINE Floats tabulated_lanes(const std::byte* table, const Scratch& scratch, std::size_t i) {
  constexpr hn::Repartition<std::uint64_t, decltype(floats)> pairs;
  const auto row = [&](int r)
                       HWY_ATTR { return load_pieces(floats, table, scratch.piece + i + r); };
  const Floats rows[] = {row(0), row(1), row(2), row(3)};
  const auto low = [&](int r) HWY_ATTR {
    return hn::BitCast(pairs, hn::InterleaveLower(floats, rows[r], rows[r + 1]));
  };
  const auto high = [&](int r) HWY_ATTR {
    return hn::BitCast(pairs, hn::InterleaveUpper(floats, rows[r], rows[r + 1]));
  };
  const Floats u = hn::Load(floats, scratch.numbers + i);
  Floats value = hn::BitCast(floats, hn::InterleaveUpper(pairs, high(0), high(2)));
  value = hn::MulAdd(value, u, hn::BitCast(floats, hn::InterleaveLower(pairs, high(0), high(2))));
  value = hn::MulAdd(value, u, hn::BitCast(floats, hn::InterleaveUpper(pairs, low(0), low(2))));
  value = hn::MulAdd(value, u, hn::BitCast(floats, hn::InterleaveLower(pairs, low(0), low(2))));

  const Floats place = hn::Load(floats, scratch.place + i);
  const Floats root = hn::CopySignToAbs(hn::Sqrt(hn::Abs(value)), value);
  return hn::IfThenElse(hn::Lt(place, all(rooted_places)), hn::MulAdd(place, all(0.5f), root),
                        value);
}

HWY_INLINE void store_values(const LaneBlock& block, Floats eased, Scratch& scratch,
                             std::size_t i) {
  const auto half = hn::MulAdd(hn::LoadU(floats, block.row_of(i).half_way + i % row_lanes), eased,
                               hn::LoadU(floats, block.row_of(i).half_from + i % row_lanes));
  hn::Store(hn::Add(half, half), floats, scratch.numbers + i);
}

HWY_NOINLINE void find_values_of_one_curve(const LaneBlock& block, const LaneClocks& now,
                                           Scratch& scratch) {
  for (std::size_t i = 0; i < block_lanes; i += width) {
    const Floats t = progress_of(block, now, i);
    store_values(block, detail::HWY_NAMESPACE::ease_lanes(floats, *block.ease, t), scratch, i);
  }
}

HWY_INLINE void find_values(const LaneBlock& block, const LaneClocks& now, const std::byte* table,
                            Scratch& scratch) {
  if (block.ease != nullptr) return find_values_of_one_curve(block, now, scratch);
  for (std::size_t i = 0; i < block_lanes; i += width) {
    store_values(block, tabulated_lanes(table, scratch, i), scratch, i);
  }
}

HWY_INLINE void write_targets(const LaneBlock& block, const Scratch& scratch) {
  for (std::size_t i = 0; i < block_lanes; ++i) {
    // As an integer, since a processor stores more of those in a cycle.
    std::memcpy(block.row_of(i).target[i % row_lanes], scratch.numbers + i, sizeof(float));
  }
}

HWY_INLINE void prefetch_block(const LaneBlock& block) {
  for (std::size_t offset = 0; offset < sizeof block; offset += 64) {
    prefetch(reinterpret_cast<const std::byte*>(&block) + offset);
  }
}

HWY_INLINE void prefetch_targets(const LaneRow& row) {
  for (const float* target : row.target) prefetch(target);
}

HWY_FLATTEN std::size_t lane_kernel(std::span<LaneBlock* const> blocks, const LaneClocks& now,
                                    Id* ending) {
  const auto* table = reinterpret_cast<const std::byte*>(curve_pieces());
  const std::size_t prefetch_end =
      blocks.size() < crowd_blocks ? 0 : blocks.size() - 2 * blocks_ahead - batch_blocks;
  std::size_t ended = 0;
  for (std::size_t first = 0; first < blocks.size(); first += batch_blocks) {
    const std::size_t count = std::min(batch_blocks, blocks.size() - first);
    const bool prefetching = first < prefetch_end;
    LaneBlock* const* batch = blocks.data() + first;
    Scratch scratch[batch_blocks];
    std::uint64_t endings = 0;
    // The prefetches are spread over the loops, so that memory is never idle.
    for (std::size_t b = 0; b < count; ++b) {
      if (prefetching) prefetch_targets(batch[b + blocks_ahead]->rows[0]);
      endings |= std::uint64_t{read_clocks(*batch[b], now, scratch[b])} << b * block_lanes;
    }
    for (std::size_t b = 0; b < count; ++b) {
      if (prefetching) prefetch_targets(batch[b + blocks_ahead]->rows[1]);
      find_values(*batch[b], now, table, scratch[b]);
    }
    for (std::size_t b = 0; b < count; ++b) {
      if (prefetching) prefetch_block(*batch[b + 2 * blocks_ahead]);
      write_targets(*batch[b], scratch[b]);
    }
    for (; endings != 0; endings &= endings - 1) {
      const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero64(endings);
      ending[ended++] = batch[lane / block_lanes]->first_lane + lane % block_lanes;
    }
  }
  return ended;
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
