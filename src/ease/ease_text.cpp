#include "ease/ease_text.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/text.hpp"
#include "ease/css_easing.hpp"
#include "ease/penner.hpp"

namespace anima::detail {
namespace {

/// In the order of `EaseMode`, and of `EaseKind` from `quadratic`.
constexpr std::string_view modes[] = {"in", "out", "inout"};
constexpr std::string_view families[] = {"quad", "cubic", "quart",   "quint",  "sine", "expo",
                                         "circ", "back",  "elastic", "bounce", "poly"};

std::string without_separators(std::string_view name) {
  std::string word;
  for (const char c : name) {
    if (c != '_' && c != '-' && c != '.' && !is_space(c)) word += c;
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
      EaseData data = penner_curve(kind, mode);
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

/// `curve` comes with its default argument.
EaseFault read_argument(std::string_view word, std::string_view text, Ease& curve) {
  EaseData data = data_of(curve);
  const bool takes_one = word == "anticipate" || word == "overshoot" || word == "settle" ||
                         word == "spring" || data.kind == EaseKind::poly;
  if (!takes_one && data.kind == EaseKind::back && data.mode != EaseMode::in_out) {
    return {data.mode == EaseMode::in
                ? "this curve takes no arguments; with one it is called anticipate"
                : "this curve takes no arguments; with one it is called overshoot"};
  }
  if (!takes_one) return {"this curve takes no arguments"};
  if (trim(text).empty()) return {};
  const std::optional<double> number = parse_number(text);
  if (!number) return {"it takes one number"};
  if (std::abs(*number) > largest_ease_argument) {
    return {"its number must be no larger than a million"};
  }
  if (data.kind == EaseKind::poly && *number <= 1) return {"the power must be more than 1"};
  if (data.kind == EaseKind::settle && *number < 0.5) return {"the decay must be 0.5 or more"};
  if (data.kind == EaseKind::spring && (*number < 0 || *number >= 1)) {
    return {"the bounce must be 0 or more, and less than 1"};
  }
  data.numbers[0] = static_cast<float>(*number);
  curve = data.kind == EaseKind::spring ? ease::spring(data.numbers[0]) : Ease{data};
  return {};
}

}  // namespace

EaseText::EaseText(std::string_view text)
    : lower_(to_lower(trim(text))),
      open_(std::min(lower_.find('('), lower_.size())),
      word_(without_separators(front(lower_, open_))) {}

EaseFault EaseText::read(std::vector<float>* storage, Ease& curve) const {
  const std::string_view name = word();
  std::string_view inside = arguments();
  if (const std::optional<Ease> named = find(name)) {
    curve = *named;
    if (inside.empty()) return {};
  } else if (inside.empty() || (name != "cubicbezier" && name != "steps")) {
    return {unknown};
  }

  if (inside.back() != ')') return {"it must end with a closing bracket"};
  inside = {inside.data() + 1, inside.size() - 2};
  if (name == "cubicbezier") return read_cubic_bezier(inside, curve);
  if (name == "steps") return read_steps(inside, curve);
  if (name == "linear") return read_linear(inside, storage, curve);
  return read_argument(name, inside, curve);
}

}  // namespace anima::detail
