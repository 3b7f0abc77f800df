// Shakes and punches glide from one turning point to the next, starting and ending at zero.

#include <anima/motion/detail/leaf_bodies.hpp>

#include <algorithm>

namespace anima::detail::motion {
namespace {

double glide(double from, double to, double t) { return from + (to - from) * t * t * (3 - 2 * t); }

std::uint32_t scramble(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x45d9f3bU;
  bits = (bits ^ bits >> 16) * 0x45d9f3bU;
  return bits ^ bits >> 16;
}

}  // namespace

double ShakeShape::operator()(const Moment& moment) const {
  const double count = jolts > 2 ? std::floor(std::min(jolts, 1e9) + 0.5) : 2;
  const std::uint32_t stream =
      scramble(seed * 31 + static_cast<std::uint32_t>(moment.component) + 1);
  const auto jolt = [&](double index) {
    if (index < 1) return 0.0;
    const auto whole = static_cast<std::uint32_t>(index);
    const std::uint32_t random = scramble(stream + whole);
    // Mostly from side to side, so that it never lingers; not always, so that x and y part ways.
    const bool flipped = ((whole + stream) % 2 == 0) != (random % 4 == 0);
    const double size = 0.4 + 0.6 * (random >> 8) / (1 << 24);
    return (flipped ? -size : size) * std::max(count - index, 0.0) / (count - 1);
  };
  const double place = moment.progress * count;
  const double index = std::floor(place);
  return glide(jolt(index), jolt(index + 1), place - index);
}

double PunchShape::operator()(const Moment& moment) const {
  const double count = std::max(swings, 1);
  const auto peak = [&](double index) {
    const double left = 1 - index / count;
    return static_cast<std::int64_t>(index) % 2 == 0 ? left * left : -left * left;
  };
  // The knock takes half as long as a swing, and starts at full speed.
  const double place = moment.progress * (count + 0.5) - 0.5;
  if (place < 0) return 1 - 4 * place * place;
  const double index = std::floor(place);
  return glide(peak(index), peak(index + 1), place - index);
}

}  // namespace anima::detail::motion
