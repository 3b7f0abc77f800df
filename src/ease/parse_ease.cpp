#include <anima/ease/ease.hpp>

#include <string>

#include "core/text.hpp"
#include "ease/ease_text.hpp"
#include "ease/suggest_ease.hpp"

namespace anima {
namespace {

using detail::EaseText;
using detail::in_quotes;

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

Error unknown(std::string_view original, const EaseText& text) {
  const std::size_t name_size = original.size() - text.arguments().size();
  std::string message =
      "unknown ease " + in_quotes(name_size == 0 ? original : detail::front(original, name_size));
  const std::string near = detail::suggest_ease(text.word(), text.arguments());
  if (!near.empty()) message += "; did you mean " + in_quotes(near) + "?";
  return Error{std::move(message)};
}

Result<Ease> parse(std::string_view original, std::vector<float>* storage) {
  original = detail::trim(original);
  const EaseText text(original);
  Ease curve;
  const detail::EaseFault fault = text.read(storage, curve);
  if (!fault) return curve;
  if (fault.cause == EaseText::unknown) return unknown(original, text);
  std::string message = "bad ease " + in_quotes(original) + ": ";
  if (fault.stop) message += "the stop " + in_quotes(*fault.stop) + " ";
  return Error{std::move(message += fault.cause)};
}

}  // namespace

Result<Ease> parse_ease(std::string_view text) { return parse(text, nullptr); }

Result<Ease> parse_ease(std::string_view text, std::vector<float>& storage) {
  return parse(text, &storage);
}

std::span<const std::string_view> ease_names() { return names; }

}  // namespace anima
