// From cells to pixels: the vector twin of `Coverage::sweep`.
//
// The work goes down strips one vector wide, so that the running sum is one addition with nothing
// across lanes. Cells are cleared as they are read.

#if defined(ANIMA_RENDER_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_SWEEP_INL
#undef ANIMA_RENDER_SWEEP_INL
#else
#define ANIMA_RENDER_SWEEP_INL
#endif

#include <algorithm>
#include <cstring>

#include "render/kernels/shade-inl.hpp"
#include "render/kernels/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// The coverage of one strip's rows in turn.
struct CellCover {
  /// Out of 2^15, in the low halves.
  HWY_INLINE Halves next_row() {
    const Words cell = hn::Load(du, cells);
    hn::Store(hn::Zero(du), du, cells);
    cells += columns;
    sum += cell;
    const Halves covered = hn::Abs(as_halves(sum - hn::ShiftRight<16>(cell)));
    return hn::SaturatedAdd(covered, covered);
  }

  HWY_INLINE Halves apply(Halves alpha) {
    return hn::MulFixedPoint15(alpha, low_halves(next_row()));
  }

  HWY_INLINE void skip(int rows) {
    for (int row = 0; row < rows; ++row) next_row();
  }

  std::uint32_t* cells;
  std::ptrdiff_t columns;
  Words sum;
};

