// From sides to cells: the vector twin of `Coverage::add_side`.
//
// A cell holds two 16-bit sums over the pieces of sides that lie in its pixel: their signed width,
// and in the high half the share of that width which lies above them and so misses the pixel.
// That is enough for a winding of one. A wide cell has 32 bits for each, and so holds any winding.

#if defined(ANIMA_RENDER_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_WALK_INL
#undef ANIMA_RENDER_WALK_INL
#else
#define ANIMA_RENDER_WALK_INL
#endif

#include <algorithm>
#include <array>

#include "render/kernels/scatter-inl.hpp"
#include "render/kernels/sides-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// Where the sides start along one axis, and which way they go.
struct Axis {
  HWY_INLINE Axis(Floats from, Floats to)
      : pixel(hn::Floor(from)), offset(from - pixel), change(to - from) {}

  /// How far it is to the first line of the grid.
  [[nodiscard]] HWY_INLINE Floats gap() const {
    return hn::IfNegativeThenElse(change, offset, all(1) - offset);
  }

  /// `forward`, or its negative for the sides that run backward.
  [[nodiscard]] HWY_INLINE Words step(int forward) const {
    const auto backward = hn::BroadcastSignBit(hn::BitCast(di, change));
    return as_words(hn::Xor(hn::Set(di, forward), backward) - backward);
  }

  Floats pixel;
  Floats offset;
  Floats change;
};

/// Walks a vector of sides from pixel to pixel in step, with no branch but the last.
///
/// Progress is the width walked so far. It is a whole number at each column's edge, and widths are
/// differences of it rounded, so a column's sum is exact however its sides are cut.
class Walk {
 public:
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE Walk() {}

  HWY_INLINE void start(const Axis& across, const Axis& down, const Slab& slab, int row_step) {
    whole_ = hn::Abs(across.change) * all(full_coverage);
    direction_ = hn::CopySignToAbs(all(1), across.change);
    row_width_ = whole_ / hn::Max(hn::Abs(down.change), all(1e-20F));
    next_column_ = across.gap() * all(full_coverage);
    next_row_ = down.gap() * row_width_;

    half_slope_ = down.change * all(pixel_height / 2) / hn::Max(whole_, all(1));
    first_depth_ = as_words(hn::MulAdd(down.offset, all(pixel_height), all(rounder)));
    depth_step_ = down.step(pixel_height);

    // As in `whole_numbers`, with the sums that are the same for every side done once.
    const Words row = as_words(down.pixel + all(rounder));
    const Words column = as_words(across.pixel + all(rounder));
    const auto bits = [](int place) { return rounder_bits + place; };
    const std::uint32_t corner = bits(slab.top) * row_step + bits(slab.left);
    cell_ = row * hn::Set(du, row_step) + column - hn::Set(du, corner);
    column_step_ = across.step(1);
    row_step_ = down.step(row_step);
  }

  /// Each step gives `scatter` a vector of cells and what to add to them. What lies below the slab,
  /// and the sides that have ended, go to the `spare` cells.
  template <class Cell, bool tiled>
  HWY_INLINE void run(Words spare, Scatter<Cell, tiled>& scatter) {
    Floats progress = hn::Zero(df);
    Words x = as_words(all(rounder));
    auto ended = progress >= whole_;
    do {
      const Floats until = hn::Min(hn::Min(next_column_, next_row_), whole_);
      const Words next_x = as_words(hn::MulAdd(until, direction_, all(rounder)));
      const Words width = next_x - x;
      const Floats depth = hn::MulAdd(progress + until, half_slope_, hn::BitCast(df, first_depth_));
      const Words missed = as_words(hn::MulFixedPoint15(as_halves(width), as_halves(depth)));
      const Words wanted = hn::Or(cell_, as_words(hn::VecFromMask(df, ended)));
      scatter.add(hn::Min(wanted, spare), hn::ShiftLeft<16>(missed) + width);

      const auto sideways = next_column_ < next_row_;
      next_column_ += hn::IfThenElseZero(sideways, all(full_coverage));
      next_row_ += hn::IfThenZeroElse(sideways, row_width_);
      cell_ += hn::IfThenElse(hn::RebindMask(du, sideways), column_step_, row_step_);
      first_depth_ -= hn::IfThenZeroElse(hn::RebindMask(du, sideways), depth_step_);
      progress = until;
      x = next_x;
      ended = until >= whole_;
    } while (!hn::AllTrue(df, ended));
  }

 private:
  /// Just short of what 16 signed bits hold.
  static constexpr int pixel_height = 32'752;

  /// The progress at a side's end, at its next two crossings, and from one row to the next.
  Floats whole_;
  Floats next_column_;
  Floats next_row_;
  Floats row_width_;
  Floats direction_;
  /// How far below the top of the present row a side starts, and half of its fall by progress.
  Words first_depth_;
  Words depth_step_;
  Floats half_slope_;
  Words cell_;
  Words column_step_;
  Words row_step_;
};

template <class Cell, bool tiled>
HWY_NOINLINE void walk_sides(Sides& sides, const Slab& given, Cell* cells) {
  const Slab slab = given;
  const int row_step = tiled ? tiled_row_step : slab.columns;
  const Words spares = hn::Iota(du, static_cast<std::uint32_t>(row_step * slab.rows));
  std::array<Pieces<Cell>, 2> waiting;
  Scatter<Cell, tiled> scatter(slab, cells, spares, waiting);
  for (std::size_t next = 0; next < sides.size();) {
    // Several are started together, so that none waits for its divisions.
    Walk walks[8];
    std::size_t count = 0;
    for (; count < std::size(walks) && next < sides.size(); ++count, next += lanes) {
      const auto load = [&](const float* array) HWY_ATTR { return hn::LoadU(df, array + next); };
      walks[count].start({load(sides.from_x()), load(sides.to_x())},
                         {load(sides.from_y()), load(sides.to_y())}, slab, row_step);
    }
    for (std::size_t i = 0; i < count; ++i) Walk(walks[i]).run(spares, scatter);
  }
  scatter.finish();
}

/// Adds the sides, none longer than `Sides::max_reach`, to the slab's cells.
inline void add_sides(Sides& unsorted, const Slab& slab, Workspace& space) {
  pad(unsorted);
  // In a small slab no side is long enough for sorting to pay, so they are not even measured.
  const Steps steps = slab.columns + slab.rows > 96 ? count_steps(unsorted) : Steps{};
  const bool sorts = worth_sorting(steps, unsorted.size());
  if (sorts) sort_by_length(unsorted, steps, space);
  Sides& sides = sorts ? space.sorted_sides : unsorted;

  const auto walk = [&]<class Cell>(Cell* cells) {
    (slab.touched != nullptr ? walk_sides<Cell, true> : walk_sides<Cell, false>)(sides, slab,
                                                                                 cells);
  };
  slab.wide_cells != nullptr ? walk(slab.wide_cells) : walk(slab.cells);
  const int rest = slab.touched != nullptr ? slab.rows % tile_rows : 0;
  const int spare = (slab.rows - rest) * slab.columns + rest * lanes;
  hn::Store(hn::Zero(du), du, slab.cells + spare);
  if (slab.wide_cells != nullptr) std::fill_n(slab.wide_cells + spare, lanes, 0);
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
