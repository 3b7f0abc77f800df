// How tracks on the channels of a look are sampled, faded and layered.

#include "figure/look/looking.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

/// A track that holds one value.
std::string holds(const std::string& channel, const std::string& value,
                  const std::string& more = "") {
  return "{channel = '" + channel + "', keys = [[0, " + value + "]]" + more + "},";
}

template <class Playing>
Bounds first_bounds(const Playing& playing) {
  return list_of(playing).items()[0].outline->bounds();
}

/// Its right end is at 1, and each form moves that by its own amount.
const std::string wedge =
    "{name = 'a', shape = 'path', d = 'M0 0L1 0L0 1Z', "
    "forms = {ten = 'M0 0L11 0L0 1Z', Big-One = 'M0 0L101 0L0 1Z'}}";

TEST(LookChannels, MixColoursInStraightSrgb) {
  const Library library =
      figure_of("{name = 'a', shape = 'orb', fill = ['red', 'blue']}",
                clip_of("all", "{channel = 'fill', keys = [[0, '#f000'], [1, 'lime', 'linear']]}") +
                    clip_of("last", holds("gradient.stop.0", "'black'") + holds("fill", "'white'") +
                                        holds("gradient.stop.1", "'lime'")));
  const DrawList all = list_of(player_at(library, "f", "all", 250ms));
  EXPECT_THAT(color_of(all, 0, 0), is_color(0.75f, 0.25f, 0, 0.25f));
  EXPECT_THAT(color_of(all, 0, 1), is_color(0.75f, 0.25f, 0, 0.25f));
  const DrawList last = list_of(player_at(library, "f", "last", {}));
  EXPECT_THAT(color_of(last, 0, 0), is_color(1, 1, 1));
  EXPECT_THAT(color_of(last, 0, 1), is_color(0, 1, 0));
}

TEST(LookChannels, PutAPaintUnderItsTrackThenSetPaintThenThePartsOwn) {
  const Library library = figure_of(
      "{name = 'a', shape = 'orb', fill = 'coat'}, {name = 'b', shape = 'orb', stroke = 'coat', "
      "fill = ['white', 'dye']}",
      "paints = {dye = 'red', coat = 'dye'}\nglow = 'dye'" +
          clip_of("dyed", holds("paint.DYE", "'lime'")) + clip_of("own", holds("fill", "'black'")));
  Animator animator{library.figure("f")};
  const auto expect_all = [&](float r, float g, float b) {
    const DrawList list = list_of(animator);
    EXPECT_THAT(color_of(list, 0), is_color(r, g, b, 0.32f)) << "the halo";
    EXPECT_THAT(color_of(list, 1), is_color(r, g, b));
    EXPECT_THAT(color_of(list, 2, 0), is_color(1, 1, 1));
    EXPECT_THAT(color_of(list, 2, 1), is_color(r, g, b));
    EXPECT_THAT(color_of(list, 3), is_color(r, g, b));
  };
  expect_all(1, 0, 0);
  animator.add_layer({.mask = {"b"}}).play(library.clip("dyed"));
  expect_all(0, 1, 0);
  animator.set_paint("dye", Color{0, 0, 1});
  expect_all(0, 0, 1);
  animator.add_layer({.weight = 0.25f}).play(library.clip("own"));
  EXPECT_THAT(color_of(list_of(animator), 1), is_color(0, 0, 0.75f));
}

TEST(LookChannels, FadeFromTheRestValueAndBackInEveryKindOfPlayer) {
  const Library library =
      figure_of("{name = 'a', shape = 'box', width = 2, fill = 'red', stroke = 'red'}",
                clip_of("c",
                        holds("width", "10") + holds("fill", "'blue'") +
                            holds("stroke_width", "3") + holds("trim_start", "0.5"),
                        "loop = true") +
                    clip_of("none", holds("x", "0"), "loop = true"));
  const auto expect_weight = [](const DrawList& list, float weight) {
    EXPECT_NEAR(list.items()[0].outline->bounds().max.x, 1 + 4 * weight, 1e-4);
    EXPECT_THAT(color_of(list, 0), is_color(1 - weight, 0, weight));
    EXPECT_NEAR(step_of(list, 1).stroke->width, 0.1 + 0.2 * weight, 1e-5);
    EXPECT_NEAR(step_of(list, 1).stroke->trim_start, 0.5 * weight, 1e-5);
  };
  Player player = at_rest(library.figure("f"));
  Animator animator{library.figure("f")};
  // A quarter of the way through, a fade's weight is 3u² − 2u³.
  for (const auto& [clip, weight] : {std::pair{"c", 0.15625f}, {"none", 0.84375f}}) {
    player.play(library.clip(clip), {.fade = 1s});
    animator.play(library.clip(clip), {.fade = 1s});
    player.update(250ms);
    animator.update(250ms);
    expect_weight(list_of(player), weight);
    expect_weight(list_of(animator), weight);
    DrawList crowd;
    crowd.add(std::vector<Player>(8, player), std::vector<Placement>(8));
    expect_weight(crowd, weight);
    player.update(1s);
    animator.update(1s);
  }
}

