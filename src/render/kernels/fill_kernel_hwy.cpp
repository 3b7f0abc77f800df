// The kernels of fill_kernel.cpp in vectors. A shape's sides are walked into cells (walk-inl.hpp),
// the fill rule is applied if they cross (winding-inl.hpp), and the cells are swept into pixels
// (sweep-inl.hpp) in the colours of a shader (shade-inl.hpp).

#include "render/kernels/fill_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/kernels/fill_kernel_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE || \
    HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128

namespace anima::detail::raster::HWY_NAMESPACE {
FillKernels target_fill_kernels() { return {}; }
}  // namespace anima::detail::raster::HWY_NAMESPACE

#else

#include "render/kernels/dither-inl.hpp"
#include "render/kernels/glow-inl.hpp"
#include "render/kernels/sweep-inl.hpp"
#include "render/kernels/winding-inl.hpp"
#include "render/layers/placed_shader-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {
namespace {

/// A shape of more cells than this is swept in tiles, a slab of rows at a time. These are 36 KB,
/// which is about a core's first cache.
constexpr int max_small_cells = 96 * 96;
/// On 1920×1080 one of the `Passes` has 272 rows, and so needs one slab for each shape.
constexpr int slab_rows = 280;
/// With the sides that reach down into it, a slab has room for a whole shape of this many rows.
constexpr int whole_slab_rows = slab_rows + static_cast<int>(Sides::max_reach);
/// All of a 400×240 screen, and a quarter of a core's second cache.
constexpr int strip_greys = 128 * 1024;

constexpr int round_up(int value, int step) { return (value + step - 1) / step * step; }

/// The two sweeps for one kind of pixel and of paint.
struct Sweeps {
  void (*whole)(const Slab&, const Paint&, const Canvas&);
  void (*tiles)(const Slab&, const Paint&, const Canvas&, Workspace&);
};

template <class Pixel, class Shader>
constexpr Sweeps sweeps_with{sweep_whole<Pixel, Shader>, sweep_tiles<Pixel, Shader>};

template <class Pixel, Paint::Kind Kind>
const Sweeps& gradient_sweeps(const Paint& paint) {
  if (paint.last == 1) return sweeps_with<Pixel, GradientShader<Kind, TwoColors> >;
  return sweeps_with<Pixel, GradientShader<Kind, ManyColors> >;
}

template <class Pixel>
const Sweeps& sweeps_in(const Paint& paint) {
  if (paint.kind == Paint::Kind::linear) return gradient_sweeps<Pixel, Paint::Kind::linear>(paint);
  if (paint.kind == Paint::Kind::radial) return gradient_sweeps<Pixel, Paint::Kind::radial>(paint);
#ifndef ANIMA_WITHOUT_MASKS
  if (paint.kind == Paint::Kind::placed) return sweeps_with<Pixel, PlacedShader>;
#endif
  return sweeps_with<Pixel, SolidShader>;
}

const Sweeps& sweeps_for(const Paint& paint, const Canvas& canvas) {
  return canvas.grey ? sweeps_in<Grey>(paint) : sweeps_in<Rgba>(paint);
}

/// With an odd number of strips, the tiles of one do not compete for one place in the cache.
constexpr int strips_for(int columns) { return round_up(columns, lanes) / lanes | 1; }

constexpr int groups_for(int strips) { return round_up(strips, group_strips) / group_strips; }

/// The first row of the tiles that hold `row`.
int tile_top(int row, const Canvas& canvas) {
  return row - ((row - canvas.band.top) & (tile_rows - 1));
}

/// The row after the tiles that end at or below `bottom`, or after the band.
int tile_bottom(int bottom, const Canvas& canvas) {
  return std::min(tile_top(bottom + tile_rows - 1, canvas), canvas.band.bottom);
}

/// Empty cells for the pixels of `box`, which does not end below the band.
Slab tiled_slab(const PixelBox& box, bool simple, const Canvas& canvas, Workspace& space) {
  // Enough for any shape on this surface, so that no later frame needs more.
  const int most_strips = strips_for(canvas.band.right + 1);
  const int most_rows = std::min(whole_slab_rows, canvas.height) + 4 * tile_rows;
  const int room = most_strips * lanes * most_rows;
  space.sums.reserve(most_strips * lanes);
  space.cover.reserve(groups_for(most_strips));
  const int left =
      canvas.grey ? box.left : aligned_column(canvas.row<Rgba>(canvas.band.top), box.left);
  const int top = tile_top(box.top, canvas);
  return {.cells = space.cells.at_least(room),
          .wide_cells = simple ? nullptr : space.wide_cells.at_least(room),
          .touched = space.touched.at_least(room / tile_cells + group_strips),
          .left = left,
          .top = top,
          .columns = strips_for(box.right - left) * lanes,
          .rows = tile_bottom(box.bottom, canvas) - top};
}

void paint_tiles(const Slab& slab, FillRule rule, const Paint& paint, const Canvas& canvas,
                 Workspace& space) {
  if (slab.wide_cells != nullptr) apply_rule(slab, rule, space.sums);
  space.sums.assign(slab.columns, 0);
  space.cover.assign(groups_for(slab.strips()), {});
  sweeps_for(paint, canvas).tiles(slab, paint, canvas, space);
  std::fill_n(slab.touched, (slab.rows / tile_rows + 1) * slab.strips(), 0);
}

/// Fills the rows of `canvas.band`, which are no more than `slab_rows`.
void fill_slab(const Contours& contours, const Paint& paint, const Canvas& canvas,
               Workspace& space) {
  space.slab_sides.select(space.sides, canvas.band.top, canvas.band.bottom);
  if (space.slab_sides.size() == 0) return;
  const PixelBox box = box_of(space.slab_sides, canvas.band.bottom);
  const Slab slab = tiled_slab(box, contours.simple, canvas, space);
  add_sides(space.slab_sides, slab, space);
  paint_tiles(slab, contours.rule, paint, canvas, space);
}

/// The same for sides that are too many to keep when shortened, and that lie within `box`.
void fill_slab_in_batches(const Contours& contours, PixelBox box, const Paint& paint,
                          const Canvas& canvas, Workspace& space) {
  box.top = std::max(box.top, canvas.band.top - static_cast<int>(Sides::max_reach)) - 3;
  box.bottom = canvas.band.bottom;
  const Slab slab = tiled_slab(box, contours.simple, canvas, space);
  for (std::size_t next = 0; next < space.sides.size();) {
    next = space.short_sides.shorten(space.sides, next);
    space.slab_sides.select(space.short_sides, canvas.band.top, box.bottom);
    add_sides(space.slab_sides, slab, space);
  }
  paint_tiles(slab, contours.rule, paint, canvas, space);
}

void fill(const Contours& contours, const Paint& paint, const Canvas& canvas,
          FillScratch& scratch) {
  if (contours.points.empty()) return;
  Workspace& space = scratch.workspace;
  const PixelBox box = place_sides(contours, canvas, space.sides);
  const int top = std::max(box.top, canvas.band.top);
  const int bottom = std::min(box.bottom, canvas.band.bottom);
  if (bottom <= top) return;
  const int columns = round_up(box.right - box.left, lanes);
  const int rows = box.bottom - box.top;
  bool in_batches = false;
  if (std::max(columns, rows) > static_cast<int>(Sides::max_reach) && any_too_long(space.sides)) {
    in_batches = space.short_sides.shorten(space.sides, 0) < space.sides.size();
    if (!in_batches) std::swap(space.sides, space.short_sides);
  }
  if (columns * rows <= max_small_cells && !in_batches) {
    constexpr int room = max_small_cells + lanes;
    const Slab slab{.cells = space.cells.at_least(room),
                    .wide_cells = contours.simple ? nullptr : space.wide_cells.at_least(room),
                    .left = box.left,
                    .top = box.top,
                    .columns = columns,
                    .rows = bottom - box.top};
    add_sides(space.sides, slab, space);
    if (!contours.simple && paint.kind == Paint::Kind::solid) {
      (canvas.grey ? sweep_wide<Grey> : sweep_wide<Rgba>)(slab, contours.rule, paint, canvas);
      return;
    }
    if (!contours.simple) apply_rule(slab, contours.rule, space.sums);
    sweeps_for(paint, canvas).whole(slab, paint, canvas);
    return;
  }
  if (top == box.top && bottom == box.bottom && rows <= whole_slab_rows && !in_batches) {
    // Rounding may carry the very end of a side into the row above.
    const PixelBox reach{box.left, box.top - 1, box.right, box.bottom};
    const Slab slab = tiled_slab(reach, contours.simple, canvas, space);
    add_sides(space.sides, slab, space);
    paint_tiles(slab, contours.rule, paint, canvas, space);
    return;
  }
  Canvas part = canvas;
  const int end = tile_bottom(bottom, canvas);
  for (part.band.top = tile_top(top, canvas); part.band.top < end; part.band.top += slab_rows) {
    part.band.bottom = std::min(part.band.top + slab_rows, end);
    if (in_batches) {
      fill_slab_in_batches(contours, box, paint, part, space);
    } else {
      fill_slab(contours, paint, part, space);
    }
  }
}

}  // namespace

FillKernels target_fill_kernels() { return {fill, fill_glow, widen, dither, strip_greys}; }

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#if HWY_ONCE
namespace anima::detail::raster {

HWY_EXPORT(target_fill_kernels);

FillKernels best_kernels() { return HWY_DYNAMIC_DISPATCH(target_fill_kernels)(); }

}  // namespace anima::detail::raster

anima::detail::FillKernels anima::detail::best_fill_kernels() { return raster::best_kernels(); }
#endif
