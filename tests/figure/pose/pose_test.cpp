#include <limits>

#include "figure/rig.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

/// The root of `arm` goes right at a unit a second, or turns at 90° a second.
const std::string arm = R"(
[[figure]]
name = "arm"
clips = ["slide", "swing", "lap"]
part = [
  { name = "root", shape = "orb" },
  { name = "loose", x = 2, lag = 0.25 },
  { name = "loose_tip", parent = "loose", x = 1, lag = 0.125 },
  { name = "pinned", x = 2, lag = 0.5, pin = true },
  { name = "pinned_tip", parent = "pinned", x = 1 },
  { name = "bead", repeat = 3, y = "i" },
]

[[clip]]
name = "slide"
duration = 1
track = [{ channel = "x", keys = [[0, 0], [1, 1, "linear"]] }]

[[clip]]
name = "lap"
duration = 1
loop = true
track = [{ channel = "x", keys = [[0, 0], [1, 1, "linear"]] }]

[[clip]]
name = "swing"
duration = 1
track = [{ channel = "rotation", keys = [[0, 0], [1, 90, "linear"]] }]
)";

/// `arm`, with a one-shot called `test` that lasts a second.
Library arm_with(const std::string& tracks) {
  return library_of(arm + "[[clip]]\nname = 'test'\nduration = 1\ntrack = [" + tracks + "]\n");
}

TEST(Pose, MatchesTheFireflysReferenceTable) {
  const Library library = must_load(load_library(source_path("tests/data/firefly.toml")));
  const auto rows = read_csv(source_path("tests/data/firefly_pose.csv"));
  ASSERT_EQ(rows.size(), 19 * 9);
  for (const auto& row : rows) {
    const auto number = [&](std::size_t column) { return std::stof(row[column]); };
    Player player = player_at(library, "firefly", row[0], seconds(std::stod(row[2])));
    player.set_reduce_motion(row[1] == "1");
    const Affine matrix{number(4), number(5), number(6), number(7), number(8), number(9)};
    EXPECT_TRUE(near({player.matrix(row[3]), player.opacity(row[3])}, {matrix, number(10)}))
        << row[0] << ' ' << row[1] << ' ' << row[2] << ' ' << row[3];
  }
}

TEST(Pose, APartWithLagAndNoTrackTrailsItsParent) {
  const Library library = library_of(arm);
  const Player player = player_at(library, "arm", "slide", 750ms);
  EXPECT_FLOAT_EQ(player.matrix("root").e, 0.75f);
  EXPECT_FLOAT_EQ(player.matrix("loose").e, 2 + 0.5f);
  EXPECT_FLOAT_EQ(player.matrix("loose_tip").e, 3 + 0.375f);
}

TEST(Pose, LagWrapsInALoopAndClampsInAOneShot) {
  const Library library = library_of(arm);
  EXPECT_FLOAT_EQ(player_at(library, "arm", "lap", 125ms).matrix("loose").e, 2 + 0.875f);
  EXPECT_FLOAT_EQ(player_at(library, "arm", "slide", 125ms).matrix("loose").e, 2);
}

TEST(Pose, APinnedPartTrailsInAngleButStaysOnItsParent) {
  const Library library = library_of(arm);
  const Player player = player_at(library, "arm", "swing", 1s);
  const float half = std::sqrt(0.5f);
  EXPECT_TRUE(near(player.matrix("pinned"), {half, half, -half, half, 0, 2}));
  EXPECT_TRUE(near(player.matrix("pinned_tip"), {half, half, -half, half, half, 2 + half}));
}

TEST(Pose, StaggerRunsEachMatchLaterThanTheOneBefore) {
  const Library library = arm_with(
      R"({ part = "bead", channel = "x", stagger = 0.25, keys = [[0, 0], [1, 1, "linear"]] })");
  const Player player = player_at(library, "arm", "test", 625ms);
  EXPECT_FLOAT_EQ(player.matrix("bead.0").e, 0.625f);
  EXPECT_FLOAT_EQ(player.matrix("bead.1").e, 0.375f);
  EXPECT_FLOAT_EQ(player.matrix("bead.2").e, 0.125f);
}

TEST(Pose, AOneShotIsOverWhenItsLatestPartIs) {
  const Library library =
      arm_with(R"({ part = "*tip", channel = "x", stagger = 0.25, keys = [[0, 0], [1, 1]] })");
  const Figure figure = library.figure("arm");
  EXPECT_EQ(figure.length(library.clip("slide")), Time{1500ms});
  EXPECT_EQ(figure.length(library.clip("test")), Time{1250ms});
  EXPECT_EQ(figure.length(library.clip("lap")), Time{1s});
}

