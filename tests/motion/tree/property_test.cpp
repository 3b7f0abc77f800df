// Random trees, against the model of model.hpp and against themselves.

#include <deque>
#include <random>

#include "motion/model.hpp"
#include "motion/playing.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using std::chrono::milliseconds;
using Kind = Plan::Kind;

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }
  bool one_in(int odds) { return below(odds) == 0; }

  /// Lengths are few and round, so that many things happen at the same instant.
  Plan plan(int depth, bool group_yoyos) {
    Plan made{.kind = static_cast<Kind>(depth > 0 && !one_in(3) ? 6 + below(2) : below(6)),
              .target = below(target_count),
              .first = static_cast<float>(below(200) - 100),
              .last = static_cast<float>(below(200) - 100),
              .laps = one_in(4) ? 2 + below(2) : 1};
    if (made.kind == Kind::call) made.call = ++names_;
    if (made.kind <= Kind::delay) made.length = 10 * below(6);
    if (made.kind >= Kind::sequence) {
      const int count = depth == 1 && one_in(12) ? 12 : below(4);
      for (int i = 0; i < count; ++i) made.members.push_back(plan(depth - 1, group_yoyos));
    }
    made.yoyo = (made.length > 0 || group_yoyos) && one_in(5);
    made.on_complete = one_in(3) ? ++names_ : 0;
    return made;
  }

 private:
  std::mt19937 random_;
  int names_ = 0;
};

using Hear = std::function<void(int name)>;

Motion describe(const Plan& plan, Targets& values, const Hear& hear, const Ease& curve = {}) {
  std::vector<Motion> members;
  members.reserve(plan.members.size());
  for (const Plan& member : plan.members) members.push_back(describe(member, values, hear, curve));
  float* const target = &values[plan.target];
  const milliseconds length{plan.length};
  const Motion kinds[] = {to(target, plan.last, length, curve),
                          by(target, plan.last, length, curve),
                          from(target, plan.first, length, curve),
                          from_to(target, plan.first, plan.last, length, curve),
                          delay(length),
                          call([hear, name = plan.call] { hear(name); }),
                          sequence(members),
                          parallel(members)};
  Motion motion = kinds[static_cast<int>(plan.kind)].repeat(plan.laps);
  if (plan.yoyo) motion = motion.yoyo();
  if (plan.on_complete == 0) return motion;
  return motion.on_complete([hear, name = plan.on_complete] { hear(name); });
}

/// The tweener, behind the model's interface.
struct Real {
  explicit Real(Model::Listener heard) : listener(std::move(heard)) {}

  void play(const Plan& plan, int on_cancel, bool kept) {
    const Hear hear = [this, play = static_cast<int>(handles.size())](int name) {
      if (name != 0) listener(name, play);
    };
    if (on_cancel == 0) {
      handles.push_back(tweens.play(
          to(&values[plan.target], plan.last, milliseconds{plan.length}).on_complete([hear, &plan] {
            hear(plan.on_complete);
          })));
      return;
    }
    const Motion motion = describe(plan, values, hear).on_cancel([=] { hear(on_cancel); });
    handles.push_back(tweens.play(kept ? motion.keep() : motion));
  }
  void update(int step) { tweens.update(milliseconds{step}); }
  void cancel(int play) { handles[play].cancel(); }
  void finish(int play) { handles[play].finish(); }
  void restart(int play) { handles[play].restart(); }
  void reset() { tweens.reset(); }
  [[nodiscard]] bool done(int play) const { return handles[play].done(); }
  [[nodiscard]] std::size_t count() const { return tweens.count(); }

  Model::Listener listener;
  Targets values{};
  std::deque<Playback> handles;
  Tweener tweens;
};

/// Does things at random, between updates and from callbacks. Given the same seed it does the same
/// to the model and to the tweener, for as long as they call it in the same order.
template <class Engine>
struct Meddler {
  explicit Meddler(unsigned seed) : dice(seed) {}

  void play() {
    const bool lone = dice.one_in(3);
    plans.push_back(lone ? Plan{.kind = Kind::to,
                                .target = dice.below(target_count),
                                .last = static_cast<float>(dice.below(100)),
                                .length = 10 + 10 * dice.below(8),
                                .on_complete = 1000}
                         : dice.plan(dice.below(4), false));
    engine.play(plans.back(), lone ? 0 : -1, !lone && dice.one_in(3));
  }

  void meddle(int own) {
    const int count = static_cast<int>(plans.size());
    const int play = dice.one_in(3) ? own : std::max(count - 1 - dice.below(6), 0);
    const int deed = dice.below(40);
    if (deed < 12) return this->play();
    if (deed >= 25) return;
    // A play that another cuts short may leave its values as of any time in that step, so from
    // here on the two could differ. Both are given the same ones.
    const auto cut = [&](int victim) {
      if constexpr (std::is_same_v<Engine, Model>) {
        for (const int target : engine.held_by(victim)) loose->push_back(target);
      }
    };
    for (int victim = deed == 24 ? 0 : play; victim <= (deed == 24 ? count - 1 : play); ++victim) {
      if (deed >= 16) cut(victim);
    }
    if constexpr (std::is_same_v<Engine, Model>) loose->push_back(-1);
    for (; (*loose)[settled] >= 0; ++settled) engine.values[(*loose)[settled]] = 1;
    ++settled;
    if (deed < 16) return engine.finish(play);
    if (deed < 20) return engine.cancel(play);
    deed < 24 ? engine.restart(play) : engine.reset();
  }

