#pragma once

// The properties that an SVG element inherits, with their lengths worked out.

#include <anima/core/color.hpp>

#include <optional>
#include <string_view>

#include "asset/import/svg/parse/document.hpp"

namespace anima::detail::art::svg {

/// It borrows from the document.
struct Style {
  /// What `element` has, if this is its parent's.
  [[nodiscard]] Style inside(const Element& element) const;

  // An attribute as a length across, down, or in no direction.
  [[nodiscard]] std::optional<float> across(std::string_view text) const;
  [[nodiscard]] std::optional<float> down(std::string_view text) const;
  [[nodiscard]] std::optional<float> length(std::string_view text) const;

  /// All but its paint, with its lengths multiplied by `scale`.
  [[nodiscard]] Stroke stroke_at(float scale) const;

  /// What percentages are of.
  Vec2 viewport{100, 100};
  /// None until the file gives one.
  std::optional<Color> color{};
  float fill_opacity = 1;
  float stroke_opacity = 1;
  float font_size = 12;

  std::string_view fill = "black";
  /// In a marker, those of the path that it stands on.
  std::string_view context_fill = "none";
  std::string_view context_stroke = "none";
  std::string_view fill_rule{};
  std::string_view clip_rule{};
  std::string_view stroke = "none";
  std::string_view stroke_width{};
  std::string_view cap{};
  std::string_view join{};
  std::string_view miter_limit{};
  std::string_view dash{};
  std::string_view dash_offset{};
  std::string_view paint_order{};
  std::string_view visibility{};
  std::string_view marker_start{};
  std::string_view marker_mid{};
  std::string_view marker_end{};
  std::string_view font_family{};
  std::string_view font_weight{};
  std::string_view font_style{};
  std::string_view text_anchor{};
  std::string_view letter_spacing{};
  std::string_view space{};
};

/// The style that an element has where it stands in the file, as for a gradient's stop or a mask.
[[nodiscard]] Style style_in_place(const Element& element, Vec2 viewport);

/// A CSS colour, which may be followed by an ICC one.
[[nodiscard]] std::optional<Color> color_in(std::string_view text);

}  // namespace anima::detail::art::svg
