#pragma once

// Cuts an SVG `<text>` into the pieces that each become a `text` part: one wherever the file gives
// a new place.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "asset/import/svg/parse/style.hpp"

namespace anima::detail::art::svg {

struct TextLine {
  /// Of its first characters.
  Style style{};
  /// Its anchor, on the baseline.
  Vec2 origin{};
  std::string text{};

  /// In user units.
  [[nodiscard]] TextShape shape() const;
  /// A guess, since the font is not opened.
  [[nodiscard]] Box bounds() const;
};

/// `style` is the element's own. `leave_out` is told of each kind of thing that is lost.
[[nodiscard]] std::vector<TextLine> lines_of(
    const Element& text, const Style& style,
    const std::function<void(std::string_view)>& leave_out);

}  // namespace anima::detail::art::svg
