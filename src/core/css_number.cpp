#include "core/css_number.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "core/maths.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

/// Bounds the stack.
constexpr int max_nesting = 32;

struct NamedValue {
  std::string_view name;
  double value;
};

constexpr std::array<NamedValue, 4> angle_units{
    {{"deg", 1}, {"grad", 0.9}, {"rad", degrees_a_radian}, {"turn", 360}}};

constexpr std::array<NamedValue, 5> constants{
    {{"pi", std::numbers::pi},
     {"e", std::numbers::e},
     {"infinity", std::numeric_limits<double>::infinity()},
     {"-infinity", -std::numeric_limits<double>::infinity()},
     {"nan", std::numeric_limits<double>::quiet_NaN()}}};

/// Recursive descent. After a fault it reads on to no effect, so that no step has to check.
class Calculator {
 public:
  explicit Calculator(std::string_view& text) : text_(text) {}

  std::optional<CssNumber> take() {
    const CssNumber number = term();
    return ok_ ? std::optional(number) : std::nullopt;
  }

 private:
  bool skip(std::string_view word) {
    if (!text_.starts_with(word)) return false;
    text_.remove_prefix(word.size());
    return true;
  }

  bool skip_spaces() {
    const std::size_t before = text_.size();
    while (!text_.empty() && is_space(text_.front())) text_.remove_prefix(1);
    return text_.size() < before;
  }

  /// Leaves `value` as it is, and gives false, if the text goes on with none of those names.
  bool scale_by(std::span<const NamedValue> names, double& value) {
    for (const NamedValue& each : names) {
      if (!skip(each.name)) continue;
      value *= each.value;
      return true;
    }
    return false;
  }

  CssNumber term() {
    skip_spaces();
    CssNumber number{1};
    if (const std::optional<double> written = take_number(text_)) {
      ok_ &= std::isfinite(*written);
      number.value = *written;
      if (skip("%")) {
        number.percent = 1;
      } else {
        number.angle = scale_by(angle_units, number.value) ? 1 : 0;
        // Any other letter would be part of the unit's name.
        ok_ &= text_.empty() || text_.front() < 'a';
      }
    } else if (depth_ == 0 || !scale_by(constants, number.value)) {
      ok_ &= ++depth_ <= max_nesting;
      if (ok_) number = function();
      --depth_;
    }
    return number;
  }

  CssNumber function() {
    const bool clamps = skip("clamp(");
    const bool least = !clamps && skip("min(");
    const bool most = !clamps && !least && skip("max(");
    ok_ &= clamps || least || most || skip("calc(") || (depth_ > 1 && skip("("));
    const CssNumber first = sum();
    double result = first.value;
    int count = 1;
    for (; ok_ && (clamps || least || most) && skip(","); ++count) {
      const double next = value_like(first, sum());
      // clamp(low, x, high) is the larger of low and the smaller of the other two.
      const bool lower = least || (clamps && count == 2);
      if (std::isnan(next) || (lower ? next < result : next > result)) result = next;
    }
    ok_ &= skip(")") && (!clamps || count == 3);
    if (clamps && result < first.value) result = first.value;
    return {result, first.percent, first.angle};
  }

  double value_like(const CssNumber& model, const CssNumber& number) {
    ok_ &= number.percent == model.percent && number.angle == model.angle;
    return number.value;
  }

  CssNumber sum() {
    CssNumber total = product();
    // CSS wants a space on each side of + and -, which could otherwise be signs.
    while (ok_ && spaced_) {
      const bool minus = skip("-");
      if (!minus && !skip("+")) break;
      ok_ &= skip_spaces();
      const double next = value_like(total, product());
      total.value += minus ? -next : next;
    }
    return total;
  }

  CssNumber product() {
    CssNumber total = term();
    while (ok_) {
      spaced_ = skip_spaces();
      const int power = skip("*") ? 1 : skip("/") ? -1 : 0;
      if (power == 0) break;
      const CssNumber next = term();
      total = {power > 0 ? total.value * next.value : total.value / next.value,
               total.percent + power * next.percent, total.angle + power * next.angle};
    }
    return total;
  }

  std::string_view& text_;
  int depth_ = 0;
  bool ok_ = true;
  /// Whether a space came after the last product.
  bool spaced_ = false;
};

}  // namespace

std::optional<CssNumber> take_css_number(std::string_view& text) { return Calculator(text).take(); }

}  // namespace anima::detail
