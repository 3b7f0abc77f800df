#pragma once

// The limit on the work of a check. Within the format's limits a library can hold more frames than
// could be drawn in a day, so each measure counts its work and stops when its budget is spent. Work
// is counted, not timed, so a library gets the same report on every machine.

namespace anima::check {

/// In estimated steps. One took 0.6 ns on average, in a figure of 4,000 orbs and 1,024 clips.
class Budget {
 public:
  explicit Budget(double steps) : left_(steps) {}

  /// What one figure, family or voice may spend: a part of what is left, so that a huge one leaves
  /// work for the rest. This budget pays too, and must outlive its share.
  [[nodiscard]] Budget share(double fraction = 1.0 / 3) {
    Budget part{left_ * fraction};
    part.whole_ = this;
    return part;
  }

  /// Pays for work, or returns false if that is too dear or something before it was.
  bool spend(double steps) {
    ran_out_ = ran_out_ || steps > left_;
    if (ran_out_) return false;
    left_ -= steps;
    if (whole_ != nullptr) whole_->left_ -= steps;
    return true;
  }

  [[nodiscard]] bool ran_out() const { return ran_out_; }

 private:
  double left_;
  Budget* whole_ = nullptr;
  bool ran_out_ = false;
};

/// For one run over a library. They were set so that 10,000 members of two orbs are checked whole.
struct Budgets {
  Budget silhouettes{9e9};
  Budget hidden_parts{9e9};
  Budget flashing{12e9};
  Budget knobs{6e9};
  Budget twins{6e9};
  Budget loudness{9e9};
};

}  // namespace anima::check
