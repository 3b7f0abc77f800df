// From the context's draw list to pixels and to triangles.

#include <anima/render/mesh.hpp>
#include <anima/render/rasterizer.hpp>

#include <cstdlib>

#include "c/objects.hpp"
#include "c/structs.hpp"

using namespace anima;
using namespace anima::c;

static_assert(sizeof(anima_vertex) == sizeof(Vertex) &&
              offsetof(anima_vertex, color) == offsetof(Vertex, color));

namespace {

struct RasterPart : Object {
  Rasterizer rasterizer;
};

struct MeshPart : Object {
  Mesh mesh;
  std::vector<anima_mesh_batch> batches;
};

/// Gives `body()`, and then empties the list.
template <class Body>
anima_bool use_list(Context* cx, Body body) {
  const auto done = guarded<anima_bool>(cx, body);
  if (cx != nullptr) clear_list(cx);
  return done;
}

/// `row` and `stride` are in the same unit.
bool check_size(Context* cx, const void* pixels, std::int64_t row, std::int32_t height,
                std::int64_t stride) {
  if (row < 0 || height < 0) return cx->fail("the width or the height is negative");
  if (stride != 0 && std::abs(stride) < row) return cx->fail("the stride is shorter than a row");
  return row == 0 || height == 0 || cx->given(pixels, "pixels");
}

bool draw_pixels(Context* cx, void* pixels, std::int32_t width, std::int32_t height,
                 std::int32_t stride, PixelOrder order) {
  if (!check_size(cx, pixels, width, height, stride)) return false;
  if (reinterpret_cast<std::uintptr_t>(pixels) % alignof(std::uint32_t) != 0) {
    return cx->fail("`pixels` must start on a multiple of four bytes");
  }
  const Surface surface{static_cast<std::uint32_t*>(pixels), width, height, stride, order};
  part_of<RasterPart>(cx->rasterizer).rasterizer.draw(cx->list, surface);
  return true;
}

}  // namespace

anima_bool anima_rasterize(anima_context* cx, void* pixels, int32_t width, int32_t height,
                           int32_t stride) {
  return use_list(cx,
                  [&] { return draw_pixels(cx, pixels, width, height, stride, PixelOrder::rgba); });
}

anima_bool anima_rasterize_surface(anima_context* cx, const anima_surface* surface) {
  return use_list(cx, [&]() -> bool {
    anima_surface s;
    if (!cx->given(surface, "surface") || !read(cx, surface, anima_surface_init, s) ||
        !cx->known(s.format, ANIMA_PIXELS_ONE_BIT, "format")) {
      return false;
    }
    const bool one_bit = s.format == ANIMA_PIXELS_ONE_BIT;
    const std::int64_t row = one_bit && s.width > 0 ? (std::int64_t{s.width} + 7) / 8 : s.width;
    if (s.stride < 0) return cx->fail("a surface's stride is negative");
    if (!check_size(cx, s.pixels, row, s.height, s.stride)) return false;
    if (row == 0 || s.height == 0) return true;
    const auto units =
        static_cast<std::uint64_t>((s.stride != 0 ? s.stride : row) * (s.height - 1) + row);
    if (units > s.byte_count / (one_bit ? 1 : 4)) {
      return cx->fail("`byte_count` is too few for the surface's width, height and stride");
    }
    if (!one_bit) {
      const PixelOrder order = s.format == ANIMA_PIXELS_BGRA ? PixelOrder::bgra : PixelOrder::rgba;
      return draw_pixels(cx, s.pixels, s.width, s.height, s.stride, order);
    }
    const OneBitSurface bits{static_cast<std::uint8_t*>(s.pixels), s.width, s.height, s.stride};
    part_of<RasterPart>(cx->rasterizer).rasterizer.draw(cx->list, bits);
    return true;
  });
}

anima_bool anima_build_mesh(anima_context* cx, const anima_mesh_options* options,
                            anima_mesh* mesh) {
  return use_list(cx, [&] {
    anima_mesh_options o;
    if (!read(cx, options, anima_mesh_options_init, o) || !cx->given(mesh, "mesh")) return false;
    Mesh& built = part_of<MeshPart>(cx->mesh).mesh;
    std::vector<anima_mesh_batch>& batches = part_of<MeshPart>(cx->mesh).batches;
    built.build(cx->list, {std::bit_cast<Bounds>(o.clip), o.feather});
    batches.clear();
    for (const MeshBatch& batch : built.batches()) {
      batches.push_back({static_cast<int32_t>(batch.blend), batch.first_index, batch.index_count});
    }
    const auto count = [](const auto& array) { return static_cast<uint32_t>(array.size()); };
    return write(cx, mesh, "mesh",
                 {0, count(built.vertices()), count(built.indices()), count(batches),
                  reinterpret_cast<const anima_vertex*>(built.vertices().data()),
                  built.indices().data(), batches.data()});
  });
}
