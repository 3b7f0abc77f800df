#include "export/sampling/shot.hpp"

namespace anima::exports {

Placement Camera::place(std::span<const Scene> scenes) const {
  if (scale) {
    const Vec2 size{static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
    return {.at = size / 2, .scale = *scale};
  }
  Extent extent;
  for (const Scene& scene : scenes) extent.include(scene);
  return fit(extent, canvas.width, canvas.height);
}

const Image& FrameRenderer::paint(Time time) {
  scene_.draw(list_, time, placement_);
  return painter_.paint(list_);
}

}  // namespace anima::exports
