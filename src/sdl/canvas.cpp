#include <anima/sdl/canvas.hpp>

#include <SDL_version.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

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

/// In the renderer's own coordinates, at its present scale. SDL rounds that down, so this is
/// up to one more.
Vec2 view_size(SDL_Renderer* renderer) {
  SDL_Rect viewport{};
  SDL_RenderGetViewport(renderer, &viewport);
  return {static_cast<float>(viewport.w + 1), static_cast<float>(viewport.h + 1)};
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

/// A rectangle of pixels in the renderer's own coordinates. The software renderer scales it back
/// and rounds down, so it is a hair larger and further on.
SDL_FRect unscaled(const SDL_Rect& area, Vec2 scale) {
  const auto at = [](int pixels, float by) { return (static_cast<float>(pixels) + 0.01F) / by; };
  return {at(area.x, scale.x), at(area.y, scale.y), at(area.w, scale.x), at(area.h, scale.y)};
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

/// Reads the view's pixels into `room`. The result has none if SDL refuses.
Surface read_view(SDL_Renderer* renderer, Vec2 view, std::vector<std::uint32_t>& room) {
  const auto width = static_cast<int>(std::ceil(view.x));
  const auto height = static_cast<int>(std::ceil(view.y));
  room.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  if (SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_BGRA32, room.data(), 4 * width) !=
      0) {
    return {};
  }
  return {room.data(), width, height, width};
}

SDL_BlendMode mode_for(BlendMode blend) {
  switch (blend) {
    case BlendMode::add:
      return SDL_BLENDMODE_ADD;
    case BlendMode::multiply:
      return SDL_BLENDMODE_MUL;
    case BlendMode::screen:
      return SDL_ComposeCustomBlendMode(
          SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, SDL_BLENDOPERATION_ADD,
          SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    default:
      return SDL_BLENDMODE_BLEND;
  }
}

/// The texture gets the list over the pixels `behind` it, or by itself if there are none.
bool paint(SDL_Texture* texture, const SDL_Rect& area, const Surface& behind,
           Rasterizer& rasterizer, const DrawList& list) {
  void* pixels = nullptr;
  int pitch = 0;
  if (SDL_LockTexture(texture, nullptr, &pixels, &pitch) != 0) return false;
  const Surface surface{.pixels = static_cast<std::uint32_t*>(pixels),
                        .width = area.w,
                        .height = area.h,
                        .stride = pitch / 4,
                        .order = PixelOrder::bgra};
  for (int y = 0; y < area.h; ++y) {
    if (behind.pixels == nullptr) {
      std::fill_n(row_of(surface, y).data(), area.w, 0);
    } else {
      std::copy_n(&row_of(behind, area.y + y)[area.x], area.w, row_of(surface, y).data());
    }
  }
  rasterizer.draw(list, surface);
  const bool replaces = behind.pixels != nullptr || unpremultiply(surface);
  SDL_UnlockTexture(texture);
  return SDL_SetTextureBlendMode(texture, replaces ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND) == 0;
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
  mesh_.build(list, {.clip = {{}, view_size(renderer)}, .feather = 2 / (scale.x + scale.y)});
  const std::span<const Vertex> vertices = mesh_.vertices();
  const std::span<const std::uint32_t> indices = mesh_.indices();
  if (indices.empty()) return true;

  SDL_BlendMode before = SDL_BLENDMODE_NONE;
  SDL_GetRenderDrawBlendMode(renderer, &before);
  const bool drawn = std::ranges::all_of(mesh_.batches(), [&](const MeshBatch& batch) {
    const std::span<const std::uint32_t> own =
        indices.subspan(batch.first_index, batch.index_count);
    return SDL_SetRenderDrawBlendMode(renderer, mode_for(batch.blend)) == 0 &&
           SDL_RenderGeometryRaw(renderer, nullptr, &vertices[0].position.x, sizeof(Vertex),
                                 reinterpret_cast<const VertexColor*>(vertices[0].color.data()),
                                 sizeof(Vertex), nullptr, 0, static_cast<int>(vertices.size()),
                                 own.data(), static_cast<int>(own.size()),
                                 sizeof(std::uint32_t)) == 0;
  });
  SDL_SetRenderDrawBlendMode(renderer, before);
  return drawn;
}

// The renderer's scale is never set: with a logical size, sdl2-compat does not take back the scale
// that it reports, and it moves the clip rectangle with the scale, which SDL 2 does not.
bool Canvas::draw_pixels(SDL_Renderer* renderer, const DrawList& list, Vec2 scale) {
  const Affine to_pixels = Affine::scale(scale.x, scale.y);
  const Vec2 view = to_pixels * view_size(renderer);
  const SDL_Rect area = extent(list, to_pixels, view);
  if (SDL_RectEmpty(&area) == SDL_TRUE) return true;
  const Vec2 corner{static_cast<float>(area.x), static_cast<float>(area.y)};
  detail::ListAccess::transform(list, Affine::translate(-corner) * to_pixels, placed_);
  const bool blends = std::ranges::any_of(
      list.steps(), [](const DrawStep& step) { return step.blend != BlendMode::normal; });
  const Surface behind = blends ? read_view(renderer, view, behind_) : Surface{};

  // A texture that was kept would die with its renderer, unseen by the canvas.
  SDL_Texture* const texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32,
                                                 SDL_TEXTUREACCESS_STREAMING, area.w, area.h);
  if (texture == nullptr) return false;
  const SDL_FRect place = unscaled(area, scale);
  const bool drawn = paint(texture, area, behind, rasterizer_, placed_) &&
                     SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest) == 0 &&
                     SDL_RenderCopyF(renderer, texture, nullptr, &place) == 0;
  SDL_DestroyTexture(texture);
  return drawn;
}

}  // namespace anima::sdl
