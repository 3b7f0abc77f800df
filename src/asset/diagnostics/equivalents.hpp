#pragma once

// The words that other tools use for what the asset format has. A suggestion offers the equivalent
// before it guesses at a slip of the hand.

#include <span>
#include <string_view>

namespace anima::detail {

/// The one of `choices` that means what `word`, in lower case, means elsewhere; or nothing.
[[nodiscard]] std::string_view equivalent_of(std::string_view word,
                                             std::span<const std::string_view> choices);

}  // namespace anima::detail
