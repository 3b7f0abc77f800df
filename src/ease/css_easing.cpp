#include "ease/css_easing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/text.hpp"

namespace anima::detail {
namespace {

constexpr float unplaced = std::numeric_limits<float>::infinity();

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t comma = std::min(text.find(','), text.size());
    parts.push_back(trim(front(text, comma)));
    if (comma == text.size()) return parts;
    text.remove_prefix(comma + 1);
  }
}

float narrow(double number) {
  return static_cast<float>(
      std::clamp<double>(number, -largest_ease_argument, largest_ease_argument));
}

/// Appends a stop, which is a value with up to two percentages before or after it.
bool add_stop(std::string_view text, std::vector<float>& stops) {
  std::optional<float> value;
  float places[2] = {unplaced, unplaced};
  int place_count = 0;
  int places_before_value = 0;
  for (; !text.empty(); text = trim(text)) {
    const std::optional<double> number = take_number(text);
    if (!number) return false;
    if (!text.empty() && text.front() == '%') {
      if (place_count == 2 || places_before_value > 0) return false;
      text.remove_prefix(1);
      places[place_count++] = narrow(*number / 100);
    } else {
      if (value) return false;
      value = narrow(*number);
      places_before_value = place_count;
    }
  }
  if (!value) return false;
  for (int i = 0; i < std::max(place_count, 1); ++i) {
    stops.push_back(places[i]);
    stops.push_back(*value);
  }
  return true;
}

/// No stop comes before an earlier one, and those without a place are spread evenly.
void place_stops(std::vector<float>& stops) {
  const std::size_t last = stops.size() - 2;
  if (stops[0] == unplaced) stops[0] = 0;
  if (stops[last] == unplaced) stops[last] = 1;
  std::size_t placed = 0;
  for (std::size_t i = 2; i <= last; i += 2) {
    if (stops[i] == unplaced) continue;
    stops[i] = std::max(stops[i], stops[placed]);
    for (std::size_t j = placed + 2; j < i; j += 2) {
      const float share = static_cast<float>(j - placed) / static_cast<float>(i - placed);
      stops[j] = std::min(stops[placed] + (stops[i] - stops[placed]) * share, stops[i]);
    }
    placed = i;
  }
}

std::optional<ease::Jump> read_jump(std::string_view word) {
  if (word == "end" || word == "jump-end") return ease::Jump::end;
  if (word == "start" || word == "jump-start") return ease::Jump::start;
  if (word == "jump-none") return ease::Jump::none;
  if (word == "jump-both") return ease::Jump::both;
  return std::nullopt;
}

}  // namespace

EaseFault read_cubic_bezier(std::string_view arguments, Ease& curve) {
  const std::vector<std::string_view> parts = split_at_commas(arguments);
  float points[4] = {};
  for (std::size_t i = 0; i < 4; ++i) {
    const std::optional<double> number = parts.size() == 4 ? parse_number(parts[i]) : std::nullopt;
    if (!number) return {"it takes four numbers with commas between: x1, y1, x2, y2"};
    if (i % 2 == 0 && (*number < 0 || *number > 1)) return {"x1 and x2 must be from 0 to 1"};
    points[i] = narrow(*number);
  }
  curve = ease::cubic_bezier(points[0], points[1], points[2], points[3]);
  return {};
}

EaseFault read_steps(std::string_view arguments, Ease& curve) {
  const std::vector<std::string_view> parts = split_at_commas(arguments);
  const std::optional<double> count = parse_number(parts[0]);
  if (!count || *count < 1 || parts[0].find_first_of(".e") != std::string_view::npos) {
    return {"the number of steps must be a whole number, 1 or more"};
  }
  const std::optional<ease::Jump> jump = parts.size() > 1 ? read_jump(parts[1]) : ease::Jump::end;
  if (!jump || parts.size() > 2) {
    return {
        "after the number comes one of jump-start, jump-end, jump-none, jump-both, start "
        "and end"};
  }
  if (*jump == ease::Jump::none && *count < 2) return {"jump-none needs 2 steps or more"};
  curve = ease::steps(static_cast<int>(narrow(*count)), *jump);
  return {};
}

EaseFault read_linear(std::string_view arguments, std::vector<float>* storage, Ease& curve) {
  const std::vector<std::string_view> parts = split_at_commas(arguments);
  if (parts.size() < 2) return {"it needs two stops or more"};
  std::vector<float> stops;
  for (const std::string_view part : parts) {
    if (!add_stop(part, stops)) {
      return {"is not a number with up to two percentages", part};
    }
  }
  place_stops(stops);
  const auto count = static_cast<std::uint32_t>(stops.size() / 2);
  if (count <= inline_stops) {
    EaseData data{.kind = EaseKind::stops, .stop_count = count, .numbers = {}};
    std::copy(stops.begin(), stops.end(), data.numbers);
    curve = data;
    return {};
  }
  if (storage == nullptr) {
    return {"an Ease holds 12 stops; for more, call parse_ease(text, storage)"};
  }
  *storage = std::move(stops);
  curve =
      EaseData{.kind = EaseKind::borrowed_stops, .stop_count = count, .borrowed = storage->data()};
  return {};
}

}  // namespace anima::detail
