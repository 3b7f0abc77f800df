// `tween` and `tween_churn`: Anima against a hand-written loop, tweeny and Qt.

#include <anima/motion/tweener.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <string_view>

#include "measure.hpp"
#include "workload.hpp"

namespace anima::bench {
namespace {

using namespace ease;

constexpr std::array<Ease, curve_count> curves{
    linear,      in_quad,     out_quad,     in_out_quad, in_cubic,    out_cubic,    in_out_cubic,
    in_quart,    out_quart,   in_out_quart, in_quint,    out_quint,   in_out_quint, in_sine,
    out_sine,    in_out_sine, in_expo,      out_expo,    in_out_expo, in_circ,      out_circ,
    in_out_circ, in_back,     out_back,     in_out_back, in_elastic,  out_elastic,  in_out_elastic,
    in_bounce,   out_bounce,  in_out_bounce};

class AnimaAnimator final : public Animator {
 public:
  using Animator::Animator;

  void start() override {
    for (Sprite& sprite : sprites_) play(sprite);
  }

  void frame() override { tweens_.update(); }

  void clear() { tweens_.reset(); }
  [[nodiscard]] const Tweener& tweens() const { return tweens_; }

 private:
  void play(Sprite& sprite) {
    const Leg leg = next_leg(sprite, churn_);
    const auto tween = to(&sprite.value, leg.end, frames(leg.frames), curves[leg.curve]);
    if (churn_) {
      tweens_.play(tween.on_complete([this, &sprite] { play(sprite); }));
    } else {
      tweens_.play(tween);
    }
  }

  Tweener tweens_;
};

void run_frames(Animator& animator, int count) {
  for (int i = 0; i < count; ++i) animator.frame();
}

void require_same(const Animator& ours, const Animator& theirs, float tolerance, const char* what) {
  for (const Sprite& sprite : ours.sprites()) {
    const Sprite& other = theirs.sprites()[sprite.index];
    require(sprite.legs == other.legs && std::abs(sprite.value - other.value) <= tolerance, what);
  }
}

/// Anima alone, at each size. The cost of a play is that of making it, and of its first update.
void print_scaling(bool churn) {
  std::printf("  %10s %16s %16s %16s\n", "tweens", "ns a tween", "ns a play", "bytes a tween");
  for (const std::size_t count : {1'000, 100'000, 1'000'000}) {
    AnimaAnimator ours(count, churn);
    const auto start = [&] {
      ours.start();
      ours.frame();
    };
    const Contender playing{"", start, [&] { ours.clear(); }};
    const double play_seconds = race({&playing, 1}, 5)[0];
    run_frames(ours, 60);
    const int frames = count < 10'000 ? 40 : 4;
    const Contender updating{"", [&] { run_frames(ours, frames); }};
    const double frame_seconds = race({&updating, 1}, 8)[0] / frames;
    require(ours.tweens().count() == count, "every tween is still live");
    const auto each = static_cast<double>(count);
    const double bytes = static_cast<double>(ours.tweens().memory()) / each;
    std::printf("  %10zu %16.2f %16.1f %16.1f\n", count, frame_seconds * 1e9 / each,
                play_seconds * 1e9 / each, bytes);
    require(churn || bytes <= 128, "a plain tween takes at most 128 bytes");
  }
}

void run(std::string_view name) {
  constexpr std::size_t count = 100'000;
  constexpr int frames = 20;
  constexpr int repeats = 18;
  const bool churn = name == "tween_churn";
  AnimaAnimator ours(count, churn);
  const std::unique_ptr<Animator> by_hand = hand_written(count, churn);
  const std::unique_ptr<Animator> tweeny = tweeny_animator(count, churn);
  const std::unique_ptr<Animator> qt = qt_animator(count, churn);
  // By then every first tween of a churn has been replaced.
  for (Animator* animator :
       {static_cast<Animator*>(&ours), by_hand.get(), tweeny.get(), qt.get()}) {
    animator->start();
    run_frames(*animator, churn ? 100 : frames_in_a_run - frames * repeats);
  }

  const std::array<Contender, 4> contenders{
      {{"Anima", [&] { run_frames(ours, frames); }},
       {"a hand-written loop", [&] { run_frames(*by_hand, frames); }},
       {"tweeny", [&] { run_frames(*tweeny, frames); }},
       {"Qt QVariantAnimation", [&] { run_frames(*qt, frames); }}}};
  const std::vector<double> seconds = race(contenders, repeats);
  require_same(ours, *by_hand, 0.01f, "the hand-written loop gives the same values");
  // tweeny rounds the time down to a whole unit, which shows where `circ` stands upright.
  require_same(ours, *tweeny, 1.1f, "tweeny gives the same values");
  // Qt's expo curves are shifted by a thousandth.
  require_same(ours, *qt, 0.25f, "Qt gives the same values");

  std::printf("%zu tweens, %d frames%s\n", count, frames,
              churn ? ", each replaced from its on_complete" : "");
  const double ratio = print_table(contenders, seconds, double{count} * frames, "tween");
  print_scaling(churn);
  print_ratio(name, ratio);
}

}  // namespace
}  // namespace anima::bench

int main(int count, char** arguments) {
  const std::string_view name = count == 2 ? arguments[1] : "";
  if (name != "tween" && name != "tween_churn") {
    std::fputs("usage: tween_bench tween|tween_churn\n", stderr);
    return 2;
  }
  anima::bench::run(name);
}
