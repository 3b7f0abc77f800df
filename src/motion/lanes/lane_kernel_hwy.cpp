// The kernel of lane_kernel.cpp, a vector of lanes at a time. A block goes through five stages:
//
//  1. `read_clocks` finds how far along each lane is.
//  2. `find_pieces` finds which piece of its curve that is on.
//  3. `sum_cubics` fetches those pieces and evaluates them.
//  4. `find_values` takes the roots of the `circ` curves, and mixes each lane's ends.
//  5. `write_targets` stores the values.
//
// Each turn of the loop has a different block in each stage, so that the processor never waits for
// its own results, and the stores drain while it computes. Zen 2 pays about a cycle for each load,
// store or prefetch here, so the stages hand on what they can in registers.

#include <bit>
#include <cstring>
#include <utility>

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
constexpr hn::Repartition<std::uint64_t, decltype(floats)> pairs;
constexpr std::size_t width = hn::MaxLanes(floats);
constexpr std::size_t block_vectors = block_lanes / width;
using Floats = hn::Vec<decltype(floats)>;

/// Four blocks' endings fill one word, so that a block with none costs no branch.
constexpr std::size_t word_blocks = 4;
/// How far ahead a block's targets are prefetched. Measured on Zen 3: from 3 to 12 blocks, and
/// either level of cache, are alike; none takes twice as long.
constexpr std::size_t blocks_ahead = 4;
/// Fewer blocks than this stay in the cache with their targets, and prefetching costs them an
/// eighth.
constexpr std::size_t crowd_blocks = 256;
constexpr std::size_t line_bytes = 64;

/// What a stage leaves for the next to read lane by lane.
struct alignas(64) Scratch {
  /// Each lane's piece, as a byte of the table in the low 16 bits.
  std::uint32_t piece[block_lanes];
  /// Two floats in each.
  std::uint64_t values[block_lanes / 2];
};

/// What a stage leaves for the next to read as vectors.
struct Carried {
  HWY_INLINE Carried() {
    for (std::size_t v = 0; v < block_vectors; ++v) {
      progress[v] = along[v] = cubic[v] = hn::Zero(floats);
    }
  }

  /// It passes 1 when the lane has ended.
  Floats progress[block_vectors];
  /// How far along its piece each lane is.
  Floats along[block_vectors];
  Floats cubic[block_vectors];
};

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }

HWY_INLINE Floats widen(const std::uint8_t* from) {
  return hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(bytes, from)));
}

HWY_INLINE Floats progress_of(const LaneBlock& block, const LaneClocks& now, std::size_t i) {
  const auto elapsed = hn::Sub(hn::Set(words, now[block.scale]),
                               hn::LoadU(words, block.row_of(i).start + i % row_lanes));
  return hn::Div(hn::ConvertTo(floats, hn::BitCast(ints, elapsed)),
                 hn::LoadU(floats, block.row_of(i).span + i % row_lanes));
}

HWY_INLINE void read_clocks(const LaneBlock& block, const LaneClocks& now, Carried& carried) {
  for (std::size_t i = 0; i < block_lanes; i += width) {
    carried.progress[i / width] = progress_of(block, now, i);
  }
}

/// Returns a bit for each lane that has ended.
HWY_INLINE std::uint32_t find_pieces(const LaneBlock& block, Carried& carried, Scratch& scratch) {
  std::uint32_t ended = 0;
  for (std::size_t i = 0; i < block_lanes; i += width) {
    const Floats t = carried.progress[i / width];
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(floats, hn::Ge(t, all(1)), bits);
    ended |= std::uint32_t{bits[0]} << i;

    const Floats along =
        hn::Mul(hn::Min(hn::Max(t, all(0)), all(1)), widen(block.curve_pieces + i));
    const Floats passed = hn::Sub(hn::Ceil(along), all(1));
    // A whole number that is added to 2^23 lies in the low bits of the float.
    constexpr float size = sizeof(CurvePiece);
    const Floats offset = hn::MulAdd(passed, all(size), all(0x1p23f + size));
    const auto place = hn::PromoteTo(words, hn::LoadU(bytes, block.curve_place + i));
    static_assert(code_unit * sizeof(CurvePiece) == 1 << 7);
    hn::Store(hn::Add(hn::BitCast(words, offset), hn::ShiftLeft<7>(place)), words,
              scratch.piece + i);
    carried.along[i / width] = hn::Sub(along, passed);
  }
  return ended;
}

