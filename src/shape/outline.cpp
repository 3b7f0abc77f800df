#include <anima/shape/outline.hpp>

#include <algorithm>
#include <utility>

#include "shape/cubic.hpp"
#include "shape/outline_access.hpp"

namespace anima {
namespace {

/// Copies two arrays into one vector, and points them at their copies.
template <class T>
void take_over(std::span<const T>& first, std::span<const T>& second, std::vector<T>& owned) {
  owned.resize(first.size() + second.size());
  std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), owned.begin()));
  first = std::span<const T>(owned).first(first.size());
  second = std::span<const T>(owned).subspan(first.size());
}

}  // namespace

Outline detail::OutlineAccess::copy(const OutlineData& data) {
  Outline outline = borrow(data);
  take_over(outline.data_.points, outline.data_.curves, outline.owned_points_);
  take_over(outline.data_.point_ends, outline.data_.curve_ends, outline.owned_ends_);
  return outline;
}

Outline::Outline(const Outline& other) : data_(other.data_) {
  if (!other.owned_points_.empty()) *this = detail::OutlineAccess::copy(other.data_);
  detail::OutlineAccess::attach(*this, other.untangled_);
}

Outline::Outline(Outline&& other) noexcept
    : data_(std::exchange(other.data_, {})),
      owned_points_(std::move(other.owned_points_)),
      owned_ends_(std::move(other.owned_ends_)),
      untangled_(std::move(other.untangled_)) {}

Outline& Outline::operator=(Outline other) noexcept {
  data_ = other.data_;
  owned_points_.swap(other.owned_points_);
  owned_ends_.swap(other.owned_ends_);
  untangled_.swap(other.untangled_);
  return *this;
}

bool Outline::contains(Vec2 point) const {
  const Bounds box = data_.bounds;
  const bool in_box =
      point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y;
  if (!in_box) return false;
  int winding = 0;
  detail::for_each_side(data_, [&](Vec2 from, Vec2 to) {
    if ((from.y <= point.y) == (to.y <= point.y)) return;
    const float x = from.x + (to.x - from.x) * ((point.y - from.y) / (to.y - from.y));
    if (x > point.x) winding += to.y > from.y ? 1 : -1;
  });
  return data_.rule == FillRule::evenodd ? winding % 2 != 0 : winding != 0;
}

}  // namespace anima
