#pragma once

// The one thing that every back end draws. A `DrawList` is a row of them.

#include <anima/core/geometry.hpp>
#include <anima/shape/fill.hpp>
#include <anima/shape/outline.hpp>

#include <cstdint>

namespace anima {

/// An outline, filled and blended source-over.
struct DrawItem {
  enum class Role : std::uint8_t { body, halo, highlight, particle };

  /// Borrowed: it must outlive the drawing of the list.
  const Outline* outline = nullptr;
  /// From the outline's units to pixels.
  Affine matrix{};
  Fill fill{};
  float opacity = 1;
  /// Together these name the same item of a figure from frame to frame. `index` is the part's
  /// number for a body or a highlight, and the particle's for a particle.
  Role role = Role::body;
  std::int32_t index = 0;
};

}  // namespace anima
