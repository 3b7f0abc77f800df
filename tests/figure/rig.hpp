#pragma once

// What the tests of figures and of libraries share.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace anima {

inline void PrintTo(Time time, std::ostream* out) { *out << time.seconds() << " s"; }

inline void PrintTo(const Affine& m, std::ostream* out) {
  *out << '[' << m.a << ' ' << m.b << ' ' << m.c << ' ' << m.d << ' ' << m.e << ' ' << m.f << ']';
}

}  // namespace anima

namespace anima::testing {

inline Library must_load(Result<Library> library) {
  if (!library) throw std::runtime_error(library.error().message());
  return std::move(*library);
}

inline Library library_of(const std::string& toml) { return must_load(parse_library(toml)); }

/// Within `tolerance`, or that share of a number above 1.
inline ::testing::AssertionResult near(const PartPose& got, const PartPose& wanted,
                                       float tolerance = 1e-4f) {
  const auto numbers = [](const PartPose& pose) {
    const Affine& m = pose.matrix;
    return std::array{m.a, m.b, m.c, m.d, m.e, m.f, pose.opacity};
  };
  const std::array<float, 7> a = numbers(got);
  const std::array<float, 7> b = numbers(wanted);
  const auto close = [&](float x, float y) {
    return std::abs(x - y) <= tolerance * std::max(1.f, std::abs(y));
  };
  if (std::equal(a.begin(), a.end(), b.begin(), close)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure()
         << ::testing::PrintToString(a) << " is not " << ::testing::PrintToString(b);
}

inline ::testing::AssertionResult near(const Affine& got, const Affine& wanted) {
  return near(PartPose{got}, PartPose{wanted});
}

inline PartPose pose_of(const Player& player, int part) {
  return {player.matrix(part), player.opacity(part)};
}

inline float degrees_of(const Affine& m) { return std::atan2(m.b, m.a) * 180 / pi; }

/// A figure of the library, holding a clip at a time.
inline Player player_at(const Library& library, std::string_view figure, std::string_view clip,
                        Time time) {
  Player player{library.figure(figure)};
  if (!player.figure() || !library.clip(clip)) throw std::runtime_error("no such figure or clip");
  player.play(library.clip(clip), {.hold = true});
  player.seek(time);
  return player;
}

inline Player at_rest(Figure figure) {
  Player player{figure};
  player.stop();
  return player;
}

inline std::vector<DrawItem> items_of(const Player& player, const Placement& placement = {}) {
  DrawList list;
  list.add(player, placement);
  return {list.items().begin(), list.items().end()};
}

inline std::vector<DrawItem> particles_of(const Player& player) {
  std::vector<DrawItem> items = items_of(player);
  std::erase_if(items, [](const DrawItem& item) { return item.role != DrawItem::Role::particle; });
  return items;
}

/// The same shapes, fills and roles in the same order, posed within `tolerance`.
inline ::testing::AssertionResult same_items(std::span<const DrawItem> got,
                                             std::span<const DrawItem> wanted,
                                             float tolerance = 1e-4f) {
  if (got.size() != wanted.size()) {
    return ::testing::AssertionFailure() << got.size() << " items, not " << wanted.size();
  }
  for (std::size_t i = 0; i < got.size(); ++i) {
    const DrawItem& a = got[i];
    const DrawItem& b = wanted[i];
    auto posed = near({a.matrix, a.opacity}, {b.matrix, b.opacity}, tolerance);
    if (!posed) return posed << " in item " << i;
    if (a.role != b.role || a.index != b.index || a.fill != b.fill ||
        !std::ranges::equal(a.outline->points(), b.outline->points())) {
      return ::testing::AssertionFailure() << "item " << i << " is another thing";
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace anima::testing