/// The pieces at `offsets[0]`, `offsets[4]` and so on, one in each group of four lanes.
template <class D>
HWY_INLINE hn::Vec<D> load_pieces(D d, const std::byte* table, const std::uint32_t* offsets) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::Load(d, reinterpret_cast<const float*>(table + (*offsets & 0xffff)));
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pieces(half, table, offsets + hn::MaxLanes(half)),
                       load_pieces(half, table, offsets));
  }
}

/// The pieces are loaded whole and transposed, which beats a gather.
HWY_INLINE Floats sum_cubics(const std::byte* table, const std::uint32_t* pieces, Floats u) {
  const auto row = [&](int r) HWY_ATTR { return load_pieces(floats, table, pieces + r); };
  const Floats rows[] = {row(0), row(1), row(2), row(3)};
  const auto low = [&](int r) HWY_ATTR {
    return hn::BitCast(pairs, hn::InterleaveLower(floats, rows[r], rows[r + 1]));
  };
  const auto high = [&](int r) HWY_ATTR {
    return hn::BitCast(pairs, hn::InterleaveUpper(floats, rows[r], rows[r + 1]));
  };
  Floats value = hn::BitCast(floats, hn::InterleaveUpper(pairs, high(0), high(2)));
  value = hn::MulAdd(value, u, hn::BitCast(floats, hn::InterleaveLower(pairs, high(0), high(2))));
  value = hn::MulAdd(value, u, hn::BitCast(floats, hn::InterleaveUpper(pairs, low(0), low(2))));
  return hn::MulAdd(value, u, hn::BitCast(floats, hn::InterleaveLower(pairs, low(0), low(2))));
}

HWY_INLINE void store_values(const LaneBlock& block, Floats eased, Scratch& scratch,
                             std::size_t i) {
  const auto half = hn::MulAdd(hn::LoadU(floats, block.row_of(i).half_way + i % row_lanes), eased,
                               hn::LoadU(floats, block.row_of(i).half_from + i % row_lanes));
  hn::Store(hn::BitCast(pairs, hn::Add(half, half)), pairs, scratch.values + i / 2);
}

HWY_NOINLINE void find_values_of_one_curve(const LaneBlock& block, const LaneClocks& now,
                                           Scratch& scratch) {
  for (std::size_t i = 0; i < block_lanes; i += width) {
    const Floats t = progress_of(block, now, i);
    store_values(block, detail::HWY_NAMESPACE::ease_lanes(floats, *block.ease, t), scratch, i);
  }
}

HWY_INLINE void find_values(const LaneBlock& block, const LaneClocks& now, const Carried& carried,
                            Scratch& scratch) {
  if (HWY_UNLIKELY(block.ease != nullptr)) return find_values_of_one_curve(block, now, scratch);
  for (std::size_t i = 0; i < block_lanes; i += width) {
    const Floats value = carried.cubic[i / width];
    const Floats place = widen(block.curve_place + i);
    const Floats root = hn::CopySignToAbs(hn::Sqrt(hn::Abs(value)), value);
    const Floats eased = hn::IfThenElse(hn::Lt(place, all(rooted_places)),
                                        hn::MulAdd(place, all(0.5f), root), value);
    store_values(block, eased, scratch, i);
  }
}

HWY_INLINE void write_targets(const BlockOrder& blocks, std::size_t b, const Scratch& scratch) {
  // As integers, since a processor stores more of those in a cycle. Unless they are volatile, GCC
  // reads all of them first, and then has to spill them.
  const volatile std::uint64_t* const values = scratch.values;
  std::uint64_t pair = 0;
  const auto write = [&](std::size_t lane, void* target) {
    static_assert(std::endian::native == std::endian::little);
    pair = lane % 2 == 0 ? values[lane / 2] : pair >> 32;
    const auto value = static_cast<std::uint32_t>(pair);
    std::memcpy(target, &value, sizeof value);
  };
  const LaneBlock& block = blocks[b];
  if (const std::ptrdiff_t spacing = block.spacing; HWY_LIKELY(spacing != 0)) {
    auto* const first = reinterpret_cast<std::byte*>(block.first_target);
    for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{block_lanes}; ++i) write(i, first + i * spacing);
  } else {
    float* const* const targets = blocks.targets + block.first_lane;
    for (std::size_t i = 0; i < block_lanes; ++i) write(i, targets[i]);
  }
}

