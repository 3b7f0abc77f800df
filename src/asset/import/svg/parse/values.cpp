#include "asset/import/svg/parse/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/maths.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

constexpr std::string_view separators = " \t\r\n,";

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

std::optional<float> take_float(std::string_view& text) {
  const std::optional<double> number = take_number(text);
  if (!number) return std::nullopt;
  return static_cast<float>(std::clamp(*number, -1e9, 1e9));
}

float tangent(float degrees) { return static_cast<float>(std::tan(degrees / degrees_a_radian)); }

std::optional<Affine> transform_of(std::string_view name, const std::vector<float>& v) {
  if (v.empty()) return std::nullopt;
  if (name == "matrix" && v.size() == 6) return Affine{v[0], v[1], v[2], v[3], v[4], v[5]};
  if (name == "translate") return Affine::translate({v[0], v.size() > 1 ? v[1] : 0});
  if (name == "translateX") return Affine::translate({v[0], 0});
  if (name == "translateY") return Affine::translate({0, v[0]});
  if (name == "scale") return Affine::scale(v[0], v.back());
  if (name == "scaleX") return Affine::scale(v[0], 1);
  if (name == "scaleY") return Affine::scale(1, v[0]);
  if (name == "skewX") return Affine{.c = tangent(v[0])};
  if (name == "skewY") return Affine{.b = tangent(v[0])};
  if (name != "rotate") return std::nullopt;
  const Vec2 centre = v.size() == 3 ? Vec2{v[1], v[2]} : Vec2{};
  return Affine::translate(centre) * Affine::rotate(v[0]) * Affine::translate(-centre);
}

}  // namespace

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (skip(text, separators); !text.empty(); skip(text, separators)) {
    words.push_back(front(text, text.find_first_of(separators)));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::vector<float> numbers_in(std::string_view text) {
  std::vector<float> numbers;
  skip(text, separators);
  while (const std::optional<float> number = take_float(text)) {
    numbers.push_back(*number);
    // CSS writes these units in a transform.
    if (text.starts_with("px")) text.remove_prefix(2);
    if (text.starts_with("deg")) text.remove_prefix(3);
    skip(text, separators);
  }
  return numbers;
}

std::string_view unquoted(std::string_view text) {
  skip(text, " \t\r\n'\"");
  return front(text, text.find_last_not_of(" \t\r\n'\"") + 1);
}

std::optional<float> parse_length(std::string_view text, float whole, float em) {
  text = trim(text);
  const std::optional<float> number = take_float(text);
  if (!number || text.empty()) return number;
  const std::array<std::pair<std::string_view, float>, 9> units{{{"px", 1},
                                                                 {"%", whole / 100},
                                                                 {"pt", 96.f / 72},
                                                                 {"pc", 16},
                                                                 {"mm", 96 / 25.4f},
                                                                 {"cm", 96 / 2.54f},
                                                                 {"in", 96},
                                                                 {"em", em},
                                                                 {"ex", em / 2}}};
  for (const auto& [unit, size] : units) {
    if (text == unit) return *number * size;
  }
  return std::nullopt;
}

std::optional<float> parse_share(std::string_view text) {
  const std::optional<float> share = parse_length(text, 1);
  return share ? std::optional(std::clamp(*share, 0.f, 1.f)) : std::nullopt;
}

Affine parse_transform(std::string_view text) {
  Affine matrix;
  for (skip(text, separators); !text.empty(); skip(text, separators)) {
    const std::size_t open = text.find('(');
    const std::size_t close = text.find(')');
    if (close == std::string_view::npos || open > close) return {};
    const std::optional<Affine> step =
        transform_of(trim(front(text, open)), numbers_in(text.substr(open + 1, close - open - 1)));
    if (!step) return {};
    matrix = matrix * *step;
    text.remove_prefix(close + 1);
  }
  return matrix;
}

std::optional<Box> parse_view_box(std::string_view text) {
  const std::vector<float> v = numbers_in(text);
  if (v.size() < 4) return std::nullopt;
  const Box box{{v[0], v[1]}, {v[0] + v[2], v[1] + v[3]}};
  return box.size().x > 0 && box.size().y > 0 ? std::optional(box) : std::nullopt;
}

Affine fit_view(const Box& view, const Box& viewport, std::string_view aspect) {
  const auto says = [&](std::string_view word) { return aspect.find(word) != std::string::npos; };
  Vec2 scale{viewport.size().x / view.size().x, viewport.size().y / view.size().y};
  if (!says("none")) {
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  }
  const Vec2 spare = viewport.size() - Vec2{view.size().x * scale.x, view.size().y * scale.y};
  const Vec2 shift{says("xMin") ? 0 : spare.x / (says("xMax") ? 1.f : 2.f),
                   says("YMin") ? 0 : spare.y / (says("YMax") ? 1.f : 2.f)};
  return Affine::translate(viewport.min + shift) * Affine::scale(scale.x, scale.y) *
         Affine::translate(-view.min);
}

}  // namespace anima::detail::art::svg
