// A tween that is retargeted in flight fades from coasting into its curve. The share that still
// coasts is (1 − u)⁴: at first all of it, so the velocity carries over however steep the curve is.

#include <anima/motion/tween.hpp>

namespace anima::detail::motion {
namespace {

double slope(const Ease& ease, double u) {
  const EaseKind kind = data_of(ease).kind;
  if (kind == EaseKind::hold || kind == EaseKind::steps) return 0;
  // Clear of 0 and 1, where a curve such as expo jumps.
  constexpr double reach = 1e-3;
  const auto low = static_cast<float>(std::max(u - reach, 1e-6));
  const auto high = static_cast<float>(std::min(u + reach, 1 - 1e-6));
  return static_cast<double>(ease(high) - ease(low)) / (high - low);
}

}  // namespace

TweenWeights TweenClock::weights() const {
  const double u = elapsed.seconds() / duration.seconds();
  const double left = 1 - u;
  const double coast = coasting ? left * left * left * left : 0;
  return {ease(static_cast<float>(u)) * (1 - coast), elapsed.seconds() * coast};
}

TweenWeights TweenClock::rates() const {
  if (!coasting && elapsed == Time{}) return {};
  const double u = elapsed.seconds() / duration.seconds();
  const double left = 1 - u;
  const double cube = coasting ? left * left * left : 0;
  const double bend = slope(ease, u) * (1 - cube * left) + 4 * cube * ease(static_cast<float>(u));
  return {bend / duration.seconds(), cube * (left - 4 * u)};
}

}  // namespace anima::detail::motion
