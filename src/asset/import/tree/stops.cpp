#include "asset/import/tree/stops.hpp"

#include "asset/import/tree/keys.hpp"

namespace anima::detail::art {

bool thin_out(std::vector<ColorStop>& stops) {
  if (stops.size() <= max_stops) return true;
  std::vector<Key> keys;
  keys.reserve(stops.size());
  for (const auto& [offset, color] : stops)
    keys.push_back({offset, {color.r, color.g, color.b, color.a}});
  double tolerance = 0.5 / 255;
  std::vector<Key> kept;
  while ((kept = fewest_keys(keys, tolerance)).size() > max_stops && tolerance < 2)
    tolerance *= 1.5;
  kept.resize(std::min(kept.size(), max_stops));
  stops.clear();
  for (const Key& key : kept) stops.push_back({key.time, color_of(key.value)});
  return tolerance < 3.0 / 255;
}

}  // namespace anima::detail::art
