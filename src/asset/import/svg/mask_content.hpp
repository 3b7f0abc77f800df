#pragma once

// An SVG `<mask>` is a picture, and a mask of ours is an area. This finds the areas that a picture
// amounts to: its light shapes, less the dark ones that are drawn over them.

#include <vector>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art::svg {

struct MaskContent {
  /// The shapes that let things show, and those that hide them again.
  std::vector<int> light{};
  std::vector<int> dark{};
  /// How much shows through the light ones, from 0 to 1.
  double level = 1;
  /// False if it has gradients or several levels, so that those areas are only near it.
  bool exact = true;
};

/// The picture is `holder` and all the parts after it. With `by_alpha`, colour counts for nothing.
[[nodiscard]] MaskContent sort_mask_content(const Drawing& drawing, int holder, bool by_alpha);

}  // namespace anima::detail::art::svg
