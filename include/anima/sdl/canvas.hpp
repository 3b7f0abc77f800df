#pragma once

// The last step of a frame under SDL: a draw list goes to a renderer, as triangles or as pixels.

#include <anima/render/draw_list.hpp>
#include <anima/render/mesh.hpp>
#include <anima/render/rasterizer.hpp>

#include <SDL_render.h>

#include <cstdint>
#include <vector>

namespace anima::sdl {

enum class Drawing : std::uint8_t {
  /// Triangles, unless the renderer is SDL's software one, which snaps them to whole pixels.
  automatic,
  /// A `Mesh`, through `SDL_RenderGeometryRaw`.
  triangles,
  /// The `Rasterizer`'s picture, through a texture.
  pixels,
};

struct CanvasOptions {
  Drawing drawing = Drawing::automatic;
};

/// Draws lists through an SDL renderer. Keep one: it keeps its memory. It holds nothing of SDL's,
/// so it may serve several renderers and outlive them.
class Canvas {
 public:
  Canvas() = default;
  explicit Canvas(const CanvasOptions& options) : options_(options) {}

  /// Blends the list over the renderer's target, within its viewport and clip rectangle, and sharp
  /// at its scale or logical size. The renderer's settings stay as they were. False if SDL refuses,
  /// and `SDL_GetError` says why.
  bool draw(SDL_Renderer* renderer, const DrawList& list);

 private:
  bool draw_triangles(SDL_Renderer* renderer, const DrawList& list, Vec2 scale);
  bool draw_pixels(SDL_Renderer* renderer, const DrawList& list, Vec2 scale);

  CanvasOptions options_;
  Mesh mesh_;
  Rasterizer rasterizer_;
  /// The list in the texture's pixels.
  DrawList placed_;
  /// What the target held, for a list that has blends.
  std::vector<std::uint32_t> behind_;
};

}  // namespace anima::sdl
