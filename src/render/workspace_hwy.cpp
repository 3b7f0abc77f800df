#include <algorithm>
#include <cmath>

#include "render/workspace.hpp"

namespace anima::detail {

void Sides::grow(std::size_t room) {
  for (std::vector<float>* array : {&from_x_, &from_y_, &to_x_, &to_y_}) {
    array->resize(std::max<std::size_t>(2 * room, 512));
  }
}

void Sides::set(std::size_t index, Vec2 from, Vec2 to) {
  from_x()[index] = from.x;
  from_y()[index] = from.y;
  to_x()[index] = to.x;
  to_y()[index] = to.y;
}

bool Sides::shorten() {
  constexpr std::size_t max_sides = 500'000;
  for (std::size_t i = 0, count = size_; i < count; ++i) {
    const Vec2 from{from_x()[i], from_y()[i]};
    const Vec2 along = Vec2{to_x()[i], to_y()[i]} - from;
    const float reach = std::max(std::abs(along.x), std::abs(along.y));
    if (reach <= max_reach) continue;
    if (size_ > max_sides) return false;
    // An upright side has no width, and so adds nothing.
    const int parts = along.x == 0 ? 0 : static_cast<int>(2 * reach / max_reach);
    Vec2 end{to_x()[i], to_y()[i]};
    for (int part = parts - 1; part > 0; --part) {
      const Vec2 start = from + along * (static_cast<float>(part) / static_cast<float>(parts));
      resize(size_ + 1);
      set(size_ - 1, start, end);
      end = start;
    }
    set(i, from, parts == 0 ? from : end);
  }
  return true;
}

void Sides::select(Sides& all, float top, float bottom) {
  resize(all.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Vec2 from{all.from_x()[i], all.from_y()[i]};
    const Vec2 to{all.to_x()[i], all.to_y()[i]};
    set(count, from, to);
    count += static_cast<std::size_t>(std::max(from.y, to.y) >= top) &
             static_cast<std::size_t>(std::min(from.y, to.y) <= bottom);
  }
  size_ = count;
}

}  // namespace anima::detail
