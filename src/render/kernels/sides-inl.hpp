// From contours to sides in pixels, ready to be walked (walk-inl.hpp): the vector twin of
// `Coverage::load`.

#if defined(ANIMA_RENDER_SIDES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ANIMA_RENDER_SIDES_INL
#undef ANIMA_RENDER_SIDES_INL
#else
#define ANIMA_RENDER_SIDES_INL
#endif

#include <algorithm>
#include <array>
#include <numeric>

#include "render/kernels/fill_kernel.hpp"
#include "render/kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::raster::HWY_NAMESPACE {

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

/// The pixels that some sides span, if there are any, down to `bottom`.
inline PixelBox box_of(Sides& sides, int bottom) {
  Floats left = all(far_edge);
  Floats top = all(bottom);
  Floats right = hn::Zero(df);
  const auto widen = [&](float* xs, float* ys) HWY_ATTR {
    hn::StoreU(all(xs[0]), df, xs + sides.size());
    hn::StoreU(all(ys[0]), df, ys + sides.size());
    for (std::size_t i = 0; i < sides.size(); i += lanes) {
      left = hn::Min(left, hn::LoadU(df, xs + i));
      right = hn::Max(right, hn::LoadU(df, xs + i));
      top = hn::Min(top, hn::LoadU(df, ys + i));
    }
  };
  widen(sides.from_x(), sides.from_y());
  widen(sides.to_x(), sides.to_y());
  // Rounding may carry the very end of a side into the row above.
  return {static_cast<int>(hn::GetLane(hn::MinOfLanes(df, left))),
          static_cast<int>(hn::GetLane(hn::MinOfLanes(df, top))) - 1,
          static_cast<int>(hn::GetLane(hn::MaxOfLanes(df, right))) + 1, bottom};
}

/// Fills the last vector with sides of no length.
HWY_INLINE void pad(Sides& sides) {
  for (float* array : {sides.from_x(), sides.from_y(), sides.to_x(), sides.to_y()}) {
    hn::StoreU(hn::Zero(df), df, array + sides.size());
  }
}

/// How wide and how tall a vector of sides are.
struct Extents {
  HWY_INLINE Extents(Sides& sides, std::size_t i)
      : width(hn::AbsDiff(hn::LoadU(df, sides.from_x() + i), hn::LoadU(df, sides.to_x() + i))),
        height(hn::AbsDiff(hn::LoadU(df, sides.from_y() + i), hn::LoadU(df, sides.to_y() + i))) {}

  /// About how many lines of the grid they cross, each of which is a step of the walk.
  [[nodiscard]] HWY_INLINE Floats steps() const { return width + height; }

  Floats width;
  Floats height;
};

inline bool any_too_long(Sides& sides) {
  pad(sides);
  Floats reach = hn::Zero(df);
  for (std::size_t i = 0; i < sides.size(); i += lanes) {
    const Extents extents(sides, i);
    reach = hn::Max(reach, hn::Max(extents.width, extents.height));
  }
  return !hn::AllFalse(df, reach > all(Sides::max_reach));
}

/// The steps that it takes to walk all of some sides, and the longest of them.
struct Steps {
  float total = 0;
  float most = 0;
};

/// For sides that are padded.
HWY_INLINE Steps count_steps(Sides& sides) {
  Floats total = hn::Zero(df);
  Floats most = hn::Zero(df);
  for (std::size_t i = 0; i < sides.size(); i += lanes) {
    const Floats steps = Extents(sides, i).steps();
    total += steps;
    most = hn::Max(most, steps);
  }
  return {hn::GetLane(hn::SumOfLanes(df, total)), hn::GetLane(hn::MaxOfLanes(df, most))};
}

/// A vector of sides takes as long to walk as the longest of them, so sides of mixed lengths are
/// sorted first. Cells are sums of whole numbers, and come out the same in any order.
HWY_INLINE bool worth_sorting(const Steps& steps, std::size_t count) {
  // Tuned on the icons of `art`: sorting pays at 64 and 256 px, and does not at 24 px.
  const float mean = steps.total / static_cast<float>(count);
  return count > 2 * lanes && steps.most > 2 * mean + 20;
}

/// A counting sort by length of padded sides, into `space.sorted_sides`.
inline void sort_by_length(Sides& sides, const Steps& steps, Workspace& space) {
  constexpr int buckets = 32;
  const std::size_t count = sides.size();
  if (space.buckets.size() < count + lanes) space.buckets.resize(2 * (count + lanes));
  std::int32_t* const bucket_of = space.buckets.data();
  const Floats scale = all((buckets - 1) / steps.most);
  for (std::size_t i = 0; i < count; i += lanes) {
    hn::StoreU(hn::ConvertTo(di, Extents(sides, i).steps() * scale), di, bucket_of + i);
  }
  std::array<std::uint32_t, buckets + 1> starts{};
  for (std::size_t i = 0; i < count; ++i) ++starts[bucket_of[i] + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Sides& sorted = space.sorted_sides;
  sorted.resize(count);
  const std::array from{sides.from_x(), sides.from_y(), sides.to_x(), sides.to_y()};
  const std::array to{sorted.from_x(), sorted.from_y(), sorted.to_x(), sorted.to_y()};
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t place = starts[bucket_of[i]]++;
    for (std::size_t k = 0; k < from.size(); ++k) to[k][place] = from[k][i];
  }
  pad(sorted);
}

}  // namespace anima::detail::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
