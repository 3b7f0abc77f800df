#include <anima/core/color.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/color_names.hpp"
#include "core/text.hpp"

namespace anima {
namespace {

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

struct Argument {
  double value;
  std::string_view unit;

  /// From 0 to 1, where a bare number runs to `whole`.
  [[nodiscard]] float share(double whole) const {
    return static_cast<float>(std::clamp(value / (unit == "%" ? 100 : whole), 0.0, 1.0));
  }

  [[nodiscard]] std::optional<double> turns() const {
    if (unit.empty() || unit == "deg") return value / 360;
    if (unit == "grad") return value / 400;
    if (unit == "rad") return value / 6.283185307179586;
    if (unit == "turn") return value;
    return std::nullopt;
  }
};

/// Three or four numbers, apart by commas, or by spaces with a slash before the fourth.
std::vector<Argument> read_arguments(std::string_view text) {
  std::vector<Argument> found;
  const bool commas = text.find(',') != std::string_view::npos;
  for (text = detail::trim(text); !text.empty() && found.size() < 4; text = detail::trim(text)) {
    if (!found.empty() && (commas || found.size() == 3)) {
      if (text.front() != (commas ? ',' : '/')) return {};
      text.remove_prefix(1);
      text = detail::trim(text);
    }
    const std::optional<double> value = detail::take_number(text);
    if (!value || !std::isfinite(*value)) return {};
    const std::size_t unit = std::min(text.find_first_of(" \t\r\n,/"), text.size());
    found.push_back({*value, detail::front(text, unit)});
    text.remove_prefix(unit);
  }
  return text.empty() ? found : std::vector<Argument>{};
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
  const std::vector<Argument> given = read_arguments(inside);
  if (given.size() < 3) return std::nullopt;
  for (std::size_t i = hsl ? 1 : 0; i < given.size(); ++i) {
    if (!given[i].unit.empty() && given[i].unit != "%") return std::nullopt;
  }
  const float alpha = given.size() == 4 ? given[3].share(1) : 1;
  if (!hsl) return Color{given[0].share(255), given[1].share(255), given[2].share(255), alpha};
  const std::optional<double> turns = given[0].turns();
  if (!turns) return std::nullopt;
  return from_hsl(*turns, given[1].share(100), given[2].share(100), alpha);
}

Result<Color> from_name(std::string_view text, std::string name) {
  name.erase(std::remove_if(name.begin(), name.end(), detail::is_space), name.end());
  if (name == "transparent") return Color{0, 0, 0, 0};
  std::vector<std::string_view> names;
  for (const detail::NamedColor& known : detail::named_colors()) {
    if (known.name == name) return Color::hex(known.rgb);
    names.emplace_back(known.name);
  }
  const std::string meant = from_hex(name) ? "#" + name : std::string(detail::nearest(name, names));
  return Error(in_quotes(text) + " is not a colour" +
               (meant.empty() ? "" : "; did you mean " + in_quotes(meant) + "?"));
}

}  // namespace

Result<Color> parse_color(std::string_view text) {
  const std::string lower = detail::to_lower(detail::trim(text));
  const std::string_view all = lower;
  if (all.starts_with('#')) {
    if (const std::optional<Color> color = from_hex(all.substr(1))) return *color;
    return Error(in_quotes(text) + " is not a colour: after # come 3, 4, 6 or 8 hex digits");
  }
  const std::size_t open = all.find('(');
  if (open == std::string_view::npos) return from_name(text, lower);
  const std::string_view function = detail::trim(all.substr(0, open));
  const bool hsl = function == "hsl" || function == "hsla";
  if ((hsl || function == "rgb" || function == "rgba") && all.ends_with(')')) {
    const std::string_view inside = all.substr(open + 1, all.size() - open - 2);
    if (const std::optional<Color> color = from_function(hsl, inside)) return *color;
  }
  return Error(in_quotes(text) + " is not a colour: write it like " +
               (hsl ? "hsl(210, 40%, 60%)" : "rgb(255, 200, 80)") +
               ", with alpha as a fourth number");
}

}  // namespace anima
