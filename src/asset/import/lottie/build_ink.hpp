#pragma once

// Gives a part the colour or the gradient of a Lottie fill or stroke, and a stroke's line.

#include "asset/import/lottie/site.hpp"

namespace anima::detail::art::lottie {

/// An opacity that moves becomes the part's, so such an ink needs a part of its own.
void build_ink(const Site& site, const Ink& ink);

}  // namespace anima::detail::art::lottie
