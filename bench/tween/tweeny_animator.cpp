// tweeny at its cheapest: one tween for each sprite, moved directly, with no callback.

#include <array>
#include <cstdint>

// tweeny leaves <cstdint> to its user, so it comes after it.
// clang-format off
#include <tweeny/tweeny.h>
// clang-format on

#include "workload.hpp"

namespace anima::bench {
namespace {

using Curve = float (*)(float t, float from, float to);
using E = tweeny::easing;

/// tweeny's own `bounceIn` and `bounceInOut` are right only from a start of zero, so these two are
/// made from its `bounceOut`, as it makes them.
struct BounceIn {
  template <class T>
  static T run(float t, T from, T to) {
    return E::bounceOutEasing::run(1 - t, to, from);
  }
};

struct BounceInOut {
  template <class T>
  static T run(float t, T from, T to) {
    const T middle = (from + to) / 2;
    return t < 0.5f ? BounceIn::run(2 * t, from, middle)
                    : E::bounceOutEasing::run(2 * t - 1, middle, to);
  }
};

template <class... Easings>
constexpr std::array<Curve, curve_count> curves_of{Easings::template run<float>...};

// clang-format off
constexpr auto curves = curves_of<
    E::linearEasing,
    E::quadraticInEasing, E::quadraticOutEasing, E::quadraticInOutEasing,
    E::cubicInEasing, E::cubicOutEasing, E::cubicInOutEasing,
    E::quarticInEasing, E::quarticOutEasing, E::quarticInOutEasing,
    E::quinticInEasing, E::quinticOutEasing, E::quinticInOutEasing,
    E::sinusoidalInEasing, E::sinusoidalOutEasing, E::sinusoidalInOutEasing,
    E::exponentialInEasing, E::exponentialOutEasing, E::exponentialInOutEasing,
    E::circularInEasing, E::circularOutEasing, E::circularInOutEasing,
    E::backInEasing, E::backOutEasing, E::backInOutEasing,
    E::elasticInEasing, E::elasticOutEasing, E::elasticInOutEasing,
    BounceIn, E::bounceOutEasing, BounceInOut>;
// clang-format on

class TweenyAnimator final : public Animator {
 public:
  using Animator::Animator;

  void start() override {
    for (Sprite& sprite : sprites_) tweens_.push_back(next_tween(sprite));
  }

  void frame() override {
    for (Tween& each : tweens_) {
      each.elapsed += frame_units();
      if (each.elapsed < each.tween.duration()) {
        each.target->value = each.tween.seek(each.elapsed, true);
      } else {
        each.target->value = each.end;
        if (churn_) each = next_tween(*each.target);
      }
    }
  }

 private:
  struct Tween {
    Sprite* target;
    float end;
    std::uint32_t elapsed;
    tweeny::tween<float> tween;
  };

  /// tweeny counts time in 16 bits, so a frame is as many units as the longest tween allows.
  [[nodiscard]] std::uint32_t frame_units() const { return churn_ ? 1024 : 24; }

  Tween next_tween(Sprite& sprite) const {
    const Leg leg = next_leg(sprite, churn_);
    Tween made{&sprite, leg.end, 0, tweeny::from(sprite.value)};
    made.tween.to(leg.end).during(leg.frames * frame_units()).via(curves[leg.curve]);
    return made;
  }

  std::vector<Tween> tweens_;
};

}  // namespace

std::unique_ptr<Animator> tweeny_animator(std::size_t count, bool churn) {
  return std::make_unique<TweenyAnimator>(count, churn);
}

}  // namespace anima::bench
