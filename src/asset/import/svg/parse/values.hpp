#pragma once

// The small grammars of SVG's attributes: lists, lengths, transforms and view boxes.

#include <anima/core/geometry.hpp>

#include <optional>
#include <string_view>
#include <vector>

#include "asset/import/tree/contours.hpp"

namespace anima::detail::art::svg {

/// Parted by spaces or commas.
[[nodiscard]] std::vector<std::string_view> words_in(std::string_view text);
/// Up to the first thing that is no number.
[[nodiscard]] std::vector<float> numbers_in(std::string_view text);
/// Without the spaces and quotes around it.
[[nodiscard]] std::string_view unquoted(std::string_view text);

/// In user units. `whole` is what 100% stands for.
[[nodiscard]] std::optional<float> parse_length(std::string_view text, float whole, float em = 12);
/// A number or a percentage, held to 0..1.
[[nodiscard]] std::optional<float> parse_share(std::string_view text);
/// A list that has a fault counts as none.
[[nodiscard]] Affine parse_transform(std::string_view text);
[[nodiscard]] std::optional<Box> parse_view_box(std::string_view text);

/// From the units of a `viewBox` to those of its viewport, by `preserveAspectRatio`.
[[nodiscard]] Affine fit_view(const Box& view, const Box& viewport, std::string_view aspect);

}  // namespace anima::detail::art::svg
