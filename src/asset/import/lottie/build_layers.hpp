#pragma once

// Reduces an `Animation` to a `Drawing`, as lottie-web would show it. The parts keep the file's own
// units, under one joint that fits them to the figure's.

#include "asset/import/lottie/model/animation.hpp"

namespace anima::detail::art::lottie {

/// Throws a `Refusal`.
[[nodiscard]] Drawing build_layers(const Animation& animation);

}  // namespace anima::detail::art::lottie
