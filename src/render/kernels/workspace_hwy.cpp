#include <algorithm>
#include <cmath>
#include <cstring>

#include "render/kernels/workspace.hpp"

namespace anima::detail {

void Sides::grow(std::size_t room) {
  for (std::vector<float>* array : {&from_x_, &from_y_, &to_x_, &to_y_}) {
    array->resize(std::max<std::size_t>(2 * room, 512));
  }
}

inline void Sides::add(Vec2 from, Vec2 to) {
  const std::size_t index = size_;
  resize(index + 1);
  from_x()[index] = from.x;
  from_y()[index] = from.y;
  to_x()[index] = to.x;
  to_y()[index] = to.y;
}

/// Adds the sides of `all` from `first` up to `end`.
inline void Sides::append(Sides& all, std::size_t first, std::size_t end) {
  const std::size_t index = size_;
  resize(index + end - first);
  // A few at a time, into the margin if need be, which is quicker than a call for a short run.
  for (std::size_t i = 0; i < end - first; i += margin) {
    constexpr std::size_t bytes = margin * sizeof(float);
    std::memcpy(from_x() + index + i, all.from_x() + first + i, bytes);
    std::memcpy(from_y() + index + i, all.from_y() + first + i, bytes);
    std::memcpy(to_x() + index + i, all.to_x() + first + i, bytes);
    std::memcpy(to_y() + index + i, all.to_y() + first + i, bytes);
  }
}

void Sides::add_in_parts(Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const float reach = std::max(std::abs(along.x), std::abs(along.y));
  const int parts = reach > max_reach ? static_cast<int>(4 * reach / max_reach) : 1;
  Vec2 start = from;
  for (int part = 1; part < parts; ++part) {
    const Vec2 exact = from + along * (static_cast<float>(part) / static_cast<float>(parts));
    const Vec2 end{round_to(exact.x, 1.F / full_coverage), exact.y};
    add(start, end);
    start = end;
  }
  add(start, to);
}

std::size_t Sides::shorten(Sides& all, std::size_t first) {
  constexpr std::size_t max_sides = 50'000;
  resize(0);
  std::size_t i = first;
  for (; i < all.size() && size_ < max_sides; ++i) {
    // An upright side has no width, and so adds nothing.
    if (all.from_x()[i] == all.to_x()[i]) continue;
    add_in_parts({all.from_x()[i], all.from_y()[i]}, {all.to_x()[i], all.to_y()[i]});
  }
  return i;
}

// Of the sides above the rows only the width counts, so each run of them becomes one level side.
void Sides::select(Sides& all, int top, int bottom) {
  // Rounding may carry the very end of a side into the next row.
  const auto above = static_cast<float>(top - 1);
  const auto below = static_cast<float>(bottom + 1);
  const float* const from_xs = all.from_x();
  const float* const from_ys = all.from_y();
  const float* const to_xs = all.to_x();
  const float* const to_ys = all.to_y();
  const std::size_t count = all.size();
  size_ = 0;
  for (std::size_t i = 0; i < count;) {
    const auto is_above = [&] { return std::max(from_ys[i], to_ys[i]) < above; };
    const auto is_below = [&] { return std::min(from_ys[i], to_ys[i]) >= below; };
    const std::size_t first = i;
    if (is_above()) {
      for (++i; i < count && is_above() && from_xs[i] == to_xs[i - 1];) ++i;
      if (from_xs[first] != to_xs[i - 1]) {
        add_in_parts({from_xs[first], above}, {to_xs[i - 1], above});
      }
    } else if (is_below()) {
      for (++i; i < count && is_below();) ++i;
    } else {
      for (++i; i < count && !is_above() && !is_below();) ++i;
      append(all, first, i);
    }
  }
}

}  // namespace anima::detail
