#pragma once

// Errors that come up in building or linking a figure, after its TOML has been read.

#include <string>
#include <string_view>
#include <utility>

#include "asset/diagnostics/report.hpp"
#include "asset/toml/node.hpp"
#include "core/text.hpp"

namespace anima::detail {

/// Reports what goes wrong in building one figure. Members share their family's text, so a message
/// says which member it is about, and a value that fails for several is reported once.
struct Faults {
  Report& report;
  std::string_view figure{};
  /// Empty unless the figure is a member.
  Origin member{};

  /// Whether a fault in that value is still to be worded and added.
  [[nodiscard]] bool is_new(Origin value) const {
    if (!report.is_new(value.node, figure)) return false;
    if (!report.full()) return true;
    report.error({}, {});
    return false;
  }

  void add(Origin value, std::string message, std::string hint = {}) const {
    if (member) {
      message += ", for member " + in_quotes(figure) + " at " + spell_place(member.place());
    }
    report.error(value.place(), std::move(message), std::move(hint));
  }
};

}  // namespace anima::detail
