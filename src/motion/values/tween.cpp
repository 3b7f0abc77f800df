// A tween that is retargeted in flight fades from coasting into its curve. The share that still
// coasts is (1 − u)⁴: at first all of it, so the velocity carries over however steep the curve is.
//
// A tween that is retargeted on every frame only ever lives the first instant of its curve, where a
// curve that starts slowly goes nowhere. So the earlier a flight is cut short, the more the next is
// pulled toward its target, which makes the chase a critically damped spring.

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

/// `pull` u² levels off at `pull` / 32 of the way, and leaves the rest to the curve.
constexpr double pull_limit = 32;
constexpr double most_pull = 24;
/// A flight that is cut much shorter than this is part of a chase, however brief it was to be.
constexpr double chase_seconds = 0.06;

/// Coasting brakes at 8 v / T, so a spring that starts with 8 u² is damped critically. This is that
/// spring's response, 1 − (1 + 4u) e^(−4u), to within a quarter for u up to 1/2.
double spring_share(double u) { return 8 * u * u / (1 + u * (2.7 + 8 * u)); }

double coasting_share(double u) { return (1 - u) * (1 - u) * (1 - u) * (1 - u); }

/// The share of the way that `pull` has covered by `u`.
double pulled(double pull, double u) { return pull * u * u / (1 + pull_limit * u * u); }

}  // namespace

TweenClock TweenClock::redirected(Time length, const Ease& curve) const {
  TweenClock next{.ease = curve, .duration = length};
  if (elapsed >= duration || (elapsed == Time{} && !coasting)) return next;
  next.coasting = true;
  const double brevity = elapsed.seconds() / chase_seconds;
  const double chasing = std::max(coasting_share(elapsed.seconds() / duration.seconds()),
                                  1 / (1 + brevity * brevity * brevity * brevity));
  // The next flight will probably be cut as short, and by then should have gone as far as a spring.
  const double u =
      length > elapsed + elapsed ? std::max(elapsed.seconds() / length.seconds(), 1.0 / 64) : 0.5;
  const double lacking = spring_share(u) - curve(static_cast<float>(u)) * (1 - coasting_share(u));
  next.pull = static_cast<float>(chasing * std::clamp(lacking / pulled(1, u), 0.0, most_pull));
  return next;
}

TweenWeights TweenClock::weights() const {
  const double u = elapsed.seconds() / duration.seconds();
  const double coast = coasting ? coasting_share(u) : 0;
  const double curved = ease(static_cast<float>(u)) * (1 - coast);
  return {curved + pulled(pull, u) * (1 - curved), elapsed.seconds() * coast};
}

TweenWeights TweenClock::rates() const {
  if (!coasting && elapsed == Time{}) return {};
  const double u = elapsed.seconds() / duration.seconds();
  const double left = 1 - u;
  const double cube = coasting ? left * left * left : 0;
  const double eased = ease(static_cast<float>(u));
  const double curved = eased * (1 - cube * left);
  const double curved_rate = slope(ease, u) * (1 - cube * left) + 4 * cube * eased;
  const double spread = 1 + pull_limit * u * u;
  const double pulled_rate = 2 * pull * u / (spread * spread);
  const double rate = curved_rate * (1 - pulled(pull, u)) + pulled_rate * (1 - curved);
  return {rate / duration.seconds(), cube * (left - 4 * u)};
}

}  // namespace anima::detail::motion
