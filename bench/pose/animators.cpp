// `animator`: 1,000 characters of 30 parts, each with a blend of two clips, a second layer on an
// arm's worth of parts, an aim and an IK chain. Against as many players on one of those clips, each
// posed alone. Both sides update, and work out every part.

#include <algorithm>
#include <cstdio>

#include "measure.hpp"
#include "rig.hpp"

namespace anima::bench {
namespace {

constexpr std::size_t figure_count = 1'000;
constexpr std::size_t part_count = 30;
/// The upper layer keys and masks the last of the parts, which hang from the first of them.
constexpr int first_arm_part = 22;

Rig humanoid(std::mt19937& random) {
  Rig rig = random_rig(part_count, random);
  for (int p = 1; p < 4; ++p) rig[p].parent = p - 1;
  rig[4].parent = rig[5].parent = 0;
  for (int p = first_arm_part + 1; p < static_cast<int>(part_count); ++p) {
    rig[p].parent = first_arm_part + static_cast<int>(random() % (p - first_arm_part));
  }
  return rig;
}

std::string library_toml(std::mt19937& random) {
  const Rig rig = humanoid(random);
  return figure_toml(rig, "plain", "clips = ['walk']") + figure_toml(rig, "driven", R"(
machine = "m"
constraint = [
  { kind = "ik", part = "p3", target = "p4" },
  { kind = "aim", part = "p21", target = "p5", limit = 60 },
])") + clip_toml(rig, "walk", true) +
         clip_toml(random_rig(part_count, random), "run", true) +
         clip_toml(random_rig(part_count, random), "wave", true, first_arm_part) + R"(
[[machine]]
name = "m"
inputs = { speed = 0 }
layer = [
  { name = "body", states = [{ name = "move", blend = [[0, "walk"], [1, "run"]], by = "speed" }] },
  { name = "arm", mask = ["p22"], states = [{ name = "wave", clip = "wave" }] },
])";
}

}  // namespace

void race_animators() {
  std::mt19937 random{1};
  const Library library = must_load(library_toml(random));
  std::vector<Player> players(figure_count, Player{library.figure("plain")});
  scatter(players, random);
  std::vector<Animator> animators(figure_count, Animator{library.figure("driven")});
  const InputId speed = library.figure("driven").find_input("speed");
  for (std::size_t f = 0; f < figure_count; ++f) animators[f].update(players[f].time());

  // The speed changes on every frame, as it does under a stick.
  int frame = 0;
  float sum = 0;
  const auto drive = [&] {
    ++frame;
    for (std::size_t f = 0; f < figure_count; ++f) {
      animators[f].set(speed, 0.1f + static_cast<float>((f + frame) % 80) / 100);
      animators[f].update();
      sum += animators[f].matrix(part_count - 1).e;
    }
  };
  Poses alone;
  const auto play = [&] {
    for (Player& player : players) {
      player.update();
      alone.pose({&player, 1});
      sum += alone[0].back().matrix.e;
    }
  };
  const std::array<Contender, 2> contenders{
      {{"Anima, animators", drive}, {"Anima, lone players", play}}};
  const std::vector<double> least = race(contenders, 200);

  std::size_t reached = 0;
  for (const Animator& animator : animators) {
    const auto joint = [&](int part) { return animator.matrix(part) * Vec2{}; };
    const Vec2 to_tip = joint(3) - joint(1);
    const Vec2 to_goal = joint(4) - joint(1);
    reached += dot(to_tip, to_goal) > 0.9999f * length(to_tip) * length(to_goal) ? 1 : 0;
  }
  require(reached == figure_count && std::isfinite(sum), "every chain points at its target");
  std::printf("%zu characters of %zu parts: two layers, a blend, an aim and an IK chain\n",
              figure_count, part_count);
  print_ratio("animator", print_table(contenders, least, figure_count * part_count, "part"));
}

}  // namespace anima::bench
