#pragma once

#include <anima/render/rasterizer.hpp>

#include <algorithm>
#include <cmath>

#include "render/coverage.hpp"
#include "render/paint.hpp"

namespace anima::detail {

/// A disc of one colour that fades to nothing at its rim, as halos and highlights do. It has no
/// edge to smooth, so its pixels are worked out from the paint alone.
class Glow {
 public:
  /// Whether the paint would make a glow of a disc, and not one so thin that pixels could miss it.
  [[nodiscard]] static bool suits(const Paint& paint);
  /// Whether the outline is a whole disc around its origin. This looks at every side.
  [[nodiscard]] static bool is_disc(const Outline& outline);

  explicit Glow(const DrawItem& item);

  /// The pixels of `within` that its bounds hold.
  [[nodiscard]] PixelBox pixels(const PixelBox& within) const {
    return {first_from(centre_.x - reach_.x, within.left, within.right),
            first_from(centre_.y - reach_.y, within.top, within.bottom),
            first_from(centre_.x + reach_.x, within.left, within.right),
            first_from(centre_.y + reach_.y, within.top, within.bottom)};
  }

  /// The rows of `within` that it reaches in the columns from `left` up to `right`.
  [[nodiscard]] Band rows(int left, int right, const PixelBox& within) const {
    const float from = (static_cast<float>(left) + 0.5F - centre_.x) * per_width_;
    const float to = (static_cast<float>(right) - 0.5F - centre_.x) * per_width_;
    // Turned by half a circle, its top is its bottom.
    return {first_from(centre_.y - lowest(-to, -from), within.top, within.bottom),
            first_from(centre_.y + lowest(from, to), within.top, within.bottom)};
  }

 private:
  /// The first pixel, from `low` to `high`, whose centre lies past `place`.
  static int first_from(float place, int low, int high) {
    const float pixel = place + 0.5F;
    return static_cast<int>(confine(pixel, static_cast<float>(low), static_cast<float>(high)));
  }

  /// How far the rim lies below the centre at most, between two shares of the half width.
  [[nodiscard]] float lowest(float from, float to) const {
    const float x = confine(lean_, from, to);
    return reach_.y * (x * lean_ + std::sqrt(confine((1 - x * x) * (1 - lean_ * lean_), 0, 1)));
  }

  Vec2 centre_;
  /// Half of its width and height.
  Vec2 reach_;
  float per_width_ = 0;
  /// Where its lowest point lies, as a share of the half width.
  float lean_ = 0;
};

}  // namespace anima::detail
