#pragma once

// The easing functions of CSS, read from the text between their brackets, in lower case. Each sets
// `curve`, or else gives a fault.

#include <anima/ease/ease.hpp>

#include <string_view>
#include <vector>

#include "ease/ease_fault.hpp"

namespace anima::detail {

[[nodiscard]] EaseFault read_cubic_bezier(std::string_view arguments, Ease& curve);
[[nodiscard]] EaseFault read_steps(std::string_view arguments, Ease& curve);

/// `storage` may be null.
[[nodiscard]] EaseFault read_linear(std::string_view arguments, std::vector<float>* storage,
                                    Ease& curve);

}  // namespace anima::detail