TEST(LookChannels, AddInAnAddingLayerUnlessTheyReplace) {
  const Library library = figure_of(
      "{name = 'a', shape = 'orb', fill = 'none', stroke = 'red', stroke_width = 1, "
      "trim_offset = 0.5}",
      clip_of("low",
              holds("stroke_width", "2") + holds("trim_offset", "0.1") + holds("trim_end", "0.8")) +
          clip_of("high", holds("stroke_width", "3") + holds("trim_offset", "0.2") +
                              holds("trim_end", "0.4")));
  for (const LayerMode mode : {LayerMode::add, LayerMode::replace}) {
    Animator animator{library.figure("f")};
    animator.play(library.clip("low"));
    animator.add_layer({.mode = mode, .weight = 0.5f}).play(library.clip("high"));
    const DrawList list = list_of(animator);
    const Stroke& stroke = *step_of(list, 0).stroke;
    EXPECT_FLOAT_EQ(stroke.width, mode == LayerMode::add ? 4 : 2.5f);
    EXPECT_FLOAT_EQ(stroke.trim_offset, mode == LayerMode::add ? 0.7f : 0.65f);
    EXPECT_FLOAT_EQ(stroke.trim_end, 0.6f);
  }
}

TEST(LookChannels, BlendInAMachineAndKeepToALayersMask) {
  const Library library = figure_of(
      "{name = 'a', shape = 'orb', fill = 'black'}, {name = 'b', shape = 'orb', fill = 'black'}",
      "machine = 'm'\n[machine]\nname = 'm'\ninputs = {heat = 0.25}\nlayer = {name = 'l', mask = "
      "'b', states = {name = 's', blend = [[0, 'cold'], [1, 'hot']], by = 'heat'}}" +
          clip_of("cold", holds("fill", "'blue'", ", part = '*'")) +
          clip_of("hot", holds("fill", "'red'", ", part = '*'")));
  const DrawList list = list_of(Animator{library.figure("f")});
  EXPECT_THAT(color_of(list, 0), is_color(0, 0, 0));
  EXPECT_THAT(color_of(list, 1), is_color(0.25f, 0, 0.75f));
}

TEST(LookChannels, SumTheWeightsOfForms) {
  const Library library =
      figure_of(wedge, clip_of("both", holds("form.ten", "0.5") + holds("form.big_one", "0.25") +
                                           holds("form.ten", "1")) +
                           clip_of("zero", "{channel = 'form.ten', keys = [[0.5, 0], [1, 1]]}"));
  EXPECT_FLOAT_EQ(first_bounds(player_at(library, "f", "both", {})).max.x, 1 + 15 + 25);
  Animator animator{library.figure("f")};
  animator.play(library.clip("both"));
  animator.add_layer({.weight = 0.5f}).play(library.clip("zero"));
  EXPECT_FLOAT_EQ(first_bounds(animator).max.x, 1 + 7.5f + 25) << "a weight of zero replaces too";
}

