#pragma once

#include <anima/render/mesh.hpp>

#include "render/picture.hpp"

namespace anima::testing {

/// Draws by a GPU's rules: corners on a grid of 1/256 pixel, one sample at each pixel's centre, a
/// shared side drawn once, colours mixed evenly, and each batch blended by its factors.
[[nodiscard]] Picture drawn_as_by_gpu(const Mesh& mesh, Picture ground);

}  // namespace anima::testing
