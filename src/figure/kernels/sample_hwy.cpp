// The twin of pose/sample.cpp, with one read of a track in each lane. A run of reads goes through
// four stages, each a short loop whose turns the processor can overlap: find each read's two keys,
// load them into lanes, ease, and write the values to their slots.

#include <iterator>

#include "figure/kernels/figure_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "figure/kernels/sample_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "figure/kernels/pose_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {

#ifndef ANIMA_POSES_IN_LANES

bool sample_reads(const ClipData& /*clip*/, const ReadList& /*list*/, Time /*time*/,
                  const LocalPose& /*out*/) {
  return false;
}

#else
namespace posing {
namespace {

constexpr std::size_t longest_run = 96;

/// One vector of reads.
struct Block {
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE Block() {}

  Floats progress, start, rise;
  /// As `EaseHandles` has them.
  Floats x1, y1, x2, y2;
  /// While a Bézier curve is solved: its x as a·s³ + b·s² + c·s, the x that is wanted, and s.
  Floats a, b, c, x, s;
};

/// How many of a row's keys lie at or before `t`.
HWY_INLINE std::uint32_t count_passed(const KeyRow& row, Floats t) {
  std::size_t passed = 0;
  for (const float* pairs = row.pairs; pairs != std::end(row.pairs); pairs += 2 * lanes) {
    // A count needs the times in no order, so one half's can go between the other's.
    const Floats times = hn::OddEven(hn::DupEven(hn::Load(d, pairs + lanes)), hn::Load(d, pairs));
    passed += hn::CountTrue(d, times <= t);
  }
  return static_cast<std::uint32_t>(passed);
}

/// The same for a track of any length.
HWY_INLINE std::uint32_t count_passed(const KeyRow* rows, std::uint32_t key_count, float t) {
  std::uint32_t row = 0;
  for (std::uint32_t left = padded(key_count) / widest_vector; left > 1; left -= left / 2) {
    row += rows[row + left / 2].pairs[0] <= t ? left / 2 : 0;
  }
  return row * widest_vector + count_passed(rows[row], all(t));
}

/// For each read, the number in `tables` of the first of the two keys that its time lies between,
/// or is nearest to. `count` is a whole number of vectors.
HWY_INLINE void find_keys(const KeyTables& tables, const ReadList& list, std::size_t first,
                          std::size_t count, const float* times, std::int32_t* keys) {
  const KeyRow* const rows = tables.rows.data();
  const std::int32_t* const first_keys = list.first_keys.data() + first;
  const std::int32_t* const key_counts = list.key_counts.data() + first;
  const auto rows_of = [&](std::size_t i) {
    // A track begins a row, so there is no need to divide.
    return reinterpret_cast<const KeyRow*>(reinterpret_cast<const float*>(rows) +
                                           2 * std::ptrdiff_t{first_keys[i]});
  };
  if (tables.rows.size() == tables.places.size()) {
    for (std::size_t i = 0; i < count; i += lanes) {
      for (std::size_t k = i; k < i + lanes; ++k) {
        keys[k] = count_passed(*rows_of(k), all(times[k]));
      }
    }
  } else {
    for (std::size_t i = 0; i < count; ++i)
      keys[i] = count_passed(rows_of(i), key_counts[i], times[i]);
  }
  const Ints one = hn::Set(di, 1);
  for (std::size_t i = 0; i < count; i += lanes) {
    const Ints passed =
        hn::Min(hn::Max(hn::Load(di, keys + i), one), hn::LoadU(di, key_counts + i) - one);
    hn::Store(hn::LoadU(di, first_keys + i) + passed - one, di, keys + i);
  }
}

/// The four floats at each lane's address.
template <class D, class AddressOf>
HWY_INLINE Transposed load_fours(D tag, const AddressOf& address_of) {
  const auto row = [&](std::size_t lane) HWY_ATTR {
    const hn::CappedTag<float, 4> four;
    if constexpr (hn::MaxLanes(D{}) == 4) {
      return hn::LoadU(tag, address_of(lane));
    } else {
      return hn::Combine(tag, hn::LoadU(four, address_of(lane + 4)),
                         hn::LoadU(four, address_of(lane)));
    }
  };
  return {row(0), row(1), row(2), row(3)};
}

HWY_INLINE void load_block(const KeyTables& tables, const std::int32_t* keys, Floats t,
                           Block& block) {
  const auto* pairs = reinterpret_cast<const float*>(tables.rows.data());
  const std::uint32_t* eases = tables.key_eases.data() + 1;
  const EaseHandles* table = tables.handles.data();
  const Transposed ends =
      load_fours(d, [&](std::size_t lane) { return pairs + 2 * std::ptrdiff_t{keys[lane]}; });
  const Transposed handles =
      load_fours(d, [&](std::size_t lane) { return &table[eases[keys[lane]]].x1; });
  block.progress = between((t - ends.row[0]) / (ends.row[2] - ends.row[0]), 0, 1);
  block.start = ends.row[1];
  block.rise = ends.row[3] - ends.row[1];
  block.x1 = handles.row[0];
  block.y1 = handles.row[1];
  block.x2 = handles.row[2];
  block.y2 = handles.row[3];
}

// A Bézier ease is measured from its nearer end, where a float is at its finest.

HWY_INLINE Floats nearer(const Block& block, Floats early, Floats late) {
  return hn::IfThenElse(block.progress > all(0.5f), all(1) - late, early);
}

HWY_INLINE void begin_beziers(Block& block) {
  const auto other = block.x1 < hn::Zero(d);
  const Floats first = hn::IfThenElse(other, all(1.f / 3), nearer(block, block.x1, block.x2));
  const Floats second = hn::IfThenElse(other, all(2.f / 3), nearer(block, block.x2, block.x1));
  block.c = all(3) * first;
  block.b = hn::MulAdd(all(3), second - first, hn::Neg(block.c));
  block.a = all(1) - block.b - block.c;
  block.s = block.x = nearer(block, block.progress, block.progress);
}

/// Moves s to the root of the parabola that touches the curve there, and gives the step. That is
/// exact for a curve that starts level, where Newton's method crawls.
HWY_INLINE Floats refine(Block& block) {
  const Floats s = block.s;
  const Floats inner = hn::MulAdd(block.a, s, block.b);
  const Floats middle = hn::MulAdd(inner, s, block.c);
  const Floats miss = hn::NegMulAdd(middle, s, block.x);
  const Floats outer = hn::MulAdd(block.a, s, inner);
  const Floats slope = hn::MulAdd(outer, s, middle);
  const Floats bend = hn::MulAdd(block.a, s, outer);
  const Floats quarter = slope * slope * all(0.25f);
  const Floats root = hn::Sqrt(hn::Max(hn::MulAdd(miss, bend, quarter), quarter * all(0.25f)));
  const Floats step = miss / hn::Max(hn::MulAdd(slope, all(0.5f), root), all(1e-20f));
  block.s = between(s + step, 0, 1);
  return step;
}

/// The error after a step is in step with its cube, so one that is under a hundredth of s leaves
/// about a millionth.
HWY_INLINE bool has_settled(const Block& block, Floats step) {
  return hn::AllTrue(d, hn::Abs(step) <= hn::MulAdd(block.s, all(0.01f), all(1e-7f)));
}

HWY_INLINE Floats bezier_value(const Block& block) {
  const Floats y =
      cubic_lanes(d, nearer(block, block.y1, block.y2), nearer(block, block.y2, block.y1), block.s);
  return nearer(block, y, y);
}

/// The lanes whose ease is no Bézier. A clip has few of those, so each runs in every lane and is
/// kept where it applies.
HWY_NOINLINE Floats ease_others(std::span<const Ease> eases, const Block& block, Floats eased) {
  HWY_ALIGN float numbers[lanes];
  hn::Store(block.y1, d, numbers);
  auto left = block.x1 < hn::Zero(d);
  do {
    const float number = numbers[hn::FindFirstTrue(d, left)];
    const auto these = hn::And(left, block.y1 == all(number));
    const Ease& curve = eases[static_cast<std::uint32_t>(number)];
    eased = hn::IfThenElse(these, ease_lanes(d, curve, block.progress), eased);
    left = hn::AndNot(these, left);
  } while (!hn::AllFalse(d, left));
  return eased;
}

HWY_INLINE void ease_blocks(const ClipData& clip, std::span<Block> blocks, float* values) {
  const bool beziers = clip.tables.has_beziers;
  if (beziers) {
    for (Block& block : blocks) begin_beziers(block);
    for (int round = 0; round < 2; ++round) {
      for (Block& block : blocks) refine(block);
    }
    for (Block& block : blocks) {
      for (int round = 0; round < 40 && !has_settled(block, refine(block));) ++round;
    }
  }
  for (const Block& block : blocks) {
    Floats eased = beziers ? bezier_value(block) : hn::Zero(d);
    if (!hn::AllTrue(d, block.x1 >= hn::Zero(d))) eased = ease_others(clip.eases, block, eased);
    hn::Store(hn::MulAdd(block.rise, eased, block.start), d, values);
    values += lanes;
  }
}

/// Whole ticks are exact in a double, so a lane is on the same side of a jump as the plain twin.
HWY_INLINE void find_times(const ClipData& clip, Time time, const double* lateness,
                           std::size_t count, float* times) {
  const auto now = static_cast<double>(time.ticks());
  const double lap = clip.loop ? static_cast<double>(clip.duration.ticks()) : 0;
  if (lateness == nullptr) {
    for (std::size_t i = 0; i < longest_run; i += lanes)
      hn::Store(all(key_time(now)), d, times + i);
    return;
  }
  for (std::size_t i = 0; i < count; i += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const double ticks = now - lateness[i + lane];
      times[i + lane] = key_time(ticks + (ticks < 0 ? lap : 0));
    }
  }
}

void sample_run(const ClipData& clip, const ReadList& list, std::size_t first, Time time,
                const LocalPose& out) {
  const std::size_t count = std::min(longest_run, list.slots.size() - first);
  const std::size_t block_count = (count + lanes - 1) / lanes;
  HWY_ALIGN float times[longest_run];
  find_times(clip, time, list.lateness.empty() ? nullptr : &list.lateness[first], count, times);

  HWY_ALIGN std::int32_t keys[longest_run];
  find_keys(clip.tables, list, first, block_count * lanes, times, keys);

  Block blocks[longest_run / lanes];
  for (std::size_t k = 0; k < block_count; ++k) {
    load_block(clip.tables, keys + k * lanes, hn::Load(d, times + k * lanes), blocks[k]);
  }

  HWY_ALIGN float values[longest_run];
  ease_blocks(clip, {blocks, block_count}, values);

  const std::uint32_t* const slots = list.slots.data() + first;
  const std::size_t setters = std::clamp(list.setters, first, first + count) - first;
  float* const pose = out.values;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < setters; ++i) pose[slots[i]] = values[i];
  for (std::size_t i = setters; i < count; ++i) {
    float& sum = pose[slots[i]];
    const auto channel = static_cast<Channel>(slots[i] / out.stride);
    sum = multiplies(channel) ? sum * values[i] : sum + values[i];
  }
}

}  // namespace
}  // namespace posing

bool sample_reads(const ClipData& clip, const ReadList& list, Time time, const LocalPose& out) {
  for (std::size_t first = 0; first < list.slots.size(); first += posing::longest_run) {
    posing::sample_run(clip, list, first, time, out);
  }
  return true;
}

#endif

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail {

HWY_EXPORT(sample_reads);

bool sample_in_lanes(const ClipData& clip, const Binding& binding, Time time,
                     const LocalPose& out) {
  return !binding.list.slots.empty() &&
         HWY_DYNAMIC_DISPATCH(sample_reads)(clip, binding.list, time, out);
}

}  // namespace anima::detail
#endif
