#include <algorithm>
#include <cmath>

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
PixelBox Sides::select(Sides& all, int top, int bottom) {
  // Rounding may carry the very end of a side into the next row.
  const auto above = static_cast<float>(top - 1);
  const auto below = static_cast<float>(bottom + 1);
  Bounds box{{far_edge, above}, {}};
  const auto keep = [&](Vec2 from, Vec2 to) {
    box.min = {std::min({box.min.x, from.x, to.x}), std::min({box.min.y, from.y, to.y})};
    box.max.x = std::max({box.max.x, from.x, to.x});
  };
  Vec2 run_from{0, above};
  Vec2 run_to = run_from;
  const auto end_run = [&] {
    if (run_from.x == run_to.x) return;
    keep(run_from, run_to);
    add_in_parts(run_from, run_to);
  };
  resize(0);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Vec2 from{all.from_x()[i], all.from_y()[i]};
    const Vec2 to{all.to_x()[i], all.to_y()[i]};
    if (std::max(from.y, to.y) < above) {
      if (from.x != run_to.x) {
        end_run();
        run_from.x = from.x;
      }
      run_to.x = to.x;
    } else if (std::min(from.y, to.y) < below) {
      keep(from, to);
      add(from, to);
    }
  }
  end_run();
  return {static_cast<int>(box.min.x), static_cast<int>(box.min.y) - 1,
          static_cast<int>(box.max.x) + 1, bottom};
}

}  // namespace anima::detail
