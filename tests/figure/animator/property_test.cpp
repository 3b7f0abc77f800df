#include <functional>
#include <map>
#include <random>

#include "figure/animator/puppet.hpp"
#include "figure/model/sorted_indices.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

const std::array clip_names{"stand", "walk", "run", "leap", "slash", "left", "right", "spin"};

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  template <class Items>
  auto of(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937 random_;
};

std::string random_machine(Dice& dice) {
  std::string toml = "inputs = { a = 0, b = 1, go = 'trigger' }\n";
  const auto clip = [&] { return std::string{"'"} + dice.of(clip_names) + "'"; };
  for (int layer = 0; layer < 3; ++layer) {
    toml += "[[machine.layer]]\nname = 'l" + std::to_string(layer) + "'\n";
    if (layer > 0) {
      toml += dice.of(std::array{"", "mode = 'add'\n", "mask = 'tail'\n", "weight = 'b / 2'\n"});
    }
    toml += "states = [{ name = 's0', clip = " + clip() + " },{ name = 's1' }," +
            "{ name = 's2', clip = " + clip() + ", speed = 'a - 0.7' }," +
            "{ name = 's3', by = 'a', blend = [[0, " + clip() + "], [1.3, " + clip() + "], [3, " +
            clip() + "]] },{ name = 's4', clip = " + clip() +
            ", time = 'b / 3' }]\ntransitions = [";
    for (int i = 0; i < 10; ++i) {
      toml += "{ from = '" + (i == 0 ? "*" : "s" + std::to_string(i % 5)) + "', to = 's" +
              std::to_string(dice.below(5)) + "', when = '" +
              (i == 0 ? "go" : dice.of(std::array{"go", "a > 1", "b < a", "!b", "1", "1"})) +
              "', after = " + dice.of(std::array{"0", "0.11", "0.25", "0.5", "'end'", "'end'"}) +
              ", fade = " + dice.of(std::array{"0", "0.07", "0.3", "0.9"}) + " },";
    }
    toml += "]\n";
  }
  return toml;
}

void drive(Animator& animator, Dice& dice) {
  if (dice.below(2) == 0) animator.set("a", static_cast<float>(dice.below(35)) / 10);
  if (dice.below(3) == 0) animator.set("b", static_cast<float>(dice.below(4)));
  if (dice.below(4) == 0) animator.fire("go");
  if (dice.below(12) == 0) animator.layer(dice.below(3)).go("s3", 200ms);
  if (dice.below(12) == 0) animator.play(dice.of(animator.figure().clips()), {.fade = 100ms});
  if (dice.below(12) == 0) animator.idle(300ms);
}

TEST(AnimatorProperty, TheSameInputsGiveTheSamePoseAndCuesAtAnyFrameRate) {
  std::size_t cue_count = 0;
  for (unsigned seed = 0; seed < 25; ++seed) {
    Dice dice{seed};
    const Library library = library_of(puppet_toml(random_machine(dice)));
    using Heard = std::vector<std::tuple<std::string_view, int, double>>;
    const auto run_at = [&](int hz) {
      Dice inputs{seed};
      Animator animator{library.figure("puppet")};
      std::vector<std::vector<DrawItem>> pictures;
      Heard heard;
      for (int frame = 0; frame < 5 * hz; ++frame) {
        if (frame % (hz / 6) == 0) {
          pictures.push_back(items_of(animator));
          drive(animator, inputs);
        }
        for (const Cue& cue : animator.update(frames(1, hz))) {
          heard.emplace_back(cue.name, cue.layer, (frames(frame, hz) + cue.offset).seconds());
        }
      }
      // Cues of one instant can fall on either side of a frame's edge, so order them by layer.
      detail::sort_stably(
          heard, [](const auto& a, const auto& b) { return std::get<1>(a) < std::get<1>(b); });
      return std::pair{pictures, heard};
    };
    const auto [pictures, heard] = run_at(60);
    cue_count += heard.size();
    for (const int hz : {30, 144}) {
      SCOPED_TRACE("seed " + std::to_string(seed) + " at " + std::to_string(hz));
      const auto [other_pictures, other_heard] = run_at(hz);
      for (std::size_t i = 0; i < pictures.size(); ++i) {
        ASSERT_TRUE(same_items(other_pictures[i], pictures[i], 1e-5f)) << i;
      }
      ASSERT_EQ(other_heard.size(), heard.size());
      for (std::size_t i = 0; i < heard.size(); ++i) {
        ASSERT_EQ(std::get<0>(other_heard[i]), std::get<0>(heard[i]));
        ASSERT_NEAR(std::get<2>(other_heard[i]), std::get<2>(heard[i]), 1e-6);
      }
    }
  }
  EXPECT_GT(cue_count, 200);
}

TEST(AnimatorProperty, ACopyGoesOnAsItsOriginalDoesAndNothingAllocates) {
  const Library library = builtin_library();
  Animator hero{library.figure("hero")};
  Animator copy = hero;
  DrawList list;
  DrawList copys_list;
  for (DrawList* warm : {&list, &copys_list}) {
    for (int i = 0; i < 20; ++i) warm->add(hero);
    warm->add(Player{library.figure("moth")});
  }
  Dice dice{1};
  const std::size_t before = allocations();
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % 50 == 0) copy = hero;
    const int choice = dice.below(40);
    std::int64_t cues = 0;
    for (Animator* animator : {&hero, &copy}) {
      if (choice < 5) animator->set("speed", static_cast<float>(choice));
      if (choice >= 5 && choice < 8)
        animator->fire(std::array{"jump", "attack", "hit"}[choice - 5]);
      if (choice == 8) animator->attach("hand", library.figure("moth"));
      if (choice == 9) animator->set_paint("shirt", Color{1, 0, 0});
      if (choice == 10) animator->aim("head", {3, -4});
      if (choice == 11) animator->play(library.clip("flutter"), {.fade = 200ms});
      if (choice == 12) animator->show("helmet", frame % 2 == 0);
      animator->move_to({.at = {static_cast<float>(frame) / 20, 0}});
      cues = animator->update().size() - cues;
    }
    list.clear();
    list.add(hero);
    copys_list.clear();
    copys_list.add(copy);
    ASSERT_EQ(cues, 0);
    ASSERT_TRUE(same_items(copys_list.items(), list.items(), 0)) << frame;
  }
  EXPECT_EQ(allocations(), before);
}

