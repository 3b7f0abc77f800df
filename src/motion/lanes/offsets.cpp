#include "motion/lanes/offsets.hpp"

#include <cmath>

namespace anima::detail::motion {

/// What the game has done to the number since `apply` counts as a move, as `x += speed` is, and the
/// base moves as far. Only the same value a second time, as from `scale = 1` on every frame, is
/// surely an assignment. Whole numbers meet by chance too often for that.
void Offsets::lift(Number& number) {
  const NumberType& type = *number.type;
  const double now = type.read(number.target);
  if (now == number.shown) {
    std::memcpy(number.target, number.base.data(), type.size);
    return;
  }
  const bool assigned = std::exchange(number.found, now) == now && !type.is_whole && !number.snap;
  if (assigned || !std::isfinite(now)) return;
  type.write(type.read(number.base.data()) + (now - number.shown), number.target);
}

void Offsets::apply(Number& number) {
  const NumberType& type = *number.type;
  if (!std::isfinite(type.read(number.target))) type.write(0, number.target);
  std::memcpy(number.base.data(), number.target, type.size);
  const double value = type.read(number.target) + number.sum;
  type.write(number.snap ? std::floor(value + 0.5) : value, number.target);
  number.shown = type.read(number.target);
}

IdTable::Entry& Offsets::entry_of(const void* target) {
  return table_.find(hash_of(target), [&](Id id) { return numbers_[id].target == target; });
}

/// Returns `no_id` if `target` has no offset.
Id Offsets::lift_target(Offsets& offsets, const void* target) {
  const Id id = offsets.entry_of(target).id;
  if (id != no_id) lift(offsets.numbers_[id]);
  return id;
}

/// False if that was the number's last offset, and it has been forgotten.
bool Offsets::change_term(Id id, Claim& claim, double offset) {
  Number& number = numbers_[id];
  const double before = std::exchange(claim.offset, offset);
  number.sum += offset - before;
  if (before == 0) ++number.terms;
  if (offset != 0 || --number.terms > 0) return true;
  table_.erase(hash_of(number.target), id);
  if (id != --count_) {
    number = numbers_[count_];
    entry_of(number.target).id = id;
  }
  return false;
}

void Offsets::change(Offsets& offsets, Claim& claim, double offset, bool snap) {
  Id id = lift_target(offsets, claim.target);
  if (id == no_id) {
    id = offsets.entry_of(claim.target).id = offsets.count_++;
    offsets.numbers_[id] = {.target = claim.target,
                            .type = claim.offset_type,
                            .found = claim.offset_type->read(claim.target)};
  }
  if (offset != 0) offsets.numbers_[id].snap = snap;
  if (offsets.change_term(id, claim, offset)) apply(offsets.numbers_[id]);
}

void Offsets::forget(Offsets& offsets, Claim& claim) {
  offsets.change_term(offsets.entry_of(claim.target).id, claim, 0);
}

void Offsets::enable() {
  static constexpr Calls calls{lift, apply, lift_target, change, forget};
  calls_ = &calls;
}

}  // namespace anima::detail::motion
