#include "motion/lanes/lanes.hpp"

#include <bit>
#include <limits>

namespace anima::detail::motion {
namespace {

constexpr std::uint16_t all_lanes = (1U << block_lanes) - 1;

/// Of all of a curve's numbers, or of whatever it holds instead.
std::uint32_t hash_of_curve(const EaseData& data) {
  if (data.kind == EaseKind::borrowed_stops) return hash_of(data.borrowed);
  const bool wrapped = data.kind == EaseKind::function;
  std::array<std::uint32_t, sizeof data.wrapped.function / 4> words{};
  std::memcpy(words.data(),
              wrapped ? static_cast<const void*>(data.wrapped.function) : data.numbers,
              sizeof words);
  auto hash = static_cast<std::uint32_t>(family_of(data));
  for (const std::uint32_t word : words) hash = hash_of(std::uint64_t{hash} << 32 | word);
  return hash;
}

}  // namespace

Id Lanes::find(const Ease& ease) {
  curve_table_.reserve(curves_.used() + 1);
  const EaseData& data = data_of(ease);
  const std::size_t family = family_of(data);
  const std::uint32_t hash = hash_of_curve(data);
  Id& id = curve_table_.find(hash, [&](Id known) { return curves_[known].ease == ease; }).id;
  if (id == no_id) {
    id = curves_.add();
    Curve& curve = curves_[id];
    curve.hash = hash;
    curve.ease = ease;
    if constexpr (tuned_for_crowds) curve.code = curve_code(ease);
  }
  if (family < recent_.size()) recent_[family] = id;
  return id;
}

void Lanes::forget(Id curve) {
  const std::size_t family = family_of(data_of(ease(curve)));
  if (family < recent_.size() && recent_[family] == curve) recent_[family] = no_id;
  curve_table_.erase(curves_[curve].hash, curve);
  curves_.remove(curve);
}

bool Lanes::reverses(Id curve) const {
  std::optional<bool>& known = curves_[curve].reverses;
  if (!known) known = ease(curve).reverses();
  return *known;
}

/// `curve` is `no_id` for the blocks that Penner's curves share.
Id& Lanes::first_open(Id curve, std::size_t scale) {
  return (tuned_for_crowds && curve == no_id ? penner_open_ : curves_[curve].open)[scale];
}

void Lanes::list_open(const LaneBlock& block) {
  const Id id = block.first_lane / block_lanes;
  const Id next = std::exchange(first_open(block.curve, block.scale), id);
  listings_[id].previous_open = no_id;
  listings_[id].next_open = next;
  if (next != no_id) listings_[next].previous_open = id;
}

void Lanes::unlist_open(const LaneBlock& block) {
  const Id next = listing_of(block).next_open;
  const Id previous = listing_of(block).previous_open;
  if (next != no_id) listings_[next].previous_open = previous;
  (previous != no_id ? listings_[previous].next_open : first_open(block.curve, block.scale)) = next;
}

void Lanes::measure_spacing(LaneBlock& block) const {
  const auto address = [&](std::size_t lane) {
    return reinterpret_cast<std::uintptr_t>(targets_[block.first_lane + lane]);
  };
  block.spacing = 0;
  const auto spacing = static_cast<std::int32_t>(address(1) - address(0));
  // From the last, which is idle until the block is full.
  for (std::size_t lane = block_lanes - 1; lane > 0; --lane) {
    if (address(lane) - address(lane - 1) != static_cast<std::uintptr_t>(spacing)) return;
  }
  block.spacing = spacing;
  block.first_target = targets_[block.first_lane];
}

void Lanes::make_idle(LaneBlock& block, std::size_t lane) {
  LaneRow& row = block.row_of(lane);
  const std::size_t i = lane % row_lanes;
  row.start[i] = 0;
  row.span[i] = -std::numeric_limits<float>::infinity();
  row.half_from[i] = row.half_way[i] = 0;
  targets_[block.first_lane + lane % block_lanes] = &sink_;
  block.spacing = 0;
}

void Lanes::add_block(Id curve, std::uint8_t scale) {
  reserve_lanes((blocks_.used() + 1) * block_lanes, 0);
  const Id id = blocks_.add();
  LaneBlock& block = blocks_[id];
  block.first_lane = id * block_lanes;
  listings_[id].place = static_cast<Id>(blocks_.used() - 1);
  block.ease = curve != no_id ? &curves_[curve].ease : nullptr;
  block.curve = curve;
  block.scale = scale;
  for (std::size_t i = 0; i < block_lanes; ++i) make_idle(block, i);
  in_use_[listings_[id].place] = &block;
  list_open(block);
}

Id Lanes::add(Id curve, Ticks span, bool may_grow) {
  const Id group = tuned_for_crowds && curves_[curve].code.pieces != 0 ? no_id : curve;
  const Id& open = first_open(group, scale_for(span));
  if (open == no_id) {
    if (!may_grow && blocks_.used() == blocks_.capacity()) return no_id;
    add_block(group, scale_for(span));
  }
  LaneBlock& block = blocks_[open];
  const int i = std::countr_one(block.used);
  block.used |= 1U << i;
  if (block.used == all_lanes) unlist_open(block);
  block.set_curve(i, curves_[curve].code);
  return block.first_lane + i;
}

void Lanes::remove(Id lane) {
  LaneBlock& block = block_of(lane);
  make_idle(block, lane);
  if (block.used == all_lanes) list_open(block);
  block.used &= ~(1U << lane % block_lanes);
  if (block.used != 0) return;
  unlist_open(block);
  LaneBlock* const last = in_use_[blocks_.used() - 1];
  const Id place = listing_of(block).place;
  listing_of(*last).place = place;
  in_use_[place] = last;
  blocks_.remove(lane / block_lanes);
}

std::size_t Lanes::run(Instant start, Ticks step, Id* ending) {
  LaneClocks now{};
  for (std::size_t scale = 0; scale < now.size(); ++scale) {
    // Every lane of a scale has ended by the time that its longest has.
    const Instant end = after(start, std::min(step, longest(scale)));
    now[scale] = static_cast<std::uint32_t>(end >> unit_bits[scale]);
  }
  // Each run starts where the last one ended, with what the caches still hold.
  BlockOrder order{in_use_.data(), 1, blocks_.used(), targets_.data()};
  backward_ = tuned_for_crowds && !backward_ && order.count > 0;
  if (backward_) order = {&in_use_[order.count - 1], -1, order.count, order.targets};
  const std::size_t count = kernel_(order, now, ending);
  for (std::size_t i = 0; i < count; ++i) ending[i] = owners_[ending[i]];
  return count;
}

void Lanes::reserve_curves(std::size_t count) {
  curves_.reserve(count);
  curve_table_.reserve(count + 1);
}

void Lanes::reserve_lanes(std::size_t count, std::size_t groups) {
  blocks_.reserve(count / block_lanes + std::min(count, groups));
  listings_.reserve(blocks_.capacity());
  in_use_.reserve(blocks_.capacity());
  targets_.reserve(blocks_.capacity() * block_lanes);
  owners_.reserve(blocks_.capacity() * block_lanes);
}

std::size_t Lanes::memory() const {
  return curves_.memory() + curve_table_.memory() + blocks_.memory() + listings_.memory() +
         in_use_.memory() + targets_.memory() + owners_.memory();
}

}  // namespace anima::detail::motion
