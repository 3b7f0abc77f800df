#pragma once

// Descriptions made of others. They copy their members, nest to any depth, and may be empty.

#include <anima/motion/detail/group_bodies.hpp>

#include <optional>
#include <utility>

namespace anima {

/// One after another. It takes descriptions, or one container of them.
template <class... Members>
[[nodiscard]] auto sequence(const Members&... members) {
  return detail::motion::group(std::nullopt, members...);
}

/// All at once, until the last has ended. It takes descriptions, or one container of them.
template <class... Members>
[[nodiscard]] auto parallel(const Members&... members) {
  return detail::motion::group(Time{}, members...);
}

/// `describe(item)` or `describe(item, index)` for each of `items`, each starting `gap` after the
/// one before. `describe` is called here and now. Past 16 items, or about 64 in an array, the
/// description allocates.
template <class Items, class Describe>
[[nodiscard]] auto stagger(Items&& items, Time gap, Describe describe) {
  return detail::motion::group_of(items, gap, std::move(describe));
}

}  // namespace anima
