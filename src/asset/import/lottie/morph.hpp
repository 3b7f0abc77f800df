#pragma once

// Makes a path part of contours that may change from frame to frame. Where they move straight from
// one of the artist's keys to the next, each key is a form and keeps its ease. Any other change,
// such as a turn that a stroke must not feel, is fitted with a few forms and sampled weights.

#include <functional>
#include <vector>

#include "asset/import/lottie/site.hpp"

namespace anima::detail::art::lottie {

struct Morphing {
  /// There are as many contours in every frame.
  std::function<Contours(double frame)> at;
  /// Those that `at` reads.
  std::vector<Signal> inputs;
};

/// Gives the site's part its shape, its extent and the tracks of its forms. It stays a joint if
/// there is nothing to draw.
void build_path(const Site& site, const Morphing& morphing, bool even_odd = false);

}  // namespace anima::detail::art::lottie
