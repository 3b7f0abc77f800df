#pragma once

// One shape or group as a layer of a Lottie file, which lottie.cpp writes.

#include <cstddef>
#include <string>

#include "export/output/json.hpp"
#include "export/vector/vector_shape.hpp"

namespace anima::exports {

/// What all the layers of one file share.
struct LottieFile {
  std::size_t frames = 0;
  int places_per_frame = 1;
  int width = 0;
  int height = 0;
};

/// A gradient with such a colour is written with opacities. Mixing two opaque colours may give a
/// hair under 1, which does not count.
[[nodiscard]] inline bool is_translucent(Color color) { return color.a < 0.9999F; }

/// `index` counts from the front.
[[nodiscard]] Json lottie_layer(const VectorShape& shape, std::size_t index,
                                const LottieFile& file);

/// A layer that shows the layers of the asset `id`, as one picture.
[[nodiscard]] Json lottie_precomposition(const std::string& id, const std::string& name,
                                         const Channel& opacity, BlendMode blend, std::size_t index,
                                         const LottieFile& file);

}  // namespace anima::exports
