// The fill rule, for contours that cross: the vector twin of the rule in `Coverage::sweep`.
//
// Their winding can be any number, so they are walked into wide cells (walk-inl.hpp). This step
// sums those down each column, applies the rule, and leaves the ordinary cells that give the same
// coverage, so that the sweep (sweep-inl.hpp) is the one that simple contours have.

#if defined(ANIMA_RENDER_WINDING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_WINDING_INL
#undef ANIMA_RENDER_WINDING_INL
#else
#define ANIMA_RENDER_WINDING_INL
#endif

#include <algorithm>
#include <bit>

#include "render/kernels/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// From a signed area to a coverage between 0 and `full_coverage`.
class Rule {
 public:
  HWY_INLINE explicit Rule(FillRule rule)
      : mask_(hn::Set(du, rule == FillRule::evenodd ? 2 * full_coverage - 1 : ~0U)),
        fold_(hn::Set(du, rule == FillRule::evenodd ? 2 * full_coverage : ~0U)) {}

  [[nodiscard]] HWY_INLINE Words coverage(Words area) const {
    const Words size = hn::And(as_words(hn::Abs(hn::BitCast(di, area))), mask_);
    return hn::Min(hn::Min(size, fold_ - size), hn::Set(du, full_coverage));
  }

 private:
  Words mask_;
  Words fold_;
};

/// The two sums of a vector of wide cells.
struct WideSums {
  Words widths;
  Words missed;
};

/// Reads the cells, and clears them.
HWY_INLINE WideSums take_wide(std::uint64_t* cells) {
  auto* const halves = reinterpret_cast<std::uint32_t*>(cells);
  const Words first = hn::Load(du, halves);
  const Words second = hn::Load(du, halves + lanes);
  hn::Store(hn::Zero(du), du, halves);
  hn::Store(hn::Zero(du), du, halves + lanes);
  return {hn::ConcatEven(du, second, first), hn::ConcatOdd(du, second, first)};
}

/// Turns the vector of wide cells at `index` into ordinary ones, and clears it. `sums` has the
/// signed width of all that lies above it.
HWY_INLINE void narrow(const Slab& slab, std::ptrdiff_t index, const Rule& rule,
                       std::uint32_t* sums) {
  const WideSums wide = take_wide(slab.wide_cells + index);
  const Words above = hn::LoadU(du, sums);
  const Words below = above + wide.widths;
  hn::StoreU(below, du, sums);
  const Words covered = rule.coverage(below);
  const Words width = hn::And(covered - rule.coverage(above), hn::Set(du, 0xffff));
  const Words missed = covered - rule.coverage(below - wide.missed);
  hn::Store(hn::ShiftLeft<16>(missed) + width, du, slab.cells + index);
}

/// Does that for all of a slab, or for what was touched of it.
inline void apply_rule(const Slab& given, FillRule fill_rule, std::vector<std::uint32_t>& scratch) {
  const Slab slab = given;
  const Rule rule(fill_rule);
  scratch.assign(slab.columns, 0);
  std::uint32_t* const sums = scratch.data();
  if (slab.touched == nullptr) {
    for (std::ptrdiff_t row = 0; row < slab.rows * slab.columns; row += slab.columns) {
      for (int x = 0; x < slab.columns; x += lanes) narrow(slab, row + x, rule, sums + x);
    }
    return;
  }
  for (int top = 0; top < slab.rows; top += tile_rows) {
    const int rows = std::min(tile_rows, slab.rows - top);
    for (int first = 0; first < slab.strips(); first += group_strips) {
      std::uint64_t marks = touched_tiles(slab, top / tile_rows, first);
      for (; marks != 0; marks &= marks - 1) {
        const int x = (first + std::countr_zero(marks)) * lanes;
        const int tile = top * slab.columns + x * tile_rows;
        for (int row = 0; row < rows; ++row) narrow(slab, tile + row * lanes, rule, sums + x);
      }
    }
  }
}

/// As `StripCells`, for wide cells.
struct WideStripCells {
  HWY_INLINE Halves take_row() {
    const WideSums wide = take_wide(cells);
    cells += columns;
    sum += wide.widths;
    return as_halves(rule.coverage(sum - wide.missed));
  }

  std::uint64_t* cells;
  std::ptrdiff_t columns;
  Words sum;
  Rule rule;
};

/// `apply_rule` and `sweep_whole` in one pass, for a plain colour, which most strokes have.
template <class Pixel>
void sweep_wide(const Slab& given, FillRule rule, const Paint& paint, const Canvas& surface) {
  const Slab slab = given;
  const Canvas canvas = surface;
  const SolidShader shader(paint);
  for (int column = 0; column < slab.columns; column += lanes) {
    CoverOf<WideStripCells> cover{
        {slab.wide_cells + column, slab.columns, hn::Zero(du), Rule(rule)}};
    paint_strip<Pixel>(canvas, shader, cover, slab.left + column, slab.top, slab.top + slab.rows);
  }
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
