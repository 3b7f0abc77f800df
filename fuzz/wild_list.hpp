#pragma once

#include <anima/render/draw_list.hpp>

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdint>
#include <vector>

#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::fuzz {

/// A few items made from a fuzzer's bytes. Any number in them may be any float at all.
class WildList {
 public:
  explicit WildList(FuzzedDataProvider& bytes) : bytes_(bytes) {
    outlines_.reserve(max_items);
    while (outlines_.size() < max_items && bytes.remaining_bytes() > 0) {
      const Affine matrix{number(16), number(16), number(16), number(16), number(1), number(1)};
      const Fill colors = fill();
      const float opacity = 1 - number(128);
      outlines_.push_back(outline());
      list.add({&outlines_.back(), matrix, colors, opacity});
    }
  }

  DrawList list;
  /// An outline says what is not true of it, as one from an altered pack may.
  bool lies = false;

 private:
  static constexpr std::size_t max_items = 3;

  int below(int limit) { return bytes_.ConsumeIntegralInRange(0, limit - 1); }

  /// Mostly a small multiple of 1 / `parts`, so that corners often meet.
  float number(float parts) {
    const auto small = bytes_.ConsumeIntegral<std::int8_t>();
    if (small >= -120) return static_cast<float>(small) / parts;
    float any = 0;
    bytes_.ConsumeData(&any, sizeof any);
    return any;
  }

  Fill fill() {
    Fill result;
    result.count = static_cast<std::uint8_t>(below(6));
    result.gradient = below(2) == 0 ? Gradient::linear : Gradient::radial;
    if (below(2) == 0) {
      for (Color& color : result.colors) color = {number(99), number(99), number(99), number(99)};
    } else {
      result.colors = {{{1, 1, 1, 1}, {1, 1, 1, number(99)}, {1, 1, 1, 0}, {1, 1, 1, 0}}};
    }
    return result;
  }

  Outline outline() {
    const int kind = below(5);
    if (kind == 0) return Outline::circle(number(4));
    if (kind == 1) return detail::make_ring(20, 3);
    std::vector<Vec2> corners(static_cast<std::size_t>(below(40)));
    for (Vec2& corner : corners) corner = {number(4), number(4)};
    Outline polygon = Outline::polygon(corners, kind == 2 ? FillRule::evenodd : FillRule::nonzero);
    if (kind < 4 || corners.size() != polygon.points().size()) return polygon;
    detail::OutlineData data = detail::OutlineAccess::data(polygon);
    for (Vec2& corner : corners) corner = corner * number(16);
    data.points = corners;
    data.simple = true;
    data.radius = number(4);
    lies = true;
    return detail::OutlineAccess::copy(data);
  }

  FuzzedDataProvider& bytes_;
  std::vector<Outline> outlines_;
};

}  // namespace anima::fuzz
