#pragma once

// One shape as a layer of a Lottie file, which lottie.cpp writes.

#include <cstddef>

#include "export/output/json.hpp"
#include "export/vector/vector_shape.hpp"

namespace anima::exports {

/// `index` counts from the front, and the file has `frames` frames.
[[nodiscard]] Json lottie_layer(const VectorShape& shape, std::size_t index, std::size_t frames,
                                int places_per_frame);

}  // namespace anima::exports
