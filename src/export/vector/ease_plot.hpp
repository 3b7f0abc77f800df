#pragma once

// The picture that `anima ease` writes of a curve.

#include <anima/ease/ease.hpp>

#include <string>
#include <string_view>

namespace anima::exports {

/// An SVG plot of a curve, in colours that read on a light page and on a dark one.
[[nodiscard]] std::string ease_plot(const Ease& ease, std::string_view title);

}  // namespace anima::exports
