#pragma once

// A scene with the camera that pictures it, which is what each writer of a file is given.

#include <optional>
#include <span>

#include "export/output/batch.hpp"
#include "export/raster/painter.hpp"
#include "export/sampling/framing.hpp"
#include "export/sampling/scene.hpp"
#include "export/sampling/timeline.hpp"

namespace anima::exports {

/// How scenes are to be pictured.
struct Camera {
  Canvas canvas{};
  /// Pixels a unit, with the origin at the centre. With none, everything fits.
  std::optional<float> scale{};
  double fps = 30;

  [[nodiscard]] Placement place(std::span<const Scene> scenes) const;
};

/// All that one file is made from.
struct Shot {
  Scene scene{};
  Camera camera{};
  /// Of a still. It is framed like the whole clip, so it matches an animation's frames.
  Time time{};
  /// Of a WebP; 100 is lossless.
  int quality = 100;

  [[nodiscard]] Placement placement() const { return camera.place({&scene, 1}); }
};

/// Paints a scene at one time after another.
class FrameRenderer {
 public:
  FrameRenderer(const Scene& scene, const Canvas& canvas, const Placement& placement)
      : scene_(scene), placement_(placement), painter_(canvas) {}
  explicit FrameRenderer(const Shot& shot)
      : FrameRenderer(shot.scene, shot.camera.canvas, shot.placement()) {}

  /// The image is good until the next call.
  const Image& paint(Time time);

 private:
  Scene scene_;
  Placement placement_;
  Painter painter_;
  DrawList list_;
};

/// The share of `count` steps that is done after the one numbered `index`.
[[nodiscard]] inline double share_after(std::size_t index, std::size_t count) {
  return static_cast<double>(index + 1) / static_cast<double>(count);
}

}  // namespace anima::exports