TEST(Pose, OnlyTheLagThatDelaysATrackLengthensItsClip) {
  for (const auto& [part, length] : {std::pair{"bead", 1000ms},
                                     {"pinned_tip", 1000ms},
                                     {"loose_tip", 1125ms},
                                     {"loose", 1375ms}}) {
    const Library library =
        arm_with("{ part = '" + std::string{part} + "', channel = 'x', keys = [[0, 0], [1, 1]] }");
    const Figure figure = library.figure("arm");
    EXPECT_EQ(figure.length(library.clip("test")), Time{length}) << part;
    // Nothing moves after that time, and something does just before it.
    const auto items_at = [&](Time time) {
      const Player player = player_at(library, "arm", "test", time);
      std::vector<Affine> matrices;
      matrices.reserve(figure.part_count());
      for (int p = 0; p < figure.part_count(); ++p) matrices.push_back(player.matrix(p));
      return matrices;
    };
    EXPECT_NE(items_at(length - 10ms), items_at(length)) << part;
    const Player over = player_at(library, "arm", "test", length);
    EXPECT_FLOAT_EQ(over.matrix(part == std::string{"bead"} ? "bead.1" : part).e,
                    at_rest(figure).matrix(part == std::string{"bead"} ? "bead.1" : part).e + 1);
  }
}

TEST(Pose, AFigureTellsEachPartsParentDepthAndRestPose) {
  const Library library = library_of(R"(
[[figure]]
name = "pair"
part = [
  { name = "root" },
  { name = "tip", x = 1, y = 2, rotation = 3, squash = 4, scale = 5, opacity = 0.5, depth = 7 },
])");
  const Figure figure = library.figure("pair");
  const auto [x, y, rotation, squash, scale, opacity] = figure.part_rest(1);
  EXPECT_EQ(std::tuple(x, y, rotation, squash, scale, opacity), std::tuple(1, 2, 3, 4, 5, 0.5));
  EXPECT_EQ(std::tuple(figure.part_parent(0), figure.part_parent(1)), std::tuple(-1, 0));
  EXPECT_EQ(figure.part_depth(1), 7);
  EXPECT_EQ(std::tuple(figure.part_parent(2), figure.part_rest(2).scale), std::tuple(-1, 1));
}

TEST(Pose, SquashKeepsAreaAndItsOppositeUndoesIt) {
  const std::string squash = R"({ channel = "squash", keys = [[0, 0.7]] },)";
  const Library once = arm_with(squash);
  EXPECT_TRUE(near(player_at(once, "arm", "test", {}).matrix("root"),
                   Affine::scale(std::exp(0.7f), std::exp(-0.7f))));
  const Library undone = arm_with(squash + R"({ channel = "squash", keys = [[0, -0.7]] })");
  EXPECT_EQ(player_at(undone, "arm", "test", {}).matrix("loose"), Affine::translate({2, 0}));
}

TEST(Pose, ATurnedChildOfASquashedParentShears) {
  const Library library = arm_with(R"({ channel = "squash", keys = [[0, 0.69314718]] },
      { part = "bead.0", channel = "rotation", keys = [[0, 30]] })");
  const float cosine = std::sqrt(3.f) / 2;
  EXPECT_TRUE(near(player_at(library, "arm", "test", {}).matrix("bead.0"),
                   {2 * cosine, 0.25f, -1, cosine / 2, 0, 0}));
}

TEST(Pose, EachPartsOpacityIsClampedBeforeItsChildrenTakeIt) {
  const Library library = arm_with(R"({ channel = "opacity", keys = [[0, 3], [1, -1]] },
      { part = "bead.0", channel = "opacity", keys = [[0, 0.5]] })");
  EXPECT_FLOAT_EQ(player_at(library, "arm", "test", {}).opacity("bead.0"), 0.5f);
  EXPECT_FLOAT_EQ(player_at(library, "arm", "test", 1s).opacity("root"), 0);
}

