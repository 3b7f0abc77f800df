#pragma once

// Measures how much room a scene takes, and places it in a picture. Runs before anything is drawn.

#include <anima/render/draw_list.hpp>

#include "export/sampling/scene.hpp"

namespace anima::exports {

/// The room that scenes need, in the figure's units. Where nothing shows, a box is inside out.
struct Extent {
  static constexpr Bounds nothing{{1e30f, 1e30f}, {-1e30f, -1e30f}};

  /// Around the parts and the particles.
  Bounds solid = nothing;
  /// Around those and the halo, as far out as it can be seen.
  Bounds whole = nothing;

  /// A mask cuts what it holds to its own bounds. With `bodies_only`, no other item counts.
  void include(const DrawList& list, bool bodies_only = false);
  /// From its start to its end. The result does not depend on any frame rate.
  void include(const Scene& scene);
};

[[nodiscard]] Extent extent_of(const Scene& scene);

/// The most pixels a unit at which `box` fits in `room`.
[[nodiscard]] float fitting_scale(Bounds box, Vec2 room);

/// Puts the middle of `box` at `centre`.
[[nodiscard]] Placement centred(Bounds box, Vec2 centre, float scale);

/// As large as shows all of it in a picture of that size, with the origin on a whole pixel.
[[nodiscard]] Placement fit(const Extent& extent, int width, int height);

}  // namespace anima::exports
