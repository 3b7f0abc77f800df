#include <random>

#include "figure/rig.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

/// Bones of these lengths hang from `base`, which has `base_keys`; `tip` is their end.
Library limb(const std::vector<float>& lengths, const std::string& base_keys, Vec2 goal,
             const std::string& constraint) {
  std::string parts = "{ name = 'root' }, { name = 'goal', x = " + std::to_string(goal.x) +
                      ", y = " + std::to_string(goal.y) + " }, { name = 'base', " + base_keys +
                      " }, { name = 'b0', parent = 'base', rotation = 10 },";
  for (std::size_t k = 0; k < lengths.size(); ++k) {
    parts += "{ name = '" + (k + 1 < lengths.size() ? "b" + std::to_string(k + 1) : "tip") +
             "', parent = 'b" + std::to_string(k) + "', y = " + std::to_string(lengths[k]) +
             ", rotation = -20, shape = 'orb', radius = 0.01 },";
  }
  return library_of("[[figure]]\nname = 'limb'\npart = [" + parts +
                    "]\nconstraint = [{ name = 'c', " + constraint + " }]");
}

std::string ik(std::size_t chain, const std::string& more = "") {
  return "kind = 'ik', part = 'tip', target = 'goal', chain = " + std::to_string(chain) + more;
}

template <class Posed>
Vec2 joint(const Posed& posed, std::string_view part) {
  return posed.matrix(part) * Vec2{};
}

float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

TEST(Ik, TwoBonesMakeTheTriangleOfTheirLengths) {
  // A 3-4-5 triangle on the x axis has its corner at (1.8, ±2.4). Clockwise on screen is the upper.
  for (const auto& [bend, y] : {std::pair{"clockwise", -2.4f}, {"counterclockwise", 2.4f}}) {
    const Library library =
        limb({3, 4}, "x = 0", {5, 0}, ik(2, ", bend = '" + std::string{bend} + "'"));
    const Player player = at_rest(library.figure("limb"));
    EXPECT_NEAR(length(joint(player, "b1") - Vec2{1.8f, y}), 0, 1e-5f) << bend;
    EXPECT_NEAR(length(joint(player, "tip") - Vec2{5, 0}), 0, 1e-5f);
    EXPECT_EQ(player.part_at({1.8f, y}), player.figure().find_part("b1"));
  }
}

TEST(Ik, AnyChainReachesWhatItCanAndPointsAtWhatItCannot) {
  std::mt19937 random{5};
  const auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1001) / 1000;
  };
  for (int round = 0; round < 120; ++round) {
    std::vector<float> lengths(1 + round % 5);
    for (float& bone : lengths) bone = between(0.5f, 2);
    const Vec2 goal = Affine::rotate(between(0, 360)) * Vec2{between(0.2f, 7), 0};
    const std::string base = "squash = " + std::to_string(between(-0.5f, 0.5f)) +
                             ", rotation = 30, scale = " + (round % 2 == 0 ? "1" : "-1.2");
    const Library library = limb(lengths, base, goal, ik(lengths.size()));
    SCOPED_TRACE(round);

    Animator loose{library.figure("limb")};
    loose.stop();
    loose.set_weight("c", 0);
    const Player player = at_rest(library.figure("limb"));
    float sum = 0;
    float longest = 0;
    Vec2 before;
    for (int k = 0; k < static_cast<int>(lengths.size()); ++k) {
      const auto bone = [&](const auto& posed) {
        return posed.matrix(k + 4) * Vec2{} - posed.matrix(k + 3) * Vec2{};
      };
      EXPECT_NEAR(length(bone(player)), length(bone(loose)), 1e-4f);
      if (lengths.size() == 2) {
        EXPECT_GE(cross(before, bone(player)), -1e-4f);
      }
      before = bone(player);
      sum += length(before);
      longest = std::max(longest, length(before));
    }
    const float reached = std::clamp(length(goal), std::max(0.f, 2 * longest - sum), sum);
    EXPECT_NEAR(length(joint(player, "tip") - goal * (reached / length(goal))), 0,
                lengths.size() > 2 ? 0.02f : 1e-4f);

    Poses poses;
    poses.pose(std::vector(round % 2 == 0 ? 1 : 9, player));
    EXPECT_TRUE(near(poses[poses.size() - 1].back(),
                     pose_of(player, 3 + static_cast<int>(lengths.size())), 1e-3f));
  }
}

TEST(Ik, AWeightScalesEachTurn) {
  // Reaching straight along +x turns the first bone from 10° to -90°, and the second by 20°.
  const Library library = limb({1, 1}, "x = 0", {9, 0}, ik(2, ", weight = 0.25"));
  const Player player = at_rest(library.figure("limb"));
  EXPECT_NEAR(degrees_of(player.matrix("b0")), 10 - 25, 1e-3f);
  EXPECT_NEAR(degrees_of(player.matrix("b1")), 10 - 25 - 15, 1e-3f);
}

TEST(Ik, GivesNoNaNForBonesOrDistancesOfNothing) {
  for (const std::vector<float>& lengths :
       {std::vector{0.f, 0.f}, {1.f, 0.f}, {1.f, 1.f}, {0.f, 1.f, 1.f}}) {
    for (const char* base : {"x = 0", "scale = 0"}) {
      const Library library = limb(lengths, base, {0, 0}, ik(lengths.size()));
      const Affine m = at_rest(library.figure("limb")).matrix("tip");
      EXPECT_TRUE(std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f));
    }
  }
}

TEST(Aim, TurnsThePartsOwnAxisToItsTargetWithinItsLimitAndByItsWeight) {
  const std::string aim = "kind = 'aim', part = 'b0', target = 'goal', axis = 90";
  const auto angle = [&](const std::string& more, Vec2 goal) {
    const Library library = limb({1}, "x = 0", goal, aim + more);
    return degrees_of(at_rest(library.figure("limb")).matrix("b0"));
  };
  EXPECT_NEAR(angle("", {0, 3}), 90, 1e-3f);
  EXPECT_NEAR(angle(", limit = [-5, 40]", {0, 3}), 50, 1e-3f);
  EXPECT_NEAR(angle(", limit = [-5, 40]", {0, -3}), 5, 1e-3f);
  EXPECT_NEAR(angle(", weight = 0.5", {-3, -3}), 10 - 145 / 2.f, 1e-3f);

  const Library library = limb({1}, "squash = 0.7, rotation = 25", {-2, 5}, aim);
  Animator animator{library.figure("limb")};
  animator.stop();
  for (const Vec2 target : {Vec2{-2, 5}, Vec2{4, -1}}) {
    const Vec2 facing = animator.matrix("b0") * Vec2{1, 0};
    EXPECT_NEAR(dot(facing, target) / length(facing) / length(target), 1, 1e-6f);
    animator.aim("b0", {4, -1});
  }
}

}  // namespace
}  // namespace anima::testing
