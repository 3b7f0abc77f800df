#pragma once

// Makes parts of a shape layer. In Lottie a fill or a stroke paints every curve that stands before
// it in its group, inner groups included, so each becomes a part with those curves as its outline.

#include <span>

#include "asset/import/lottie/site.hpp"

namespace anima::detail::art::lottie {

void build_shapes(const Site& site, std::span<const Item> items);

}  // namespace anima::detail::art::lottie
