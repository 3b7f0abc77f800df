#pragma once

// Shakes and punches are offsets: a number that has any shows its base value plus their sum. This
// keeps those bases. The engine lifts the offsets off a number while it reads or writes it, and
// applies them again afterwards, so that tweens only ever meet the base.

#include "motion/storage/id_table.hpp"
#include "motion/storage/records.hpp"

namespace anima::detail::motion {

class Offsets {
 public:
  /// While this lives, `target` holds its base value, and what is written there is the new base.
  class Lifted {
   public:
    Lifted(Offsets& offsets, const void* target)
        : offsets_(offsets),
          id_(offsets.count_ > 0 ? offsets.calls_->lift_target(offsets, target) : no_id) {}
    Lifted(const Lifted&) = delete;
    Lifted& operator=(const Lifted&) = delete;
    ~Lifted() {
      if (id_ != no_id) offsets_.calls_->apply(offsets_.numbers_[id_]);
    }

   private:
    Offsets& offsets_;
    Id id_;
  };

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The same for every number at once, around the kernel.
  void lift_all() {
    for (Id id = 0; id < count_; ++id) calls_->lift(numbers_[id]);
  }
  void apply_all() {
    for (Id id = 0; id < count_; ++id) calls_->apply(numbers_[id]);
  }

  /// Changes what a shake's or a punch's claim adds to its target.
  void set(Claim& claim, double offset, bool snap) {
    if (offset != claim.offset) calls_->change(*this, claim, offset, snap);
  }

  /// Forgets the claim's offset without touching its target, which may have been freed.
  void abandon(Claim& claim) {
    if (claim.offset != 0) calls_->forget(*this, claim);
  }

  /// Comes before the first `set`. Programs that never call it link none of offsets.cpp.
  void enable();

  /// Nothing else allocates.
  void reserve(std::size_t claims) {
    numbers_.reserve(claims);
    table_.reserve(claims);
  }
  [[nodiscard]] std::size_t memory() const { return numbers_.memory() + table_.memory(); }

 private:
  struct Number {
    void* target;
    const NumberType* type;
    double sum = 0;
    /// How many offsets that are not zero make up the sum.
    Id terms = 0;
    bool snap = false;
    RawNumber base{};
    /// What the engine left in the target, and the last thing that the game put there instead.
    double shown = 0;
    double found = 0;
  };

  static void lift(Number& number);
  static void apply(Number& number);
  static Id lift_target(Offsets& offsets, const void* target);
  static void change(Offsets& offsets, Claim& claim, double offset, bool snap);
  static void forget(Offsets& offsets, Claim& claim);
  struct Calls {
    decltype(&Offsets::lift) lift;
    decltype(&Offsets::apply) apply;
    decltype(&Offsets::lift_target) lift_target;
    decltype(&Offsets::change) change;
    decltype(&Offsets::forget) forget;
  };

  IdTable::Entry& entry_of(const void* target);
  bool change_term(Id id, Claim& claim, double offset);

  const Calls* calls_ = nullptr;
  Row<Number> numbers_;
  IdTable table_;
  Id count_ = 0;
};

}  // namespace anima::detail::motion
