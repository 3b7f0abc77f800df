// Qt's animations at their cheapest: stepped directly, with no event loop, signal or property.

#include <QEasingCurve>
#include <QVariantAnimation>

#include "workload.hpp"

namespace anima::bench {
namespace {

/// Qt counts whole milliseconds, so a frame is given a whole number of them.
constexpr int frame_milliseconds = 16;

QEasingCurve curve_of(int index) {
  using Q = QEasingCurve;
  constexpr Q::Type families[] = {Q::InQuad, Q::InCubic, Q::InQuart, Q::InQuint,   Q::InSine,
                                  Q::InExpo, Q::InCirc,  Q::InBack,  Q::InElastic, Q::InBounce};
  if (index == 0) return Q::Linear;
  QEasingCurve curve(static_cast<Q::Type>(families[(index - 1) / 3] + (index - 1) % 3));
  if (curve.type() == Q::InOutElastic) curve.setPeriod(0.45);
  return curve;
}

class Animation final : public QVariantAnimation {
 public:
  void begin(Sprite& sprite, bool churn) {
    const Leg leg = next_leg(sprite, churn);
    sprite_ = nullptr;
    setCurrentTime(0);
    setDuration(leg.frames * frame_milliseconds);
    setEasingCurve(curve_of(leg.curve));
    setStartValue(sprite.value);
    setEndValue(leg.end);
    sprite_ = &sprite;
  }

  void frame(bool churn) {
    setCurrentTime(currentTime() + frame_milliseconds);
    if (churn && currentTime() == duration()) begin(*sprite_, churn);
  }

 private:
  void updateCurrentValue(const QVariant& value) override {
    if (sprite_ != nullptr) sprite_->value = value.toFloat();
  }

  Sprite* sprite_ = nullptr;
};

class QtAnimator final : public Animator {
 public:
  QtAnimator(std::size_t count, bool churn) : Animator(count, churn), animations_(count) {}

  void start() override {
    for (Sprite& sprite : sprites_) animations_[sprite.index].begin(sprite, churn_);
  }

  void frame() override {
    for (Animation& animation : animations_) animation.frame(churn_);
  }

 private:
  std::vector<Animation> animations_;
};

}  // namespace

std::unique_ptr<Animator> qt_animator(std::size_t count, bool churn) {
  return std::make_unique<QtAnimator>(count, churn);
}

}  // namespace anima::bench
