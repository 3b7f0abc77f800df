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
#include <array>
#include <bit>
#include <type_traits>

#include "render/kernels/shade-inl.hpp"
#include "render/kernels/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// The cells of one strip, from the top down.
struct StripCells {
  /// The next row's coverage, out of `full_coverage`, in the low halves.
  HWY_INLINE Halves take_row() {
    const Words cell = hn::Load(du, cells);
    hn::Store(hn::Zero(du), du, cells);
    cells += columns;
    sum += cell;
    return hn::Abs(as_halves(sum - hn::ShiftRight<16>(cell)));
  }

  std::uint32_t* cells;
  std::ptrdiff_t columns;
  Words sum;
};

/// Multiplies alpha by the coverage of one strip's rows in turn.
template <class Cells>
struct CoverOf : Cells {
  HWY_INLINE Halves apply(Halves alpha) {
    const Halves covered = this->take_row();
    return hn::MulFixedPoint15(alpha, low_halves(hn::SaturatedAdd(covered, covered)));
  }

  HWY_INLINE void skip(int rows) {
    for (int row = 0; row < rows; ++row) this->take_row();
  }
};

using CellCover = CoverOf<StripCells>;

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

/// How far right of a strip the pixels are fetched.
inline constexpr int prefetched_column = 23;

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
    const Pixel* const coming = pixels + std::min(room - 1, prefetched_column);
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

/// An opaque colour needs no look at the pixels that it covers fully.
template <class Pixel>
HWY_INLINE void cover_block(const Canvas& canvas, const SolidShader& shader,
                            const PixelBox& block) {
  std::array<Pixel, lanes> color{};
  blend_into(color.data(), shader.at(hn::Zero(df), hn::Zero(df)));
  const hn::Rebind<Pixel, decltype(du)> tag;
  const auto vector = hn::LoadU(tag, color.data());
  for (int row = std::max(block.top, canvas.band.top); row < block.bottom; ++row) {
    Pixel* const pixels = canvas.row<Pixel>(row);
    for (std::ptrdiff_t x = block.left; x < block.right; x += lanes)
      hn::StoreU(vector, tag, pixels + x);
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
  if constexpr (std::is_same_v<Shader, SolidShader>) {
    if (shader.is_opaque()) return cover_block<Pixel>(canvas, shader, block);
  }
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
    CellCover cover{{slab.cells + column, slab.columns, hn::Zero(du)}};
    paint_strip<Pixel>(canvas, shader, cover, slab.left + column, slab.top, slab.top + slab.rows);
  }
}

/// `paint_strip` for a whole tile that lies within the band. An edge goes on into the tile below or
/// one beside that, so the pixels `ahead` further on are fetched.
template <class Pixel, class Shader>
HWY_INLINE void paint_tile(Pixel* pixels, std::ptrdiff_t stride, std::ptrdiff_t ahead,
                           const Shader& shader, CellCover& cover, int x, int top) {
  const Floats xs = column_centres(x);
  Floats y = row_centre(top);
  HWY_UNROLL(8)
  for (int row = 0; row < tile_rows; ++row, pixels += stride, y += all(1)) {
    prefetch_pixel(pixels + ahead);
    blend_into(pixels, covered(shader.at(xs, y), cover));
  }
}

/// For a large shape. A tile that no side passes through is covered as the row above it was, so it
/// is skipped, or painted without a look at its cells.
template <class Pixel, class Shader>
void sweep_tiles(const Slab& given, const Paint& paint, const Canvas& surface, Workspace& space) {
  const Slab slab = given;
  const Canvas canvas = surface;
  const Shader shader(paint);
  std::uint32_t* const sums = space.sums.data();
  for (int row = 0; row < slab.rows; row += tile_rows) {
    const int rows = std::min(tile_rows, slab.rows - row);
    const int top = slab.top + row;
    const bool whole_tiles = rows == tile_rows && top >= canvas.band.top;
    const int inner_columns = whole_tiles ? canvas.band.right - slab.left - lanes + 1 : 0;
    const std::ptrdiff_t ahead =
        std::min(canvas.band.bottom - top - rows, tile_rows) * canvas.stride;
    Pixel* const pixels = whole_tiles ? canvas.row<Pixel>(top) + slab.left : nullptr;
    for (int first = 0; first < slab.strips(); first += group_strips) {
      auto [full, partial] = space.cover[first / group_strips];
      const std::uint64_t edged = partial | touched_tiles(slab, row / tile_rows, first);
      const std::uint64_t inside = full &= ~edged;
      partial = 0;
      for (std::uint64_t marks = edged; marks != 0; marks &= marks - 1) {
        const int column = (first + std::countr_zero(marks)) * lanes;
        CellCover cover{{slab.cells + row * slab.columns + column * tile_rows, lanes,
                         hn::LoadU(du, sums + column)}};
        if (HWY_LIKELY(column < inner_columns)) {
          paint_tile(pixels + column, canvas.stride, ahead, shader, cover, slab.left + column, top);
        } else {
          paint_strip<Pixel>(canvas, shader, cover, slab.left + column, top, top + rows);
        }
        hn::StoreU(cover.sum, du, sums + column);
        const Halves below = hn::Abs(low_halves(cover.sum));
        const bool none = hn::AllTrue(dh, below == hn::Zero(dh));
        const bool whole = hn::AllTrue(dh, below == hn::Set(dh, full_coverage));
        const std::uint64_t mark = marks & (0 - marks);
        full |= mark & (0 - std::uint64_t{whole});
        partial |= mark & (std::uint64_t{whole} + std::uint64_t{none} - 1);
      }
      space.cover[first / group_strips] = {full, partial};
      // Adding its lowest bit to a run of ones leaves a one just past it.
      for (std::uint64_t runs = inside; runs != 0;) {
        const std::uint64_t past = runs + (runs & (0 - runs));
        const auto x = [&](std::uint64_t marks) {
          return slab.left + (first + std::countr_zero(marks)) * lanes;
        };
        paint_block<Pixel>(canvas, shader, {x(runs), top, x(past), top + rows});
        runs &= past;
      }
    }
  }
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
