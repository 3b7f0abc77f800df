#include <anima/core/color.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/color_names.hpp"
#include "core/css_number.hpp"
#include "core/text.hpp"

namespace anima {
namespace {

using detail::concatenated;
using detail::CssNumber;
using detail::in_quotes;

std::optional<Color> from_hex(std::string_view digits) {
  const std::size_t size = digits.size();
  if (size != 3 && size != 4 && size != 6 && size != 8) return std::nullopt;
  std::array<float, 4> channels{0, 0, 0, 1};
  const std::size_t each = size > 4 ? 2 : 1;
  for (std::size_t i = 0; i < size; i += each) {
    constexpr std::string_view alphabet = "0123456789abcdef";
    const std::size_t high = alphabet.find(digits[i]);
    const std::size_t low = alphabet.find(digits[i + each - 1]);
    if (high > 15 || low > 15) return std::nullopt;
    channels[i / each] = static_cast<float>(high * 16 + low) / 255;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

/// What stands between the brackets of `rgb()` or `hsl()`: three numbers and perhaps alpha, apart
/// by commas, or by spaces with a slash before alpha. Only the form with spaces may have `none`.
std::optional<std::array<CssNumber, 4>> read_arguments(std::string_view text) {
  std::array<CssNumber, 4> found{};
  found[3].value = 1;
  std::size_t count = 0;
  bool commas = false;
  for (text = detail::trim(text); !text.empty() && count < 4; text = detail::trim(text)) {
    if (count == 1) commas = text.front() == ',';
    if (commas || count == 3) {
      if (text.front() != (commas ? ',' : '/')) return std::nullopt;
      text.remove_prefix(1);
      text = detail::trim(text);
    }
    if (constexpr std::string_view none = "none"; !commas && text.starts_with(none)) {
      text.remove_prefix(none.size());
      if (!text.empty() && !detail::is_space(text.front()) && text.front() != '/') break;
      if (detail::trim(text).starts_with(',')) break;
      found[count++] = {};
    } else if (const std::optional<CssNumber> number = detail::take_css_number(text)) {
      found[count++] = *number;
    } else {
      return std::nullopt;
    }
  }
  return text.empty() && count >= 3 ? std::optional(found) : std::nullopt;
}

Color from_hsl(double turns, float saturation, float lightness, float alpha) {
  const auto channel = [&](double offset) {
    const double place = turns + offset - std::floor(turns + offset);
    const auto pure = static_cast<float>(std::clamp(std::abs(place * 12 - 6) - 3, -1.0, 1.0));
    return lightness + pure * saturation * std::min(lightness, 1 - lightness);
  };
  return {channel(0), channel(2.0 / 3), channel(1.0 / 3), alpha};
}

std::optional<Color> from_function(bool hsl, std::string_view inside) {
  const std::optional<std::array<CssNumber, 4>> given = read_arguments(inside);
  if (!given) return std::nullopt;
  std::array<float, 4> shares{};
  for (std::size_t i = hsl ? 1 : 0; i < shares.size(); ++i) {
    const auto [value, percent, angle] = (*given)[i];
    if (angle != 0 || (percent != 0 && percent != 1)) return std::nullopt;
    const double whole = percent == 1 ? 100 : i == 3 ? 1 : hsl ? 100 : 255;
    shares[i] = value > 0 ? static_cast<float>(std::min(value / whole, 1.0)) : 0;
  }
  if (!hsl) return Color{shares[0], shares[1], shares[2], shares[3]};
  const auto [hue, percent, angle] = given->front();
  if (percent != 0 || (angle != 0 && angle != 1)) return std::nullopt;
  return from_hsl(std::isfinite(hue) ? hue / 360 : 0, shares[1], shares[2], shares[3]);
}

Error not_a_colour(std::string_view text, std::string_view advice) {
  return Error(concatenated({in_quotes(text), " is not a colour", advice}));
}

Result<Color> from_name(std::string_view text, std::string_view lower) {
  std::string name;
  for (const char c : lower) {
    if (!detail::is_space(c)) name += c;
  }
  if (name == "transparent") return Color{0, 0, 0, 0};
  std::vector<std::string_view> names;
  for (const detail::NamedColor& known : detail::named_colors()) {
    if (known.name == name) return Color::hex(known.rgb);
    names.emplace_back(known.name);
  }
  const std::string hex = concatenated({"#", name});
  const std::string_view meant = from_hex(name) ? hex : detail::nearest(name, names);
  return not_a_colour(
      text, meant.empty() ? "" : concatenated({"; did you mean ", in_quotes(meant), "?"}));
}

}  // namespace

Result<Color> parse_color(std::string_view text) {
  const std::string lower = detail::to_lower(detail::trim(text));
  const std::string_view all = lower;
  if (all.starts_with('#')) {
    if (const std::optional<Color> color = from_hex({all.data() + 1, all.size() - 1}))
      return *color;
    return not_a_colour(text, ": after # come 3, 4, 6 or 8 hex digits");
  }
  const std::size_t open = all.find('(');
  if (open == std::string_view::npos) return from_name(text, lower);
  const std::string_view function = detail::trim(detail::front(all, open));
  const bool hsl = function == "hsl" || function == "hsla";
  if ((hsl || function == "rgb" || function == "rgba") && all.ends_with(')')) {
    const std::string_view inside{all.data() + open + 1, all.size() - open - 2};
    if (const std::optional<Color> color = from_function(hsl, inside)) return *color;
  }
  return not_a_colour(
      text, concatenated({": write it like ", hsl ? "hsl(210, 40%, 60%)" : "rgb(255, 200, 80)",
                          ", with alpha as a fourth number"}));
}

}  // namespace anima