TEST(LookChannels, PlayArtThatHasAFormForEachFrame) {
  constexpr int count = 200;
  std::string forms;
  std::string tracks = holds("form.still", "1");
  const auto time = [](int frame) { return "'" + std::to_string(frame) + "/250'"; };
  for (int frame = count; frame >= 1; --frame) {
    const std::string name = "f" + std::to_string(frame);
    forms += name + " = 'M0 0L" + std::to_string(1 + frame * frame) + " 0L0 1Z',";
    tracks += "{channel = 'form." + name + "', keys = [[" + time(frame - 1) + ", 0], [" +
              time(frame) + ", 1, 'linear'], [" + time(frame + 1) + ", 0, 'linear']]},";
  }
  const Library library = figure_of("{name = 'a', shape = 'path', d = 'M0 0L1 0L0 1Z', forms = {" +
                                        forms + "still = 'M0 0L1 0L0 3Z'}}",
                                    clip_of("c", tracks, "loop = true"));
  for (int frame = 0; frame < count; frame += 7) {
    const Bounds box = first_bounds(player_at(library, "f", "c", seconds(2 + (frame + 0.5) / 250)));
    const double wanted = 1 + (frame * frame + (frame + 1) * (frame + 1)) / 2.0;
    EXPECT_NEAR(box.max.x, wanted, wanted * 1e-4) << frame;
    EXPECT_EQ(box.max.y, 3);
  }
}

TEST(LookChannels, MorphTowardAnotherShapeOrOtherKeys) {
  const Library library = figure_of(
      "{name = 'a', shape = 'capsule', length = 4, width = 1, forms = {fat = {width = 3}, "
      "square = {shape = 'box', width = 6, height = 6}}}",
      clip_of("fat", holds("form.fat", "0.5")) + clip_of("square", holds("form.square", "1")));
  EXPECT_THAT(first_bounds(player_at(library, "f", "fat", {})), is_box(-1, -2, 1, 2));
  const Player square = player_at(library, "f", "square", {});
  EXPECT_THAT(first_bounds(square), is_box(-3, -3, 3, 3));
  EXPECT_TRUE(square.contains({2.95f, -2.95f}));
}

TEST(LookChannels, KeepTheCornersOfABoxAsItGrows) {
  const Library library =
      figure_of("{name = 'a', shape = 'box', corner = 0.5, highlight = true}",
                clip_of("wide", holds("width", "20")) + clip_of("thin", holds("width", "0.2")) +
                    clip_of("sharp", holds("corner", "0") + holds("height", "6")));
  const Player wide = player_at(library, "f", "wide", {});
  EXPECT_THAT(first_bounds(wide), is_box(-10, -1, 10, 1));
  // The corner's arc crosses its diagonal 0.5 · (1 − √½) from each side.
  EXPECT_TRUE(wide.contains({9.84f, 0.84f}));
  EXPECT_FALSE(wide.contains({9.87f, 0.87f}));
  const Affine rest = list_of(at_rest(wide.figure())).items()[1].matrix;
  EXPECT_TRUE(near(list_of(wide).items()[1].matrix, Affine::scale(10, 1) * rest));
  EXPECT_THAT(first_bounds(player_at(library, "f", "thin", {})), is_box(-0.1f, -1, 0.1f, 1));
  EXPECT_TRUE(player_at(library, "f", "sharp", {}).contains({0.99f, 2.99f}));
}

TEST(LookChannels, MoveAPlacedGradient) {
  const Library library = figure_of(
      "{name = 'a', shape = 'orb', fill = 'none', stroke_gradient = {kind = 'radial', from = [0, "
      "0],"
      " to = [4, 0], focus = [1, 0], stops = [[0, 'red'], [0.5, 'red'], [1, 'red']]}}",
      clip_of("c", holds("stroke_gradient.from_y", "1") + holds("stroke_gradient.to_x", "8") +
                       holds("stroke_gradient.focus_y", "2") +
                       holds("stroke_gradient.offset.1", "0.75") +
                       holds("stroke_gradient.stop.2", "'blue'")));
  const DrawList list = list_of(player_at(library, "f", "c", {}));
  const PlacedGradient& gradient = *step_of(list, 0).gradient;
  EXPECT_THAT((std::array{gradient.from, gradient.to, gradient.focus.value_or(Vec2{})}),
              ElementsAre(is_point(0, 1), is_point(8, 0), is_point(1, 2)));
  EXPECT_EQ(gradient.stops[1], (GradientStop{0.75f, {1, 0, 0}}));
  EXPECT_EQ(gradient.stops[2], (GradientStop{1, {0, 0, 1}}));
}

TEST(LookChannels, ChangeTheOrderOfAPlainFigure) {
  const Library library =
      figure_of("{name = 'a', shape = 'orb'}, {name = 'b', shape = 'orb', depth = 1}",
                clip_of("c", "{channel = 'depth', keys = [[0, 0], [1, 2, 'linear']]}"));
  for (const auto& [time, front] : {std::pair{Time{490ms}, 1}, {Time{510ms}, 0}}) {
    const Player player = player_at(library, "f", "c", time);
    EXPECT_EQ(list_of(player).items()[1].index, front);
    EXPECT_EQ(player.part_at({}), front);
  }
}

