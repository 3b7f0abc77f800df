#pragma once

// The algorithms of `std::ranges` that the runtime uses, and `std::bit_cast`. The runtime also
// builds with Emscripten 3.1, whose standard library has none of them.

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <utility>

namespace anima::detail {

template <class To, class From>
[[nodiscard]] constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

}  // namespace anima::detail

namespace anima::spans {

struct Itself {
  template <class Item>
  constexpr Item&& operator()(Item&& item) const {
    return std::forward<Item>(item);
  }
};

/// Stands where `std::ranges` takes an order, which here is always `<`.
struct Rising {};

// clang-format off
constexpr bool all_of(const auto& all, auto test) { return std::all_of(std::begin(all), std::end(all), test); }
constexpr bool any_of(const auto& all, auto test) { return std::any_of(std::begin(all), std::end(all), test); }
constexpr bool none_of(const auto& all, auto test) { return !spans::any_of(all, test); }
constexpr bool is_sorted(const auto& all) { return std::is_sorted(std::begin(all), std::end(all)); }
constexpr auto find_if(auto&& all, auto test) { return std::find_if(std::begin(all), std::end(all), test); }
constexpr auto partition_point(auto&& all, auto test) { return std::partition_point(std::begin(all), std::end(all), test); }
constexpr void copy(const auto& all, auto to) { std::copy(std::begin(all), std::end(all), to); }
constexpr void move(auto&& all, auto to) { std::move(std::begin(all), std::end(all), to); }
constexpr void fill(auto&& all, const auto& value) { std::fill(std::begin(all), std::end(all), value); }
constexpr void reverse(auto&& all) { std::reverse(std::begin(all), std::end(all)); }
constexpr void rotate(auto&& all, auto first) { std::rotate(std::begin(all), first, std::end(all)); }
constexpr void sort(auto&& all) { std::sort(std::begin(all), std::end(all)); }
// clang-format on

constexpr void transform(const auto& all, auto to, auto change) {
  for (const auto& item : all) *to++ = std::invoke(change, item);
}

template <class Same = std::equal_to<>>
constexpr bool equal(const auto& a, const auto& b, Same same = {}) {
  return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b), same);
}

template <class Key = Itself>
constexpr auto find(auto&& all, const auto& value, Key key = {}) {
  return spans::find_if(all, [&](const auto& item) { return std::invoke(key, item) == value; });
}

template <class Key = Itself>
constexpr auto min_element(auto&& all, Rising /*order*/ = {}, Key key = {}) {
  return std::min_element(std::begin(all), std::end(all), [&](const auto& a, const auto& b) {
    return std::invoke(key, a) < std::invoke(key, b);
  });
}

template <class Key = Itself>
constexpr auto lower_bound(auto&& all, const auto& value, Rising /*order*/ = {}, Key key = {}) {
  return spans::partition_point(all,
                                [&](const auto& item) { return std::invoke(key, item) < value; });
}

template <class Key = Itself>
constexpr auto upper_bound(auto&& all, const auto& value, Rising /*order*/ = {}, Key key = {}) {
  return spans::partition_point(
      all, [&](const auto& item) { return !(value < std::invoke(key, item)); });
}

/// Of items that lie side by side in memory.
template <class Key = Itself>
constexpr auto equal_range(auto&& all, const auto& value, Rising order = {}, Key key = {}) {
  const auto first = spans::lower_bound(all, value, order, key);
  return std::span(std::data(all) + (first - std::begin(all)),
                   spans::upper_bound(all, value, order, key) - first);
}

}  // namespace anima::spans
