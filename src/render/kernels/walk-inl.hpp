// From contours to cells: the vector twin of `Coverage::load` and `Coverage::add_side`.
//
// A cell holds two 16-bit sums over the pieces of sides that lie in its pixel: their signed width,
// and in the high half the share of that width which lies above them and so misses the pixel.

#if defined(ANIMA_RENDER_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_WALK_INL
#undef ANIMA_RENDER_WALK_INL
#else
#define ANIMA_RENDER_WALK_INL
#endif

#include <algorithm>
#include <array>

#include "render/kernels/fill_kernel.hpp"
#include "render/kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

/// The cells of some rows of a shape. They are followed by one spare cell for each lane.
struct Slab {
  std::uint32_t* cells = nullptr;
  /// Null for a small shape, which is swept whole.
  std::uint8_t* touched = nullptr;
  int left = 0;
  int top = 0;
  int columns = 0;
  int rows = 0;
};

/// Keeps a damaged outline's numbers in range, and rounds to the steps that widths are counted in.
HWY_INLINE Floats settle(Floats place, Floats limit) {
  return hn::Round(confine(place, limit) * all(full_coverage)) * all(1.F / full_coverage);
}

/// Takes the contours to pixels, as `sides`, and returns the pixels that they span.
HWY_INLINE PixelBox place_sides(const Contours& contours, const Canvas& canvas, Sides& sides) {
  std::span<const Vec2> points = contours.points;
  sides.resize(points.size());
  std::array<Vec2, lanes> few;
  if (points.size() < lanes) {
    few.fill(points.front());
    std::copy(points.begin(), points.end(), few.begin());
    points = few;
  }
  float* const from_x = sides.from_x();
  float* const from_y = sides.from_y();
  float* const to_x = sides.to_x();
  float* const to_y = sides.to_y();
  const Affine m = contours.matrix;
  const Floats width = all(canvas.band.right);
  const Floats height = all(canvas.height);
  Floats left = width;
  Floats top = height;
  Floats right = hn::Zero(df);
  Floats bottom = hn::Zero(df);
  for (std::size_t next = 0; next < points.size(); next += lanes) {
    const std::size_t i = std::min(next, points.size() - lanes);
    const Floats first = hn::LoadU(df, &points[i].x);
    const Floats second = hn::LoadU(df, &points[i + lanes / 2].x);
    const Floats u = hn::ConcatEven(df, second, first);
    const Floats v = hn::ConcatOdd(df, second, first);
    const Floats x = settle(hn::MulAdd(u, all(m.a), hn::MulAdd(v, all(m.c), all(m.e))), width);
    const Floats y = settle(hn::MulAdd(u, all(m.b), hn::MulAdd(v, all(m.d), all(m.f))), height);
    hn::StoreU(x, df, from_x + i);
    hn::StoreU(y, df, from_y + i);
    hn::StoreU(x, df, to_x + i - 1);
    hn::StoreU(y, df, to_y + i - 1);
    left = hn::Min(left, x);
    top = hn::Min(top, y);
    right = hn::Max(right, x);
    bottom = hn::Max(bottom, y);
  }
  std::uint32_t begin = 0;
  for (const std::uint32_t end : contours.ends) {
    if (end == begin) continue;
    to_x[end - 1] = from_x[begin];
    to_y[end - 1] = from_y[begin];
    begin = end;
  }
  sides.resize(begin);
  return {static_cast<int>(hn::GetLane(hn::MinOfLanes(df, left))),
          static_cast<int>(hn::GetLane(hn::MinOfLanes(df, top))),
          static_cast<int>(hn::GetLane(hn::MaxOfLanes(df, right))) + 1,
          static_cast<int>(hn::GetLane(hn::MaxOfLanes(df, bottom))) + 1};
}

/// Fills the last vector with sides of no length.
HWY_INLINE void pad(Sides& sides) {
  for (float* array : {sides.from_x(), sides.from_y(), sides.to_x(), sides.to_y()}) {
    hn::StoreU(hn::Zero(df), df, array + sides.size());
  }
}

inline bool any_too_long(Sides& sides) {
  pad(sides);
  Floats reach = hn::Zero(df);
  for (std::size_t i = 0; i < sides.size(); i += lanes) {
    const Floats width =
        hn::AbsDiff(hn::LoadU(df, sides.from_x() + i), hn::LoadU(df, sides.to_x() + i));
    const Floats height =
        hn::AbsDiff(hn::LoadU(df, sides.from_y() + i), hn::LoadU(df, sides.to_y() + i));
    reach = hn::Max(reach, hn::Max(width, height));
  }
  return !hn::AllFalse(df, reach > all(Sides::max_reach));
}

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