TEST(LookChannels, StaggerOnlyThePartsThatHaveThemAndLag) {
  const Library library = figure_of(
      "{name = 'root'}, {name = 'a', shape = 'orb'}, {name = 'joint'},"
      "{name = 'b', shape = 'orb', lag = 0.125}",
      clip_of("c",
              "{part = '*', channel = 'fill', stagger = 0.25, "
              "keys = [[0, 'black'], [1, 'red', 'linear']]}"));
  const DrawList list = list_of(player_at(library, "f", "c", 500ms));
  EXPECT_THAT(color_of(list, 0), is_color(0.5f, 0, 0));
  EXPECT_THAT(color_of(list, 1), is_color(0.125f, 0, 0));
  EXPECT_EQ(library.figure("f").length(library.clip("c")), Time{1375ms});
}

TEST(LookChannels, SpinOnThroughALapWhileTheyFade) {
  const Library library =
      figure_of("{name = 'a', shape = 'orb', fill = 'none', stroke = 'red', trim = [0, 0.5]}",
                clip_of("spin", "{channel = 'trim_offset', keys = [[0, 0], [1, 1, 'linear']]}",
                        "loop = true"));
  Player player{library.figure("f")};
  Animator animator{library.figure("f")};
  const auto expect_no_jump = [&](auto& playing) {
    playing.play(library.clip("spin"));
    playing.update(900ms);
    playing.stop(400ms);
    float before = 0.9f;
    for (int step = 0; step < 45; ++step) {
      playing.update(10ms);
      const DrawList list = list_of(playing);
      const float now = step_of(list, 0).stroke->trim_offset;
      EXPECT_LT(std::abs(std::remainder(now - before, 1)), 0.06) << step;
      before = now;
    }
  };
  expect_no_jump(player);
  expect_no_jump(animator);
}

TEST(LookChannels, SurviveReduceMotionInAOneShotUnlessTheyAreMotion) {
  const std::string tracks =
      holds("form.ten", "1") + holds("fill", "'red'") + holds("scale_x", "3") + holds("skew", "0");
  const Library library = figure_of(
      wedge, clip_of("once", tracks) + clip_of("loop", tracks, "loop = true") +
                 clip_of("kept", holds("fill", "'red'", ", essential = true"), "loop = true"));
  const auto reduced = [&](std::string_view clip) {
    Player player = player_at(library, "f", clip, {});
    player.set_reduce_motion(true);
    return player;
  };
  EXPECT_EQ(first_bounds(reduced("once")).max.x, 11);
  EXPECT_THAT(color_of(list_of(reduced("once")), 0), is_color(1, 0, 0));
  EXPECT_FLOAT_EQ(reduced("once").matrix(0).a, 1.7f);
  EXPECT_EQ(first_bounds(reduced("loop")).max.x, 1);
  EXPECT_THAT(color_of(list_of(reduced("loop")), 0), is_color(1, 1, 1));
  EXPECT_THAT(color_of(list_of(reduced("kept")), 0), is_color(1, 0, 0));
}

TEST(LookChannels, TakeNoMemoryInASteadyFrame) {
  const Library library = sampler_source();
  Player player{library.figure("sampler")};
  Animator animator{player.figure()};
  animator.attach("gem.0", player.figure());
  const Layer layer = animator.add_layer({.weight = 0.5f});
  DrawList list;
  int hits = 0;
  const auto lap = [&] {
    player.play(library.clip("all"), {.fade = 200ms});
    animator.play(library.clip("all"), {.fade = 200ms});
    layer.play(library.clip("again"));
    for (int frame = 0; frame < 12; ++frame) {
      player.update(100ms);
      animator.update(100ms);
      list.clear();
      list.add(player, {.scale = 20});
      list.add(animator, {.scale = 20, .group = true});
      hits += (player.contains({0.1f, -0.8f}) ? 1 : 0) + (animator.contains({0.1f, -0.8f}) ? 1 : 0);
    }
  };
  lap();
  lap();
  const std::size_t before = allocations();
  lap();
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(hits, 72);
}

}  // namespace
}  // namespace anima::testing
