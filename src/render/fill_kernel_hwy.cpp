// The kernels of fill_kernel.cpp in vectors. A shape's sides are walked into cells (walk-inl.hpp),
// and the cells are swept into pixels (sweep-inl.hpp) in the colours of a shader (shade-inl.hpp).

#include "render/fill_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/fill_kernel_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE || \
    HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128

namespace anima::detail::raster::HWY_NAMESPACE {
FillKernels target_fill_kernels() { return {}; }
}  // namespace anima::detail::raster::HWY_NAMESPACE

#else

#include "render/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {
namespace {

/// A shape of more cells than this is swept in tiles, a slab of rows at a time.
constexpr int max_small_cells = 96 * 96;
constexpr int slab_cells = 128 * 1024;
constexpr int min_slab_rows = 4 * tile_rows;

constexpr int round_up(int value, int step) { return (value + step - 1) / step * step; }

/// The two sweeps for one kind of paint.
struct Sweeps {
  void (*whole)(const Slab&, const Paint&, const Canvas&);
  void (*tiles)(const Slab&, const Paint&, const Canvas&, Workspace&);
};

template <class Shader>
constexpr Sweeps sweeps_with{sweep_whole<Shader>, sweep_tiles<Shader>};

template <Paint::Kind Kind>
const Sweeps& gradient_sweeps(const Paint& paint) {
  if (paint.last == 1) return sweeps_with<GradientShader<Kind, TwoColors> >;
  return sweeps_with<GradientShader<Kind, ManyColors> >;
}

const Sweeps& sweeps_for(const Paint& paint) {
  if (paint.kind == Paint::Kind::linear) return gradient_sweeps<Paint::Kind::linear>(paint);
  if (paint.kind == Paint::Kind::radial) return gradient_sweeps<Paint::Kind::radial>(paint);
  return sweeps_with<SolidShader>;
}

void fill_large(const PixelBox& box, const Paint& paint, const Canvas& canvas, Workspace& space) {
  const int left = box.left / lanes * lanes;
  // With an odd number of groups, a tile's rows do not compete for one place in the cache.
  const int groups = round_up(box.right - left, group_columns) / group_columns | 1;
  const int columns = groups * group_columns;
  const int rows = std::max(slab_cells / columns / tile_rows * tile_rows, min_slab_rows);
  const int room = std::max(columns * rows, slab_cells) + lanes;
  Slab slab{space.cells.at_least(room), space.touched.at_least(room / lanes), left, 0, columns, 0};
  space.sums.assign(columns, 0);
  space.cover.assign(groups, {});
  for (slab.top = box.top; slab.top < box.bottom; slab.top += rows) {
    slab.rows = std::min(rows, box.bottom - slab.top);
    space.slab_sides.select(space.sides, static_cast<float>(slab.top - 1),
                            static_cast<float>(slab.top + slab.rows + 1));
    add_sides(space.slab_sides, slab, space.pieces);
    sweeps_for(paint).tiles(slab, paint, canvas, space);
  }
}

void fill(const Contours& contours, const Paint& paint, const Canvas& canvas,
          FillScratch& scratch) {
  if (contours.points.empty()) return;
  Workspace& space = scratch.workspace;
  PixelBox box = place_sides(contours, canvas, space.sides);
  const int width = box.right - box.left;
  const int height = box.bottom - box.top;
  if (std::max(width, height) > static_cast<int>(Sides::max_reach) && !space.sides.shorten()) {
    fill_plain(contours, paint, canvas, scratch);
    return;
  }
  // Rows above the band are still summed, and all else is as it would be with no band.
  box.bottom = std::min(box.bottom, canvas.band.bottom);
  if (box.bottom <= std::max(box.top, canvas.band.top)) return;
  const int columns = round_up(width, lanes);
  if (columns * height > max_small_cells) {
    fill_large(box, paint, canvas, space);
    return;
  }
  const Slab slab{.cells = space.cells.at_least(max_small_cells + lanes),
                  .left = box.left,
                  .top = box.top,
                  .columns = columns,
                  .rows = box.bottom - box.top};
  add_sides(space.sides, slab, space.pieces);
  sweeps_for(paint).whole(slab, paint, canvas);
}

void fill_glow(const Glow& glow, const Paint& paint, const Canvas& surface) {
  const Canvas canvas = surface;
  const PixelBox box = glow.pixels(canvas.band);
  GradientShader<Paint::Kind::radial, OneHue> shader(paint);
  FullCover cover;
  for (int x = box.left; x < box.right; x += lanes) {
    const Band rows = glow.rows(x, x + lanes, box);
    if (rows.top < rows.bottom) paint_strip(canvas, shader, cover, x, rows.top, rows.bottom);
  }
}

}  // namespace

FillKernels target_fill_kernels() { return {fill, fill_glow}; }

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
