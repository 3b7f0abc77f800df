#include <anima/ease/ease.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "core/text.hpp"
#include "ease/css_easing.hpp"
#include "ease/penner.hpp"
#include "ease/suggest_ease.hpp"

namespace anima {
namespace {

using detail::EaseKind;
using detail::EaseMode;

// clang-format off
constexpr std::string_view names[] = {
    "anticipate", "ease", "ease-in", "ease-in-out", "ease-out", "hold",
    "in_back", "in_bounce", "in_circ", "in_cubic", "in_elastic", "in_expo",
    "in_out_back", "in_out_bounce", "in_out_circ", "in_out_cubic", "in_out_elastic", "in_out_expo",
    "in_out_poly", "in_out_quad", "in_out_quart", "in_out_quint", "in_out_sine",
    "in_poly", "in_quad", "in_quart", "in_quint", "in_sine", "linear",
    "out_back", "out_bounce", "out_circ", "out_cubic", "out_elastic", "out_expo",
    "out_poly", "out_quad", "out_quart", "out_quint", "out_sine",
    "overshoot", "settle", "sigmoid", "spring", "step-end", "step-start"};
// clang-format on

/// In the order of `EaseMode`, and of `EaseKind` from `quadratic`.
constexpr std::string_view modes[] = {"in", "out", "inout"};
constexpr std::string_view families[] = {"quad", "cubic", "quart",   "quint",  "sine", "expo",
                                         "circ", "back",  "elastic", "bounce", "poly"};

std::string without_separators(std::string_view name) {
  std::string word;
  for (const char c : name) {
    if (c != '_' && c != '-' && c != '.' && !detail::is_space(c)) word += c;
  }
  return word;
}

std::optional<Ease> find_in_families(std::string_view word) {
  for (std::size_t f = 0; f < std::size(families); ++f) {
    for (std::size_t m = 0; m < std::size(modes); ++m) {
      if (word.size() != families[f].size() + modes[m].size()) continue;
      if (!(word.starts_with(modes[m]) && word.ends_with(families[f])) &&
          !(word.starts_with(families[f]) && word.ends_with(modes[m]))) {
        continue;
      }
      const auto kind = static_cast<EaseKind>(static_cast<std::size_t>(EaseKind::quadratic) + f);
      const auto mode = static_cast<EaseMode>(m);
      detail::EaseData data = detail::penner_curve(kind, mode);
      if (kind == EaseKind::poly) data.numbers[0] = 6;
      return data;
    }
  }
  return std::nullopt;
}

/// The curve of that name, with its default argument.
std::optional<Ease> find(std::string_view word) {
  if (word == "ease") return ease::cubic_bezier(0.25f, 0.1f, 0.25f, 1);
  if (word == "easein") return ease::cubic_bezier(0.42f, 0, 1, 1);
  if (word == "easeout") return ease::cubic_bezier(0, 0, 0.58f, 1);
  if (word == "easeinout") return ease::cubic_bezier(0.42f, 0, 0.58f, 1);
  if (word == "stepstart") return ease::steps(1, ease::Jump::start);
  if (word == "stepend") return ease::steps(1);
  if (word == "anticipate") return ease::anticipate();
  if (word == "overshoot") return ease::overshoot();
  if (word == "settle") return ease::settle();
  if (word == "sigmoid") return ease::sigmoid;
  if (word == "hold") return ease::hold;
  if (word == "spring") return ease::spring();
  if (word.starts_with("ease")) word.remove_prefix(4);
  if (word == "linear") return ease::linear;
  return find_in_families(word);
}

Error unknown(std::string_view name, std::string_view word, std::string_view arguments) {
  std::string message = "unknown ease " + detail::in_quotes(name);
  const std::string near = detail::suggest_ease(word, arguments);
  if (!near.empty()) message += "; did you mean " + detail::in_quotes(near) + "?";
  return Error{std::move(message)};
}

Result<Ease> with_argument(std::string_view word, const Ease& named, std::string_view text) {
  detail::EaseData data = detail::data_of(named);
  const bool takes_one = word == "anticipate" || word == "overshoot" || word == "settle" ||
                         word == "spring" || data.kind == EaseKind::poly;
  if (!takes_one && data.kind == EaseKind::back && data.mode != EaseMode::in_out) {
    return Error{std::string("this curve takes no arguments; with one it is called ") +
                 (data.mode == EaseMode::in ? "anticipate" : "overshoot")};
  }
  if (!takes_one) return Error{"this curve takes no arguments"};
  if (detail::trim(text).empty()) return named;
  const std::optional<double> number = detail::parse_number(text);
  if (!number) return Error{"it takes one number"};
  if (std::abs(*number) > detail::largest_ease_argument) {
    return Error{"its number must be no larger than a million"};
  }
  data.numbers[0] = static_cast<float>(*number);
  if (data.kind == EaseKind::poly && *number <= 1) return Error{"the power must be more than 1"};
  if (data.kind == EaseKind::settle && *number < 0.5) return Error{"the decay must be 0.5 or more"};
  if (data.kind != EaseKind::spring) return Ease{data};
  if (*number < 0 || *number >= 1) return Error{"the bounce must be 0 or more, and less than 1"};
  return ease::spring(data.numbers[0]);
}

Result<Ease> parse(std::string_view original, std::vector<float>* storage) {
  original = detail::trim(original);
  const std::string text = detail::to_lower(original);
  const std::size_t open = std::min(text.find('('), text.size());
  const std::string word = without_separators({text.data(), open});
  const std::optional<Ease> named = find(word);
  const bool css = word == "cubicbezier" || word == "steps" || word == "linear";
  if (named && open == text.size()) return *named;
  if (open == text.size() || !(named || css)) {
    return unknown(open == 0 ? original : detail::front(original, open), word,
                   {text.data() + open, text.size() - open});
  }

  const auto read = [&]() -> Result<Ease> {
    if (text.back() != ')') return Error{"it must end with a closing bracket"};
    const std::string_view arguments{text.data() + open + 1, text.size() - open - 2};
    if (word == "cubicbezier") return detail::read_cubic_bezier(arguments);
    if (word == "steps") return detail::read_steps(arguments);
    if (word == "linear") return detail::read_linear(arguments, storage);
    return with_argument(word, *named, arguments);
  };
  const Result<Ease> curve = read();
  if (curve) return *curve;
  return Error{"bad ease " + detail::in_quotes(original) + ": " + curve.error().message()};
}

}  // namespace

Result<Ease> parse_ease(std::string_view text) { return parse(text, nullptr); }

Result<Ease> parse_ease(std::string_view text, std::vector<float>& storage) {
  return parse(text, &storage);
}

std::span<const std::string_view> ease_names() { return names; }

}  // namespace anima