/// The same as `CellCover` gives for a pixel that is covered fully.
struct FullCover {
  static HWY_INLINE Halves apply(Halves alpha) {
    return hn::MulFixedPoint15(alpha, hn::Set(dh, 32'767));
  }
  static HWY_INLINE void skip(int /*rows*/) {}
};

HWY_INLINE Floats column_centres(int x) { return all(x) + hn::Iota(df, 0.5F); }
HWY_INLINE Floats row_centre(int y) { return all(y) + all(0.5F); }

template <class Cover>
HWY_INLINE Tint covered(Tint tint, Cover& cover) {
  tint.alpha = cover.apply(tint.alpha);
  return tint;
}

/// Paints the strip at `x` from `top` to `bottom`, which is not below the band.
template <class Pixel, class Shader, class Cover>
HWY_INLINE void paint_strip(const Canvas& canvas, const Shader& shader, Cover& cover, int x,
                            int top, int bottom) {
  const int room = canvas.band.right - x;
  if (HWY_UNLIKELY(top < canvas.band.top || room <= 0)) {
    const int first = room > 0 ? std::min(canvas.band.top, bottom) : bottom;
    cover.skip(first - top);
    if (first == bottom) return;
    top = first;
  }
  const Floats xs = column_centres(x);
  Floats y = row_centre(top);
  const std::ptrdiff_t stride = canvas.stride;
  Pixel* const pixels = canvas.row<Pixel>(top) + x;
  const std::ptrdiff_t end = (bottom - top) * stride;
  if (HWY_LIKELY(room >= lanes)) {
    const Pixel* const coming = pixels + std::min(room - 1, 23);
    for (std::ptrdiff_t at = 0; at != end; at += stride, y += all(1)) {
      prefetch_pixel(coming + at);
      blend_into(pixels + at, covered(shader.at(xs, y), cover));
    }
    return;
  }
  for (std::ptrdiff_t at = 0; at != end; at += stride, y += all(1)) {
    blend_into_first(room, pixels + at, covered(shader.at(xs, y), cover));
  }
}

/// Paints whole strips that are fully covered, along the rows, which is the quick way through
/// memory. Only the last strip may pass the surface's right edge.
template <class Pixel, class Shader>
HWY_INLINE void paint_block(const Canvas& canvas, const Shader& shader, PixelBox block) {
  FullCover cover;
  if (block.right > canvas.band.right) {
    block.right -= lanes;
    paint_strip<Pixel>(canvas, shader, cover, block.right, block.top, block.bottom);
  }
  const std::ptrdiff_t width = block.right - block.left;
  if (width <= 0) return;
  for (int row = std::max(block.top, canvas.band.top); row < block.bottom; ++row) {
    Pixel* const pixels = canvas.row<Pixel>(row) + block.left;
    const Floats y = row_centre(row);
    Floats xs = column_centres(block.left);
    const Pixel* const coming = pixels + std::min(2, canvas.band.bottom - 1 - row) * canvas.stride;
    for (std::ptrdiff_t at = 0; at < width; at += lanes, xs += all(lanes)) {
      prefetch_pixel(coming + at);
      blend_into(pixels + at, covered(shader.at(xs, y), cover));
    }
  }
}

/// For a small shape, where finding what to skip would cost more than it saves.
template <class Pixel, class Shader>
void sweep_whole(const Slab& given, const Paint& paint, const Canvas& surface) {
  const Slab slab = given;
  const Canvas canvas = surface;
  const Shader shader(paint);
  for (int column = 0; column < slab.columns; column += lanes) {
    CellCover cover{slab.cells + column, slab.columns, hn::Zero(du)};
    paint_strip<Pixel>(canvas, shader, cover, slab.left + column, slab.top, slab.top + slab.rows);
  }
}

/// A tile is this many rows of a strip.
inline constexpr int tile_rows = 8;

/// Which strips of a group a side passes through in these rows. Their marks are cleared.
HWY_INLINE std::uint64_t take_touched(std::uint8_t* touched, int strips, int rows) {
  std::uint64_t any = 0;
  for (int row = 0; row < rows; ++row, touched += strips) {
    std::uint64_t marks = 0;
    std::memcpy(&marks, touched, sizeof marks);
    std::memset(touched, 0, sizeof marks);
    any |= marks;
  }
  return any;
}

/// For a large shape. A tile that no side passes through is covered as the row above it was, so it
/// is skipped, or painted without a look at its cells.
template <class Pixel, class Shader>
void sweep_tiles(const Slab& given, const Paint& paint, const Canvas& surface, Workspace& space) {
  const Slab slab = given;
  const Canvas canvas = surface;
  const Shader shader(paint);
  const int strips = slab.columns / lanes;
  std::uint32_t* const sums = space.sums.data();
  for (int row = 0; row < slab.rows; row += tile_rows) {
    const int rows = std::min(tile_rows, slab.rows - row);
    const int top = slab.top + row;
    PixelBox block{0, top, 0, top + rows};
    for (int group = 0; group < strips / group_strips; ++group) {
      auto& [full, partial] = space.cover[group];
      std::uint8_t* const touched = slab.touched + row * strips + group * group_strips;
      const std::uint64_t edged = partial | take_touched(touched, strips, rows);
      const auto column_of = [&](std::uint64_t marks) {
        return group * group_columns + first_marked_column(marks);
      };
      full &= ~edged;
      for (std::uint64_t marks = full; marks != 0; marks &= marks - 1) {
        const int x = slab.left + column_of(marks);
        if (x != block.right) {
          paint_block<Pixel>(canvas, shader, block);
          block.left = x;
        }
        block.right = x + lanes;
      }
      partial = 0;
      for (std::uint64_t marks = edged; marks != 0; marks &= marks - 1) {
        const int column = column_of(marks);
        CellCover cover{slab.cells + row * slab.columns + column, slab.columns,
                        hn::LoadU(du, sums + column)};
        paint_strip<Pixel>(canvas, shader, cover, slab.left + column, top, top + rows);
        hn::StoreU(cover.sum, du, sums + column);
        const Halves below = hn::Abs(low_halves(cover.sum));
        const bool none = hn::AllTrue(dh, below == hn::Zero(dh));
        const bool whole = hn::AllTrue(dh, below == hn::Set(dh, full_coverage));
        const std::uint64_t mark = marks & (0 - marks);
        full |= whole ? mark : 0;
        partial |= whole || none ? 0 : mark;
      }
    }
    paint_block<Pixel>(canvas, shader, block);
  }
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