TEST(Pose, ATrackHoldsItsEndsAndAnEaseShapesTheApproachToItsKey) {
  const Library library =
      arm_with(R"({ channel = "x", keys = [[0.25, 1, "hold"], [0.5, 2, "in_quad"], [0.75, 4]] })");
  const auto x_at = [&](Time time) { return player_at(library, "arm", "test", time).matrix(0).e; };
  EXPECT_FLOAT_EQ(x_at(0s), 1);
  EXPECT_FLOAT_EQ(x_at(375ms), 1.25f);
  EXPECT_FLOAT_EQ(x_at(562'500us), 2.25f);
  EXPECT_FLOAT_EQ(x_at(1s), 4);
}

TEST(Pose, AnyClipPlaysOnAnyFigureAndSkipsTracksThatMatchNothing) {
  const Library library = arm_with(
      R"({ part = "wing", channel = "x", keys = [[0, 9]] }, { channel = "y", keys = [[0, 1]] })");
  EXPECT_EQ(player_at(library, "arm", "test", {}).matrix("root"), Affine::translate({0, 1}));
}

TEST(Pose, EveryPartOfEveryBuiltInFigureFollowsWake) {
  const Library library = builtin_library();
  ASSERT_FALSE(library.figures().empty());
  const auto area = [](const Affine& m) { return std::abs(m.a * m.d - m.b * m.c); };
  for (const Figure& figure : library.figures()) {
    const Player rest = at_rest(figure);
    const Player start = player_at(library, figure.name(), "wake", {});
    const Player end = player_at(library, figure.name(), "wake", 1min);
    for (int part = 0; part < figure.part_count(); ++part) {
      SCOPED_TRACE(std::string{figure.name()} + ' ' + std::string{figure.part_name(part)});
      EXPECT_EQ(start.opacity(part), 0);
      EXPECT_LE(area(start.matrix(part)), area(rest.matrix(part)) / 4);
      EXPECT_TRUE(near(pose_of(end, part), pose_of(rest, part)));
    }
  }
}

TEST(Pose, NotANumberIsTheStartAndInfinityIsTheEnd) {
  const Library library = library_of(arm);
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const auto x_at = [&](const char* clip, double time) {
    return player_at(library, "arm", clip, seconds(time)).matrix("loose_tip").e;
  };
  EXPECT_EQ(x_at("slide", std::nan("")), 3);
  EXPECT_EQ(x_at("slide", -infinity), 3);
  EXPECT_EQ(x_at("slide", infinity), 4);
  EXPECT_NEAR(x_at("lap", infinity), 3.5f, 0.5f);
  EXPECT_NEAR(x_at("lap", -infinity), 3.5f, 0.5f);
}

TEST(ReduceMotion, AOneShotStillMovesAndLessAndKeepsItsOpacity) {
  const Library library = arm_with(R"({ channel = "x", keys = [[0, 2]] },
      { channel = "scale", keys = [[0, 3]] }, { channel = "opacity", keys = [[0, 0.2]] })");
  Player player = player_at(library, "arm", "test", {});
  player.set_reduce_motion(true);
  EXPECT_TRUE(near(pose_of(player, 0), {{1.7f, 0, 0, 1.7f, 0.7f, 0}, 0.2f}));
}

TEST(ReduceMotion, ARotationOfWholeTurnsBeginsAndEndsAsItDoesAtFullMotion) {
  for (const std::string keys : {"[0, 0], [1, 360]", "[0, 0], [0.5, -10], [1, -720]",
                                 "[0, 360], [1, 0]", "[0, 720], [0.5, 400], [1, 360]"}) {
    const Library library = arm_with("{ channel = 'rotation', keys = [" + keys + "] }");
    for (const Time time : {Time{0s}, Time{1s}}) {
      Player player = player_at(library, "arm", "test", time);
      player.set_reduce_motion(true);
      EXPECT_TRUE(near(player.matrix(0), {})) << keys;
    }
  }
  const Library library =
      arm_with("{ channel = 'rotation', keys = [[0, 0], [0.5, 380], [1, 360]] }");
  Player player = player_at(library, "arm", "test", 500ms);
  player.set_reduce_motion(true);
  EXPECT_TRUE(near(player.matrix(0), Affine::rotate(0.35f * 20)));
}

TEST(ReduceMotion, ReplacesOnlyTheEasesThatReverse) {
  const Library library = arm_with(R"({ channel = "x", keys = [[0, 0], [1, 1, "out_bounce"]] },
      { channel = "y", keys = [[0, 0], [1, 1, "in_cubic"]] })");
  Player player = player_at(library, "arm", "test", 250ms);
  player.set_reduce_motion(true);
  EXPECT_TRUE(near(player.matrix(0), Affine::translate({0.35f / 8, 0.35f / 64})));
}

TEST(ReduceMotion, EveryBuiltInLoopIsExactlyStillAndFullyLit) {
  const Library library = builtin_library();
  int loops = 0;
  for (const Figure& figure : library.figures()) {
    for (const Clip& clip : figure.clips()) {
      // These two show that something is going on, and so are essential.
      const bool essential = clip.name() == "ui_progress_spin" || clip.name() == "ui_bubble_think";
      if (!clip.loops() || essential) continue;
      ++loops;
      Player player = player_at(library, figure.name(), clip.name(), clip.duration() * 0.37);
      player.set_reduce_motion(true);
      std::vector<DrawItem> items = items_of(player);
      std::erase_if(items, [](const DrawItem& i) { return i.role == DrawItem::Role::particle; });
      EXPECT_TRUE(same_items(items, items_of(at_rest(figure)), 0)) << figure.name();
    }
  }
  EXPECT_GT(loops, 0);
}

}  // namespace
}  // namespace anima::testing