  void hear(int name, int play) {
    log.insert(log.end(), {name, play, static_cast<int>(engine.count())});
    if (++depth < 6 && plans.size() < 60) meddle(play);
    --depth;
  }

  void frame() {
    if (plans.empty() || dice.one_in(3)) play();
    if (dice.one_in(3)) meddle(0);
    engine.update(dice.one_in(8) ? 10 * dice.below(30) : 5 * dice.below(5));
    for (int i = 0; i < static_cast<int>(plans.size()); ++i) log.push_back(engine.done(i) ? 1 : 0);
  }

  Dice dice;
  /// The targets that the model found loose, in runs that end with −1. The model goes first.
  std::vector<int>* loose = nullptr;
  std::size_t settled = 0;
  std::deque<Plan> plans;
  std::vector<int> log;
  int depth = 0;
  Engine engine{[this](int name, int play) { hear(name, play); }};
};

::testing::AssertionResult alike(const Targets& a, const Targets& b) {
  for (int i = 0; i < target_count; ++i) {
    if (!(std::abs(a[i] - b[i]) < 2e-3)) {
      return ::testing::AssertionFailure() << "target " << i << ": " << a[i] << " and " << b[i];
    }
  }
  return ::testing::AssertionSuccess();
}

TEST(Property, TheTweenerAgreesWithAPlainModelWhateverCallbacksDo) {
  unsigned seed = 0;
  for_each_kernel([&](bool) {
    for (const unsigned last = seed + 150; seed < last; ++seed) {
      std::vector<int> loose;
      Meddler<Model> model(seed);
      Meddler<Real> real(seed);
      model.loose = real.loose = &loose;
      for (int frame = 0; frame < 50; ++frame) {
        model.frame();
        loose.resize(loose.size() + 100, -1);
        real.frame();
        loose.resize(model.settled);
        ASSERT_EQ(real.log, model.log) << "seed " << seed << ", frame " << frame;
        ASSERT_TRUE(alike(real.engine.values, model.engine.values)) << seed << ", " << frame;
        model.log = real.log = {};
      }
    }
  });
}

/// Some plays of random trees on the same four values, whose callbacks only record.
struct Recording {
  Recording(unsigned seed, int plays) {
    Dice dice(seed);
    for (int i = 0; i < plays; ++i) {
      const Plan plan = dice.plan(3, true);
      const Motion motion = describe(
          plan, values, [this](int name) { log.push_back(name); },
          dice.one_in(2) ? ease::in_out_cubic : ease::out_back);
      handle = tweens.play(dice.one_in(4) && plays > 1 ? sequence(motion, delay(10ms)).forever()
                                                       : Motion(motion.keep()));
    }
  }

  Targets values{1, 2, 3, 4};
  std::vector<int> log;
  Playback handle;
  Tweener tweens;
};

TEST(Property, CuttingTimeIntoOtherStepsChangesNeitherValuesNorCallbacks) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    Recording fine(seed, 3);
    Recording coarse(seed, 3);
    Dice dice(seed);
    for (int stretch = 0; stretch < 6; ++stretch) {
      const int length = 5 * dice.below(30);
      coarse.tweens.update(milliseconds{length});
      fine.tweens.update(0s);
      for (int left = length, step = 0; left > 0; left -= step) {
        step = std::min(left, dice.below(12));
        fine.tweens.update(milliseconds{step});
      }
      ASSERT_EQ(fine.log, coarse.log) << "seed " << seed;
      ASSERT_TRUE(alike(fine.values, coarse.values)) << "seed " << seed << ", " << stretch;
    }
  }
}

TEST(Property, SeekingAndPlayingBackwardsGiveTheValuesOfPlaying) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    Recording played(seed, 1);
    std::vector<Targets> expected;
    for (played.tweens.update(0s); expected.size() < 100; played.tweens.update(5ms)) {
      expected.push_back(played.values);
    }
    Recording sought(seed, 1);
    Dice dice(seed);
    for (int round = 0; round < 10; ++round) {
      int at = dice.below(80);
      const std::size_t fired = sought.log.size();
      sought.handle.seek(at * 5ms);
      ASSERT_TRUE(alike(sought.values, expected[at])) << "seed " << seed << ", at " << at;
      ASSERT_EQ(sought.log.size(), fired);
      const int steps = dice.below(30) - 15;
      if (sought.handle.done() || at * 5ms > sought.handle.duration()) continue;
      sought.handle.set_speed(steps < 0 ? -1 : 1);
      sought.tweens.update(std::abs(steps) * 5ms);
      at = std::max(at + steps, 0);
      ASSERT_TRUE(alike(sought.values, expected[at])) << "seed " << seed << ", on to " << at;
    }
  }
}

}  // namespace
}  // namespace anima::testing
