// The loop that a programmer writes in an afternoon.

#include <array>
#include <cmath>

#include "workload.hpp"

namespace anima::bench {
namespace {

using Curve = float (*)(float);
constexpr float pi = 3.14159265f;

float linear(float t) { return t; }
float quad(float t) { return t * t; }
float cubic(float t) { return t * t * t; }
float quart(float t) { return t * t * t * t; }
float quint(float t) { return t * t * t * t * t; }
float sine(float t) { return 1 - std::cos(t * pi / 2); }
float expo(float t) { return std::exp2(10 * t - 10); }
float circ(float t) { return 1 - std::sqrt(1 - t * t); }
float back(float t) { return t * t * (2.70158f * t - 1.70158f); }
float wide_back(float t) { return t * t * (3.5949095f * t - 2.5949095f); }
float elastic(float t) { return expo(t) * std::cos((t - 1) * (2 * pi / 0.3f)); }
float wide_elastic(float t) { return expo(t) * std::cos((t - 1) * (2 * pi / 0.45f)); }

float bounce(float t) {
  const float x = 2.75f * (1 - t);
  if (x < 1) return 1 - x * x;
  if (x < 2) return 0.25f - (x - 1.5f) * (x - 1.5f);
  if (x < 2.5f) return 0.0625f - (x - 2.25f) * (x - 2.25f);
  return 0.015625f - (x - 2.625f) * (x - 2.625f);
}

template <Curve in>
float out(float t) {
  return 1 - in(1 - t);
}

template <Curve in>
float both(float t) {
  return t < 0.5f ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}

// clang-format off
constexpr std::array<Curve, curve_count> curves{
    linear,
    quad, out<quad>, both<quad>,             cubic, out<cubic>, both<cubic>,
    quart, out<quart>, both<quart>,          quint, out<quint>, both<quint>,
    sine, out<sine>, both<sine>,             expo, out<expo>, both<expo>,
    circ, out<circ>, both<circ>,             back, out<back>, both<wide_back>,
    elastic, out<elastic>, both<wide_elastic>, bounce, out<bounce>, both<bounce>};
// clang-format on

class HandWritten final : public Animator {
 public:
  using Animator::Animator;

  void start() override {
    for (Sprite& sprite : sprites_) tweens_.push_back(next_tween(sprite));
  }

  void frame() override {
    for (Tween& tween : tweens_) {
      tween.elapsed += 1;
      if (tween.elapsed < tween.duration) {
        const float eased = tween.curve(tween.elapsed / tween.duration);
        tween.target->value = tween.from + (tween.to - tween.from) * eased;
      } else {
        tween.target->value = tween.to;
        if (churn_) tween = next_tween(*tween.target);
      }
    }
  }

 private:
  struct Tween {
    Sprite* target;
    float from;
    float to;
    float elapsed;
    float duration;
    Curve curve;
  };

  Tween next_tween(Sprite& sprite) const {
    const Leg leg = next_leg(sprite, churn_);
    return {&sprite, sprite.value, leg.end, 0, static_cast<float>(leg.frames), curves[leg.curve]};
  }

  std::vector<Tween> tweens_;
};

}  // namespace

std::unique_ptr<Animator> hand_written(std::size_t count, bool churn) {
  return std::make_unique<HandWritten>(count, churn);
}

}  // namespace anima::bench
