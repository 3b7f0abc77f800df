#include "motion/lanes/lanes.hpp"

#include <limits>

namespace anima::detail::motion {
namespace {

/// The first sixteen bytes of a curve's numbers, or of whatever it holds instead, tell most apart.
std::uint32_t hash_of_curve(const EaseData& data) {
  std::uint64_t words[2] = {};
  if (data.kind == EaseKind::borrowed_stops) return hash_of(data.borrowed);
  if (data.kind == EaseKind::function) {
    std::memcpy(words, data.wrapped.function, sizeof words);
  } else {
    std::memcpy(words, data.numbers, sizeof words);
  }
  return hash_of((words[0] * 31 + words[1]) * 127 + family_of(data));
}

}  // namespace

Id Lanes::find(const Ease& ease) {
  curve_table_.reserve(curves_.used() + 1);
  const std::uint32_t hash = hash_of_curve(data_of(ease));
  Id& id = curve_table_.find(hash, [&](Id known) { return curves_[known].ease == ease; }).id;
  if (id == no_id) {
    id = curves_.add();
    curves_[id].hash = hash;
    curves_[id].ease = ease;
    curves_[id].last_block.fill(no_id);
  }
  if (family_of(data_of(ease)) < recent_.size()) recent_[family_of(data_of(ease))] = id;
  return id;
}

void Lanes::forget(Id curve) {
  const std::size_t family = family_of(data_of(ease(curve)));
  if (family < recent_.size() && recent_[family] == curve) recent_[family] = no_id;
  for (Id& last : curves_[curve].last_block) {
    while (tuned_for_crowds && last != no_id) remove_last_block(last);
  }
  curve_table_.erase(curves_[curve].hash, curve);
  curves_.remove(curve);
}

bool Lanes::reverses(Id curve) const {
  std::optional<bool>& known = curves_[curve].reverses;
  if (!known) known = ease(curve).reverses();
  return *known;
}

void Lanes::make_idle(LaneBlock& block, std::size_t i) {
  block.start[i] = 0;
  block.span[i] = -std::numeric_limits<float>::infinity();
  block.half_from[i] = block.half_way[i] = 0;
  block.target[i] = &sink_;
}

Id Lanes::add_block(Id curve, std::size_t scale, std::size_t run) {
  const Id id = blocks_.add();
  LaneBlock& block = blocks_[id];
  block.earlier = curves_[curve].last_block[run];
  block.run = static_cast<std::uint8_t>(run);
  block.curve = curve;
  block.place = static_cast<Id>(blocks_.used() - 1);
  block.scale = static_cast<std::uint8_t>(scale);
  block.ease = &curves_[curve].ease;
  for (std::size_t i = 0; i < block_lanes; ++i) make_idle(block, i);
  in_use_.reserve(blocks_.capacity());
  in_use_[block.place] = &block;
  ++disorder_;
  return id;
}

Id Lanes::add(Id curve, Ticks span, const void* target, Id owner, bool may_grow) {
  std::size_t scale = 0;
  while (span >= longest(scale)) ++scale;
  const std::size_t region = reinterpret_cast<std::uintptr_t>(target) >> region_bits;
  const std::size_t run = scale > 0 ? regions + scale - 1 : crowded() ? region % regions : 0;
  Id& last = curves_[curve].last_block[run];
  if (tuned_for_crowds && last != no_id && blocks_[last].hole_count > 0) {
    LaneBlock& keeper = blocks_[last];
    --keeper.hole_count;
    return std::exchange(keeper.first_hole, std::exchange(owner_of(keeper.first_hole), owner));
  }
  if (last == no_id || blocks_[last].count == block_lanes) {
    if (!may_grow && blocks_.used() == blocks_.capacity()) return no_id;
    last = add_block(curve, scale, run);
  }
  LaneBlock& block = blocks_[last];
  block.owner[block.count] = owner;
  return static_cast<Id>(last * block_lanes + block.count++);
}

void Lanes::launch(Id lane, float* target, float from, float to, Instant start, Instant end) {
  LaneBlock& block = block_of(lane);
  const std::size_t i = lane % block_lanes;
  const int shift = unit_bits[block.scale];
  block.start[i] = static_cast<std::uint32_t>(start >> shift);
  const std::uint32_t span = static_cast<std::uint32_t>(end >> shift) - block.start[i];
  block.span[i] = static_cast<float>(static_cast<std::int32_t>(span));
  block.half_from[i] = from / 2;
  block.half_way[i] = to / 2 - from / 2;
  block.target[i] = target;
}

void Lanes::remove_last_block(Id& last) {
  const LaneBlock& block = blocks_[last];
  if (block.earlier != no_id) {
    blocks_[block.earlier].hole_count = block.hole_count;
    blocks_[block.earlier].first_hole = block.first_hole;
  }
  LaneBlock* const back = in_use_[blocks_.used() - 1];
  back->place = block.place;
  in_use_[block.place] = back;
  blocks_.remove(std::exchange(last, block.earlier));
}

void Lanes::make_hole(Id lane, LaneBlock& last) {
  make_idle(block_of(lane), lane % block_lanes);
  owner_of(lane) = std::exchange(last.first_hole, lane);
  ++last.hole_count;
}

/// False if it is not a hole.
bool Lanes::unmake_hole(Id lane, LaneBlock& last) {
  if (last.hole_count == 0 || block_of(lane).target[lane % block_lanes] != &sink_) return false;
  for (Id* link = &last.first_hole; *link != no_id; link = &owner_of(*link)) {
    if (*link != lane) continue;
    *link = owner_of(lane);
    --last.hole_count;
    return true;
  }
  return false;
}

Id Lanes::remove(Id lane) {
  LaneBlock& block = block_of(lane);
  Id& last_id = curves_[block.curve].last_block[block.run];
  LaneBlock& last = blocks_[last_id];
  if (crowded() && last.hole_count < most_holes) {
    make_hole(lane, last);
    return no_id;
  }
  const std::size_t i = lane % block_lanes;
  const std::size_t j = --last.count;
  const auto end = static_cast<Id>(last_id * block_lanes + j);
  Id moved = no_id;
  if (tuned_for_crowds && unmake_hole(end, last)) {
    make_hole(lane, last);
  } else if (end != lane) {
    block.start[i] = last.start[j];
    block.span[i] = last.span[j];
    block.half_from[i] = last.half_from[j];
    block.half_way[i] = last.half_way[j];
    block.target[i] = last.target[j];
    moved = block.owner[i] = last.owner[j];
  }
  make_idle(last, j);
  if (last.count == 0) remove_last_block(last_id);
  return moved;
}

/// With each run's blocks together, the processor can guess which curve comes next.
void Lanes::regroup() {
  auto place = static_cast<Id>(blocks_.used());
  for (std::size_t run = 0; run < runs_a_curve; ++run) {
    for (Id curve = 0; curve < curves_.end(); ++curve) {
      for (Id id = curves_[curve].last_block[run]; id != no_id; id = blocks_[id].earlier) {
        blocks_[id].place = --place;
        in_use_[place] = &blocks_[id];
      }
    }
  }
  disorder_ = 0;
}

std::size_t Lanes::run(Instant start, Ticks step, Id* ending) {
  if (tuned_for_crowds && disorder_ > blocks_.used() / 4 + curves_.end()) regroup();
  LaneClocks now{};
  for (std::size_t scale = 0; scale < now.size(); ++scale) {
    // Every lane of a scale has ended by the time that its longest has.
    const Instant end = after(start, std::min(step, longest(scale)));
    now[scale] = static_cast<std::uint32_t>(end >> unit_bits[scale]);
  }
  return kernel_({in_use_.data(), blocks_.used()}, now, ending);
}

void Lanes::reserve_curves(std::size_t count) {
  curves_.reserve(count);
  curve_table_.reserve(count + 1);
}

void Lanes::reserve_lanes(std::size_t count, std::size_t runs) {
  if (count / block_lanes + runs >= many_blocks) runs *= regions * (1 + most_holes / block_lanes);
  blocks_.reserve(count / block_lanes + std::min(count, runs));
  in_use_.reserve(blocks_.capacity());
}

std::size_t Lanes::memory() const {
  return curves_.memory() + curve_table_.memory() + blocks_.memory() + in_use_.memory();
}

}  // namespace anima::detail::motion
