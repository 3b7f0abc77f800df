#pragma once

// Reads the text form of a curve, for `parse_ease` and the pack reader. It makes no messages, so a
// program that only plays packs links none of the code that does.

#include <anima/ease/ease.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ease/ease_fault.hpp"

namespace anima::detail {

/// A curve's text, taken apart.
class EaseText {
 public:
  /// The `cause` of the fault when no curve has the name.
  static constexpr char unknown[] = "unknown";

  explicit EaseText(std::string_view text);

  /// Sets `curve`, or else gives a fault, which borrows from this. `storage` may be null.
  [[nodiscard]] EaseFault read(std::vector<float>* storage, Ease& curve) const;

  /// The name, in lower case and with no separators.
  [[nodiscard]] std::string_view word() const { return word_; }
  /// What follows the name, in lower case and with its brackets.
  [[nodiscard]] std::string_view arguments() const {
    return {lower_.data() + open_, lower_.size() - open_};
  }

 private:
  std::string lower_;
  std::size_t open_;
  std::string word_;
};

}  // namespace anima::detail