/// The most pieces that one vector of sides is cut into, and how many are gathered before adding.
inline constexpr std::size_t max_walk =
    lanes * (2 * static_cast<std::size_t>(Sides::max_reach) + 8);
inline constexpr std::size_t batch = 512;

/// Walks a vector of sides from pixel to pixel in step, with no branch but the last.
///
/// Progress is the width walked so far. It is a whole number at each column's edge, and widths are
/// differences of it rounded, so a column's sum is exact however its sides are cut.
class Walk {
 public:
  /// On Arm, GCC would compile an implicit one for the wrong instruction set.
  HWY_INLINE Walk() {}

  HWY_INLINE void start(const Axis& across, const Axis& down, const Slab& slab) {
    whole_ = hn::Abs(across.change) * all(full_coverage);
    direction_ = hn::CopySignToAbs(all(1), across.change);
    row_width_ = whole_ / hn::Max(hn::Abs(down.change), all(1e-20F));
    next_column_ = across.gap() * all(full_coverage);
    next_row_ = down.gap() * row_width_;

    half_slope_ = down.change * all(pixel_height / 2) / hn::Max(whole_, all(1));
    first_depth_ = as_words(hn::MulAdd(down.offset, all(pixel_height), all(rounder)));
    depth_step_ = down.step(pixel_height);

    const Floats row = down.pixel - all(slab.top);
    const Floats index = hn::MulAdd(row, all(slab.columns), across.pixel - all(slab.left));
    cell_ = as_words(hn::ConvertTo(di, index));
    column_step_ = across.step(1);
    row_step_ = down.step(slab.columns);
  }

  /// Each step writes a vector of cell indices, then a vector of what to add to them. What lies
  /// below the slab, and the sides that have ended, go to the `spare` cells. Returns the end.
  HWY_INLINE std::uint32_t* run(Words spare, std::uint32_t* out) {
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
      hn::StoreU(hn::Min(wanted, spare), du, out);
      hn::StoreU(hn::ShiftLeft<16>(missed) + width, du, out + lanes);
      out += 2 * lanes;

      const auto sideways = next_column_ < next_row_;
      next_column_ += hn::IfThenElseZero(sideways, all(full_coverage));
      next_row_ += hn::IfThenZeroElse(sideways, row_width_);
      cell_ += hn::IfThenElse(hn::RebindMask(du, sideways), column_step_, row_step_);
      first_depth_ -= hn::IfThenZeroElse(hn::RebindMask(du, sideways), depth_step_);
      progress = until;
      x = next_x;
      ended = until >= whole_;
    } while (!hn::AllTrue(df, ended));
    return out;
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

HWY_INLINE void add_pieces(const std::uint32_t* piece, const std::uint32_t* end, const Slab& slab) {
  std::uint32_t* const cells = slab.cells;
  std::uint8_t* const touched = slab.touched;
  if (touched == nullptr) {
    for (; piece != end; piece += 2 * lanes) {
      for (int i = 0; i < lanes; ++i) cells[piece[i]] += piece[lanes + i];
    }
    return;
  }
  for (; piece != end; piece += 2 * lanes) {
    for (int i = 0; i < lanes; ++i) {
      const std::uint32_t cell = piece[i];
      cells[cell] += piece[lanes + i];
      touched[cell / lanes] = 1;
    }
  }
}

/// Adds the sides, none longer than `Sides::max_reach`, to the slab's cells.
inline void add_sides(Sides& sides, const Slab& given, std::vector<std::uint32_t>& pieces) {
  const Slab slab = given;
  pieces.resize(2 * (batch + max_walk));
  pad(sides);
  const int spare = slab.columns * slab.rows;
  const Words spares = hn::Iota(du, static_cast<std::uint32_t>(spare));
  std::uint32_t* const begin = pieces.data();
  std::uint32_t* end = begin;
  for (std::size_t next = 0; next < sides.size();) {
    // Several are started together, so that none waits for its divisions.
    Walk walks[8];
    std::size_t count = 0;
    for (; count < std::size(walks) && next < sides.size(); ++count, next += lanes) {
      const auto load = [&](const float* array) HWY_ATTR { return hn::LoadU(df, array + next); };
      walks[count].start({load(sides.from_x()), load(sides.to_x())},
                         {load(sides.from_y()), load(sides.to_y())}, slab);
    }
    for (std::size_t i = 0; i < count; ++i) {
      end = Walk(walks[i]).run(spares, end);
      if (end <= begin + 2 * batch) continue;
      add_pieces(begin, end, slab);
      end = begin;
    }
  }
  add_pieces(begin, end, slab);
  hn::Store(hn::Zero(du), du, slab.cells + spare);
  if (slab.touched != nullptr) slab.touched[spare / lanes] = 0;
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
