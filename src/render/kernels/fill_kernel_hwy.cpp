// The kernels of fill_kernel.cpp in vectors. A shape's sides are walked into cells (walk-inl.hpp),
// and the cells are swept into pixels (sweep-inl.hpp) in the colours of a shader (shade-inl.hpp).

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

#include "render/kernels/glow-inl.hpp"
#include "render/kernels/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {
namespace {

/// A shape of more cells than this is swept in tiles, a slab of rows at a time.
constexpr int max_small_cells = 96 * 96;
constexpr int slab_rows = 192;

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

/// With an odd number of groups, a tile's rows do not compete for one place in the cache.
constexpr int groups_for(int columns) {
  return round_up(columns, group_columns) / group_columns | 1;
}

/// Fills the rows of `canvas.band`, which are no more than `slab_rows`.
void fill_slab(const Paint& paint, const Canvas& canvas, Workspace& space) {
  const PixelBox box = space.other_sides.select(space.sides, canvas.band.top, canvas.band.bottom);
  if (box.right <= box.left) return;
  // Enough for any shape on this surface, so that no later frame needs more.
  const int most_columns = groups_for(canvas.band.right + 1) * group_columns;
  const int most_rows = std::min(slab_rows + static_cast<int>(Sides::max_reach), canvas.height) + 4;
  const int room = most_columns * most_rows + lanes;
  space.sums.reserve(most_columns);
  space.cover.reserve(most_columns / group_columns);

  const int left = box.left / lanes * lanes;
  const int groups = groups_for(box.right - left);
  const Slab slab{.cells = space.cells.at_least(room),
                  .touched = space.touched.at_least(room / lanes),
                  .left = left,
                  .top = box.top,
                  .columns = groups * group_columns,
                  .rows = box.bottom - box.top};
  space.sums.assign(slab.columns, 0);
  space.cover.assign(groups, {});
  add_sides(space.other_sides, slab, space.pieces);
  sweeps_for(paint).tiles(slab, paint, canvas, space);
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
  if (std::max(columns, rows) > static_cast<int>(Sides::max_reach) && any_too_long(space.sides)) {
    if (!space.other_sides.shorten(space.sides)) {
      fill_plain(contours, paint, canvas, scratch);
      return;
    }
    std::swap(space.sides, space.other_sides);
  }
  if (columns * rows <= max_small_cells) {
    const Slab slab{.cells = space.cells.at_least(max_small_cells + lanes),
                    .left = box.left,
                    .top = box.top,
                    .columns = columns,
                    .rows = bottom - box.top};
    add_sides(space.sides, slab, space.pieces);
    sweeps_for(paint).whole(slab, paint, canvas);
    return;
  }
  for (Canvas part = canvas; (part.band.top = std::max(part.band.top, top)) < bottom;
       part.band.top += slab_rows) {
    part.band.bottom = std::min(part.band.top + slab_rows, bottom);
    fill_slab(paint, part, space);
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
