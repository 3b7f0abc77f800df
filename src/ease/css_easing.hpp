#pragma once

// The easing functions of CSS, read from the text between their brackets, in lower case. An
// error gives only the cause.

#include <anima/ease/ease.hpp>

#include <string_view>
#include <vector>

namespace anima::detail {

[[nodiscard]] Result<Ease> read_cubic_bezier(std::string_view arguments);
[[nodiscard]] Result<Ease> read_steps(std::string_view arguments);

/// `storage` may be null.
[[nodiscard]] Result<Ease> read_linear(std::string_view arguments, std::vector<float>* storage);

}  // namespace anima::detail