TEST(AnimatorProperty, WithOneClipAtATimeItEqualsAPlayer) {
  const Library library = library_of(puppet_figure("clips = ['walk', 'leap']") + puppet_clips);
  for (unsigned seed = 0; seed < 20; ++seed) {
    Dice dice{seed};
    const bool turns_round = seed % 2 == 0;
    Player player{library.figure("puppet")};
    Animator animator{player.figure()};
    player.set_reduce_motion(seed % 5 == 0);
    animator.set_reduce_motion(seed % 5 == 0);
    for (int frame = 0; frame < 300; ++frame) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", frame " + std::to_string(frame));
      const int choice = dice.below(120);
      // A player judges an interrupted fade by its heaviest clip, so wide angles are left out.
      const Clip clip = library.clip(clip_names[dice.below(6)]);
      const PlayOptions options{.fade = frames(dice.below(3) * 8),
                                .hold = dice.below(3) == 0,
                                .restart = dice.below(2) == 0};
      const Time step = frames(dice.below(4));
      const auto act = [&](auto& actor) {
        if (choice < 3) actor.play(clip, options);
        if (choice == 3) actor.queue(clip, options);
        if (choice == 4) actor.idle(options.fade);
        if (choice == 5) actor.stop(options.fade);
        if (choice == 6) actor.seek(frames(frame % 100));
        if (choice == 8) actor.set_speed(turns_round && options.hold ? -1 : 1 + frame % 2);
        std::vector<std::pair<std::string_view, Time>> heard;
        for (const Cue& cue : actor.update(step)) heard.emplace_back(cue.name, cue.offset);
        return heard;
      };
      ASSERT_EQ(act(animator), act(player));
      ASSERT_EQ(animator.clip(), player.clip());
      ASSERT_EQ(animator.time(), player.time());
      ASSERT_EQ(animator.done(), player.done());
      std::array items{items_of(animator), items_of(player)};
      // A player works its bursts out from its clock, so they can differ once that has run
      // backward.
      for (auto& drawn : items) {
        std::erase_if(drawn, [&](const DrawItem& item) {
          return turns_round && item.role == DrawItem::Role::particle;
        });
      }
      ASSERT_TRUE(same_items(items[0], items[1]));
    }
  }
}

TEST(AnimatorProperty, APoseIsNeverNaN) {
  const Library library = builtin_library();
  const std::array wild{0.f, 1.f, -1.f, 1e-38f, 1e-20f, 0.78f, 1e6f, -1e19f, 3e38f, -3e38f};
  for (unsigned seed = 0; seed < 30; ++seed) {
    Dice dice{seed};
    Animator hero{library.figure("hero")};
    const int parts = hero.figure().part_count();
    for (int frame = 0; frame < 40; ++frame) {
      const int part = dice.below(parts);
      const Vec2 point{dice.of(wild), dice.of(wild)};
      const std::array actions{
          std::function<bool()>{[&] { return hero.place(part, point); }},
          std::function<bool()>{[&] { return hero.aim(part, point); }},
          std::function<bool()>{[&] { return hero.set("speed", point.x); }},
          std::function<bool()>{
              [&] { return hero.move_to({point, dice.of(wild), dice.of(wild)}); }},
          std::function<bool()>{[&] {
            return hero.adjust(part, {point.x, point.y, dice.of(wild), dice.of(wild), dice.of(wild),
                                      dice.of(wild)});
          }}};
      ASSERT_TRUE(dice.of(actions)());
      hero.update(frames(dice.below(3)));
      for (int p = 0; p < parts; ++p) {
        const Affine m = hero.matrix(p);
        for (const float number : {m.a, m.b, m.c, m.d, m.e, m.f, hero.opacity(p)}) {
          ASSERT_TRUE(std::isfinite(number)) << "seed " << seed << ", part " << p;
        }
      }
    }
  }
}

TEST(Hero, KeepsAPlantedFootStillAtAnySpeed) {
  const Library library = builtin_library();
  for (const float speed : {0.3f, 1.f, 1.7f, 2.5f, 4.f, 5.f}) {
    Animator hero{library.figure("hero")};
    hero.set("speed", speed);
    std::map<std::string, std::optional<float>> planted{{"left_foot", {}}, {"right_foot", {}}};
    int planted_steps = 0;
    for (int step = 1; step <= 480; ++step) {
      hero.update(frames(1, 240));
      for (auto& [foot, place] : planted) {
        const Affine m = hero.matrix(foot);
        const float x = m.e + speed * static_cast<float>(step) / 240;
        if (m.f < -0.1001f || std::abs(m.b) > 1e-3f) {
          place.reset();
          continue;
        }
        ASSERT_NEAR(m.f, -0.1f, 1e-3f) << speed;
        ASSERT_NEAR(x, place.value_or(x), 0.004f) << foot << " at " << speed << ", step " << step;
        place = place.value_or(x);
        ++planted_steps;
      }
    }
    EXPECT_GT(planted_steps, 80) << speed;
  }
}

}  // namespace
}  // namespace anima::testing
