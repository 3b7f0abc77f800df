#include "asset/import/tree/keys.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "shape/cubic.hpp"

namespace anima::detail::art {
namespace {

using KeyIterator = std::vector<Key>::const_iterator;

/// The piece of an ease between two shares of its time, stretched to run from 0 to 1.
Easing piece_of(const Easing& ease, double from, double to) {
  if (ease.hold || ease == Easing{}) return ease;
  const auto [x1, y1, x2, y2] = ease.handles;
  const Cubic curve{{0, 0}, {x1, y1}, {x2, y2}, {1, 1}};
  const auto parameter_at = [&](double share) {
    float low = 0;
    for (int bit = 1; bit < 24; ++bit) {
      const float next = low + std::ldexp(1.f, -bit);
      if (curve.at(next).x <= share) low = next;
    }
    return low;
  };
  const Cubic piece = curve.between(parameter_at(from), parameter_at(to));
  const Vec2 size = piece.end - piece.start;
  if (size.x <= 0 || std::abs(size.y) < 1e-5f) return {};
  const Vec2 leave = piece.leave - piece.start;
  const Vec2 arrive = piece.arrive - piece.start;
  return {{std::clamp(leave.x / size.x, 0.f, 1.f), leave.y / size.y,
           std::clamp(arrive.x / size.x, 0.f, 1.f), arrive.y / size.y}};
}

/// How far `time` is from the key before `next` to `next`.
double share_before(KeyIterator next, double time) {
  const double span = next->time - next[-1].time;
  return span > 0 ? std::clamp((time - next[-1].time) / span, 0.0, 1.0) : 1;
}

KeyIterator first_after(const std::vector<Key>& keys, double time) {
  return std::ranges::upper_bound(keys, time + 1e-9, {}, &Key::time);
}

}  // namespace

std::vector<double> value_at(const std::vector<Key>& keys, double time) {
  const auto next = first_after(keys, time);
  if (next == keys.begin()) return next->value;
  std::vector<double> value = next[-1].value;
  if (next == keys.end() || next->ease.hold) return value;
  const double progress = next->ease(share_before(next, time));
  for (std::size_t i = 0; i < value.size(); ++i)
    value[i] = std::lerp(value[i], next->value[i], progress);
  return value;
}

std::vector<Key> keys_between(const std::vector<Key>& keys, double from, double to) {
  std::vector<Key> cut{{from, value_at(keys, from)}};
  for (auto next = first_after(keys, from); next != keys.end() && cut.back().time < to; ++next) {
    Key key = *next;
    if (next->time > to) key = {to, value_at(keys, to), next->ease};
    if (next != keys.begin() && (next[-1].time < from || next->time > to)) {
      key.ease = piece_of(next->ease, share_before(next, from), share_before(next, to));
    }
    cut.push_back(std::move(key));
  }
  // A track holds its first value before its first key, and its last after its last.
  while (cut.size() > 1 && cut.back().value == cut.end()[-2].value) cut.pop_back();
  const auto moves = std::ranges::adjacent_find(cut, std::not_equal_to(), &Key::value);
  if (moves != cut.end()) cut.erase(cut.begin(), moves);
  return cut;
}

std::vector<Key> fewest_keys(std::span<const Key> keys, double tolerance) {
  if (keys.size() < 3) return {keys.begin(), keys.end()};
  constexpr double endless = std::numeric_limits<double>::infinity();
  std::vector<Key> kept{keys.front()};
  // For each number, the slopes from the last kept key that pass near all the keys since.
  std::vector<std::pair<double, double>> slopes(keys.front().value.size(), {-endless, endless});
  for (std::size_t at = 1; at + 1 < keys.size(); ++at) {
    const Key& from = kept.back();
    const Key& key = keys[at];
    const Key& next = keys[at + 1];
    bool needed = key.ease.hold || next.ease.hold || key.time <= from.time;
    for (std::size_t i = 0; i < slopes.size() && !needed; ++i) {
      auto& [low, high] = slopes[i];
      low = std::max(low, (key.value[i] - tolerance - from.value[i]) / (key.time - from.time));
      high = std::min(high, (key.value[i] + tolerance - from.value[i]) / (key.time - from.time));
      const double slope = (next.value[i] - from.value[i]) / (next.time - from.time);
      needed = !(slope >= low && slope <= high);
    }
    if (!needed) continue;
    kept.push_back(key);
    std::ranges::fill(slopes, std::pair{-endless, endless});
  }
  kept.push_back(keys.back());
  return kept;
}

Color color_of(std::span<const double> value) {
  const auto channel = [&](std::size_t i) {
    return static_cast<float>(std::clamp(value[i], 0.0, 1.0));
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace anima::detail::art
