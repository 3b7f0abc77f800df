#pragma once

// A three-way merge of lines. `merge` uses it for whatever in a draft is not a changed value.
//
// It does not use dtl 1.20, which clang 19 cannot compile, and whose merge brings back a line that
// one side deleted and the other changed, with no conflict.

#include <string_view>

#include "studio/draft/conflict.hpp"

namespace anima::studio {

/// Changes that overlap or touch are a conflict. So is a change among repeated lines where the
/// other side added or removed some, since it cannot be told which of them was meant. Line endings
/// are not compared, and the result has those of `their_text`.
[[nodiscard]] Merged merge_lines(std::string_view base_text, std::string_view our_text,
                                 std::string_view their_text, const Choices& choices);

}  // namespace anima::studio