/// A block is fetched in two steps, or in three if it lists its targets, since each step says what
/// the next one needs. The blocks ahead are taken to be like the nearest.
HWY_INLINE void prefetch_ahead_of(const BlockOrder& blocks, std::size_t next) {
  const LaneBlock& block = blocks[next + 2 * blocks_ahead];
  detail::prefetch<Cache::second>(&block);
  for (const LaneRow& row : block.rows) {
    detail::prefetch<Cache::second>(row.start);
    detail::prefetch<Cache::second>(row.half_from);
  }
  const auto fetch_targets = [](const auto& target) {
    // Where no line of the cache is skipped, the processor fetches the rest by itself. With fewer
    // than these four it falls behind on main memory.
    constexpr std::uintptr_t close = row_lanes * line_bytes;
    const auto address = [&](std::ptrdiff_t lane) {
      return reinterpret_cast<std::uintptr_t>(target(lane));
    };
    if (HWY_LIKELY(address(row_lanes) - address(0) + close <= 2 * close)) {
      for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{block_lanes}; i += 4)
        detail::prefetch<Cache::second>(target(i));
    } else {
      for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{block_lanes}; ++i) prefetch(target(i));
    }
  };
  const LaneBlock& soon = blocks[next + blocks_ahead];
  if (const std::ptrdiff_t spacing = soon.spacing; HWY_LIKELY(spacing != 0)) {
    const auto* const first = reinterpret_cast<const std::byte*>(soon.first_target);
    return fetch_targets([=](std::ptrdiff_t lane) { return first + lane * spacing; });
  }
  float* const* const targets = blocks.targets + soon.first_lane;
  fetch_targets([=](std::ptrdiff_t lane) { return targets[lane]; });
  prefetch(&blocks[next + 3 * blocks_ahead]);
  prefetch(blocks.targets + block.first_lane);
  prefetch(blocks.targets + block.first_lane + row_lanes);
}

/// Lists the lanes that have a bit in `endings`, counted from the block at `first`.
HWY_INLINE Id* list_endings(std::uint64_t endings, const BlockOrder& blocks, std::size_t first,
                            Id* list) {
  for (; endings != 0; endings &= endings - 1) {
    const std::size_t lane = hwy::Num0BitsBelowLS1Bit_Nonzero64(endings);
    *list++ = blocks[first + lane / block_lanes].first_lane + lane % block_lanes;
  }
  return list;
}

/// What the turns of the loop hand on.
struct Pipeline {
  /// Does the stages for block `b` and the four before it. The last stage is first, so that each
  /// reads what it was left before that is written again. A number that has wrapped round is
  /// of a block before the first. Amid a crowd, none has to be checked.
  template <bool amid_crowd>
  HWY_INLINE void turn(const BlockOrder& blocks, std::size_t b, Scratch& scratch) {
    const auto has = [&](std::size_t block) { return amid_crowd || block < blocks.count; };
    if (amid_crowd) prefetch_ahead_of(blocks, b);
    if (has(b - 4)) write_targets(blocks, b - 4, scratch);
    if (has(b - 3)) find_values(blocks[b - 3], now, carried, scratch);
    if (has(b - 2)) {
      for (std::size_t i = 0; i < block_lanes; i += width) {
        carried.cubic[i / width] = sum_cubics(table, scratch.piece + i, carried.along[i / width]);
      }
    }
    if (has(b - 1)) {
      const std::size_t place = (b - 1) % word_blocks;
      endings |= std::uint64_t{find_pieces(blocks[b - 1], carried, scratch)} << place * block_lanes;
      if (place == word_blocks - 1 || !has(b)) {
        list = list_endings(std::exchange(endings, 0), blocks, b - 1 - place, list);
      }
    }
    if (has(b)) read_clocks(blocks[b], now, carried);
  }

  /// The turns from `b` to `end`. With its step a constant, a block takes one load to find.
  template <int step>
  HWY_INLINE void run_amid_crowd(BlockOrder blocks, std::size_t b, std::size_t end,
                                 Scratch& scratch) {
    blocks.step = step;
    for (; b < end; ++b) turn<true>(blocks, b, scratch);
  }

  const std::byte* table;
  const LaneClocks& now;
  Id* list;
  std::uint64_t endings = 0;
  Carried carried{};
};

HWY_FLATTEN std::size_t lane_kernel(BlockOrder blocks, const LaneClocks& now, Id* ending) {
  Scratch scratch;
  Pipeline pipeline{reinterpret_cast<const std::byte*>(curve_pieces()), now, ending};
  for (std::size_t b = 0; b < blocks.count + 4; ++b) {
    if (b == 4 && blocks.count >= crowd_blocks) {
      const std::size_t end = blocks.count - 3 * blocks_ahead;
      if (blocks.step > 0) {
        pipeline.run_amid_crowd<1>(blocks, b, end, scratch);
      } else {
        pipeline.run_amid_crowd<-1>(blocks, b, end, scratch);
      }
      b = end;
    }
    pipeline.turn<false>(blocks, b, scratch);
  }
  return static_cast<std::size_t>(pipeline.list - ending);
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
