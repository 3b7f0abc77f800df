#include "asset/import/tree/stops.hpp"

#include <algorithm>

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

std::vector<Paint> bands_of(const PlacedRamp& ramp) {
  const std::vector<ColorStop>& all = ramp.stops;
  if (all.size() <= max_stops) return {ramp};
  // Half of what is allowed, since a renderer looks a gradient up in a table of a few hundred.
  constexpr std::size_t step = max_stops / 2;
  const auto cleared = [](ColorStop stop) {
    stop.color.a = 0;
    return stop;
  };
  std::vector<Paint> bands;
  for (std::size_t first = 0; first + 1 < all.size(); first += step) {
    const std::size_t last = std::min(first + step, all.size() - 1);
    PlacedRamp band = ramp;
    band.stops.assign(&all[first], &all[last] + 1);
    if (first > 0) band.stops.insert(band.stops.begin(), cleared(all[first]));
    // An opaque band runs on under the next, so that no seam shows between them.
    const auto is_opaque = [](const ColorStop& stop) { return stop.color.a >= 1; };
    if (last + 1 < all.size() && !std::ranges::all_of(all, is_opaque))
      band.stops.push_back(cleared(all[last]));
    const double from = all[first].offset;
    const double span = all[last].offset - from;
    if (!ramp.radial && span > 0) {
      band.from = ramp.from + (ramp.to - ramp.from) * static_cast<float>(from);
      band.to = band.from + (ramp.to - ramp.from) * static_cast<float>(span);
      for (ColorStop& stop : band.stops) stop.offset = (stop.offset - from) / span;
    }
    bands.emplace_back(std::move(band));
  }
  return bands;
}

}  // namespace anima::detail::art
