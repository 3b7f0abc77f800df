#pragma once

// Draws a mesh as docs/drawing.md tells a game to, in OpenGL ES 3 with no window.

#include <anima/render/mesh.hpp>

#include "render/picture.hpp"

namespace anima::testing {

/// Makes a context current, with a square target of that side. Throws if there is none to be had.
void start_opengl(int side);

/// Over opaque black.
[[nodiscard]] Picture drawn_by_opengl(const Mesh& mesh, int side);

}  // namespace anima::testing
