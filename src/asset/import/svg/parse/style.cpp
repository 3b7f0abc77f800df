#include "asset/import/svg/parse/style.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <utility>

#include "asset/import/svg/parse/values.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

/// A property that is kept as it is written. A shorthand stands before what it is short for.
constexpr std::pair<std::string_view, std::string_view Style::*> inherited_words[]{
    {"fill", &Style::fill},
    {"fill-rule", &Style::fill_rule},
    {"clip-rule", &Style::clip_rule},
    {"stroke", &Style::stroke},
    {"stroke-width", &Style::stroke_width},
    {"stroke-linecap", &Style::cap},
    {"stroke-linejoin", &Style::join},
    {"stroke-miterlimit", &Style::miter_limit},
    {"stroke-dasharray", &Style::dash},
    {"stroke-dashoffset", &Style::dash_offset},
    {"paint-order", &Style::paint_order},
    {"visibility", &Style::visibility},
    {"marker", &Style::marker_start},
    {"marker", &Style::marker_mid},
    {"marker", &Style::marker_end},
    {"marker-start", &Style::marker_start},
    {"marker-mid", &Style::marker_mid},
    {"marker-end", &Style::marker_end},
    {"font-family", &Style::font_family},
    {"font-weight", &Style::font_weight},
    {"font-style", &Style::font_style},
    {"text-anchor", &Style::text_anchor},
    {"letter-spacing", &Style::letter_spacing},
    {"xml:space", &Style::space},
};

/// CSS's `font`, as in "italic bold 12px/1.5 Verdana".
void read_font(std::string_view font, Style& style) {
  for (const std::string_view word : words_in(font)) {
    if (word == "italic" || word == "oblique") style.font_style = word;
    if (word == "bold" || parse_number(word)) {
      style.font_weight = word;
    } else if (const auto size =
                   parse_length(front(word, word.find('/')), style.font_size, style.font_size)) {
      style.font_size = *size;
      style.font_family = trim({word.data() + word.size(), font.data() + font.size()});
      return;
    }
  }
}

}  // namespace

Style Style::inside(const Element& element) const {
  Style style = *this;
  read_font(element["font"], style);
  for (const auto& [name, member] : inherited_words) {
    const std::string_view value = element[name];
    if (!value.empty() && value != "inherit") style.*member = value;
  }
  for (std::string_view* paint : {&style.fill, &style.stroke}) {
    if (paint->starts_with("context-"))
      *paint = *paint == "context-fill" ? context_fill : context_stroke;
  }
  if (const std::optional<Color> own = color_in(element["color"])) style.color = own;
  style.fill_opacity = parse_share(element["fill-opacity"]).value_or(fill_opacity);
  style.stroke_opacity = parse_share(element["stroke-opacity"]).value_or(stroke_opacity);
  style.font_size =
      parse_length(element["font-size"], font_size, font_size).value_or(style.font_size);
  return style;
}

std::optional<float> Style::across(std::string_view text) const {
  return parse_length(text, viewport.x, font_size);
}

std::optional<float> Style::down(std::string_view text) const {
  return parse_length(text, viewport.y, font_size);
}

std::optional<float> Style::length(std::string_view text) const {
  return parse_length(text, anima::length(viewport) / std::numbers::sqrt2_v<float>, font_size);
}

Stroke Style::stroke_at(float scale) const {
  Stroke made;
  made.width = length(stroke_width).value_or(1) * scale;
  made.cap = cap == "round" ? "round" : cap == "square" ? "square" : "butt";
  made.join = join == "round" ? "round" : join == "bevel" ? "bevel" : "miter";
  made.miter_limit = parse_number(miter_limit).value_or(4);
  made.dash_offset = length(dash_offset).value_or(0) * scale;
  for (const std::string_view run : words_in(dash))
    made.dash.push_back(length(run).value_or(-1) * scale);
  if (std::ranges::any_of(made.dash, [](double run) { return run < 0; })) made.dash.clear();
  return made;
}

Style style_in_place(const Element& element, Vec2 viewport) {
  const Style outer =
      element.parent != nullptr ? style_in_place(*element.parent, viewport) : Style{viewport};
  return outer.inside(element);
}

std::optional<Color> color_in(std::string_view text) {
  text = trim(front(text, text.find("icc-color")));
  if (text.empty()) return std::nullopt;
  const Result<Color> color = parse_color(text);
  return color ? std::optional(*color) : std::nullopt;
}

}  // namespace anima::detail::art::svg
