#include <anima/sdl/canvas.hpp>

#include <SDL_version.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "render/list/list_access.hpp"
#include "render/list/traversal.hpp"

namespace anima::sdl {
namespace {

// SDL changed the type that it is declared with, but not the four bytes that it reads.
#if SDL_VERSION_ATLEAST(2, 0, 20)
using VertexColor = SDL_Color;
#else
using VertexColor = int;
#endif

/// In the renderer's own coordinates, at its present scale.
Vec2 view_size(SDL_Renderer* renderer) {
  SDL_Rect viewport{};
  SDL_RenderGetViewport(renderer, &viewport);
  return {static_cast<float>(viewport.w), static_cast<float>(viewport.h)};
}

/// The pixels of the view that the list may touch.
SDL_Rect extent(const DrawList& list, const Affine& to_pixels, Vec2 view) {
  Bounds all{view, {}};
  detail::for_each_painted(list, [&](const DrawItem& item) {
    const auto [min, max] = item.outline->bounds();
    for (const Vec2 corner : {min, max, Vec2{min.x, max.y}, Vec2{max.x, min.y}}) {
      const Vec2 at = to_pixels * (item.matrix * corner);
      all.min = {std::fmin(all.min.x, at.x), std::fmin(all.min.y, at.y)};
      all.max = {std::fmax(all.max.x, at.x), std::fmax(all.max.y, at.y)};
    }
  });
  const auto left = static_cast<int>(std::max(all.min.x, 0.f));
  const auto top = static_cast<int>(std::max(all.min.y, 0.f));
  return {left, top, static_cast<int>(std::ceil(std::min(all.max.x, view.x))) - left,
          static_cast<int>(std::ceil(std::min(all.max.y, view.y))) - top};
}

std::span<std::uint32_t> row_of(const Surface& surface, int y) {
  return {surface.pixels + std::ptrdiff_t{y} * surface.stride,
          static_cast<std::size_t>(surface.width)};
}

/// The software renderer blends only straight colour. Returns whether every pixel is opaque.
bool unpremultiply(const Surface& surface) {
  bool opaque = true;
  for (int y = 0; y < surface.height; ++y) {
    for (std::uint32_t& pixel : row_of(surface, y)) {
      auto* const bytes = reinterpret_cast<std::uint8_t*>(&pixel);
      const int alpha = bytes[3];
      if (alpha == 255) continue;
      opaque = false;
      if (alpha == 0) continue;
      for (std::uint8_t& value : std::span(bytes, 3)) {
        value = static_cast<std::uint8_t>(std::min(255, (value * 255 + alpha / 2) / alpha));
      }
    }
  }
  return opaque;
}

bool paint(SDL_Texture* texture, const SDL_Rect& area, Rasterizer& rasterizer,
           const DrawList& list) {
  void* pixels = nullptr;
  int pitch = 0;
  if (SDL_LockTexture(texture, nullptr, &pixels, &pitch) != 0) return false;
  const Surface surface{.pixels = static_cast<std::uint32_t*>(pixels),
                        .width = area.w,
                        .height = area.h,
                        .stride = pitch / 4,
                        .order = PixelOrder::bgra};
  for (int y = 0; y < area.h; ++y) std::fill_n(row_of(surface, y).data(), area.w, 0);
  rasterizer.draw(list, surface);
  const bool opaque = unpremultiply(surface);
  SDL_UnlockTexture(texture);
  return SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND) == 0;
}

}  // namespace

bool Canvas::draw(SDL_Renderer* renderer, const DrawList& list) {
  SDL_RendererInfo info{};
  if (SDL_GetRendererInfo(renderer, &info) != 0) return false;
  const bool as_pixels = options_.drawing == Drawing::automatic
                             ? (info.flags & SDL_RENDERER_SOFTWARE) != 0
                             : options_.drawing == Drawing::pixels;
  Vec2 scale;
  SDL_RenderGetScale(renderer, &scale.x, &scale.y);
  return as_pixels ? draw_pixels(renderer, list, scale) : draw_triangles(renderer, list, scale);
}

bool Canvas::draw_triangles(SDL_Renderer* renderer, const DrawList& list, Vec2 scale) {
  // SDL rounds the size of a scaled viewport down.
  mesh_.build(list,
              {.clip = {{}, view_size(renderer) + Vec2{1, 1}}, .feather = 2 / (scale.x + scale.y)});
  const std::span<const Vertex> vertices = mesh_.vertices();
  const std::span<const std::uint32_t> indices = mesh_.indices();
  if (indices.empty()) return true;

  SDL_BlendMode before = SDL_BLENDMODE_NONE;
  SDL_GetRenderDrawBlendMode(renderer, &before);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  const int result = SDL_RenderGeometryRaw(
      renderer, nullptr, &vertices[0].position.x, sizeof(Vertex),
      reinterpret_cast<const VertexColor*>(vertices[0].color.data()), sizeof(Vertex), nullptr, 0,
      static_cast<int>(vertices.size()), indices.data(), static_cast<int>(indices.size()),
      sizeof(std::uint32_t));
  SDL_SetRenderDrawBlendMode(renderer, before);
  return result == 0;
}

bool Canvas::draw_pixels(SDL_Renderer* renderer, const DrawList& list, Vec2 scale) {
  SDL_RenderSetScale(renderer, 1, 1);
  const Affine to_pixels = Affine::scale(scale.x, scale.y);
  const SDL_Rect area = extent(list, to_pixels, view_size(renderer));
  bool drawn = true;
  if (SDL_RectEmpty(&area) == SDL_FALSE) {
    const Vec2 corner{static_cast<float>(area.x), static_cast<float>(area.y)};
    detail::ListAccess::transform(list, Affine::translate(-corner) * to_pixels, placed_);
    // A texture that was kept would die with its renderer, unseen by the canvas.
    SDL_Texture* const texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32,
                                                   SDL_TEXTUREACCESS_STREAMING, area.w, area.h);
    drawn = texture != nullptr && paint(texture, area, rasterizer_, placed_) &&
            SDL_RenderCopy(renderer, texture, nullptr, &area) == 0;
    if (texture != nullptr) SDL_DestroyTexture(texture);
  }
  SDL_RenderSetScale(renderer, scale.x, scale.y);
  return drawn;
}

}  // namespace anima::sdl
