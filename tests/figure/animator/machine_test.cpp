#include "figure/animator/puppet.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using Names = std::vector<std::string>;

struct Puppet {
  explicit Puppet(const std::string& machine) : library(library_of(puppet_toml(machine))) {}

  [[nodiscard]] float x() const { return animator.matrix(0).e; }
  [[nodiscard]] std::string_view state(int layer = 0) const {
    return animator.layer(layer).state();
  }

  Library library;
  Animator animator{library.figure("puppet")};
};

std::string one_layer(const std::string& states, const std::string& transitions) {
  return "inputs = { a = 0, b = 0, go = 'trigger' }\n[[machine.layer]]\nname = 'only'\nstates = [" +
         states + "]\ntransitions = [" + transitions + "]\n";
}

TEST(Machine, ABlendSharesOnePhaseAndItsLapIsTheWeightedMean) {
  Puppet p{hero_machine};
  p.animator.set("SPEED", 2.5f);
  // Half of walk and half of run: a lap of 0.75 s, of which this is two fifths.
  p.animator.update(300ms);
  EXPECT_NEAR(p.x(), (10.4f + 20.8f) / 2, 1e-5f);
  p.animator.set("speed", 9);
  EXPECT_NEAR(p.x(), 20.8f, 1e-5f);
  p.animator.update(50ms);
  EXPECT_NEAR(p.x(), 21, 1e-5f);
  p.animator.set("speed", -3);
  EXPECT_EQ(p.x(), 1);
}

TEST(Machine, TheHeaviestClipOfABlendReportsAndOnATieTheEarlier) {
  for (const auto& [speed, name, offset] :
       {std::tuple{2.5f, "walk step", 0.375}, {3.25f, "run step", 0.625 / 4}}) {
    Puppet p{hero_machine};
    p.animator.set("speed", speed);
    const Cues cues = p.animator.update(600ms);
    ASSERT_EQ(names_of(cues), Names{name});
    EXPECT_NEAR(cues.begin()->offset.seconds(), offset, 1e-6);
  }
}

TEST(Machine, AnAfterFallsDueAtItsExactTimeAndTheRestOfTheStepGoesOn) {
  Puppet p{hero_machine};
  p.animator.set("speed", 1);
  p.animator.fire("jump");
  p.animator.update(199ms);
  EXPECT_EQ(p.state(), "air");
  p.animator.update(301ms);
  EXPECT_EQ(p.state(), "move");
  EXPECT_NEAR(p.x(), 10.3f, 1e-5f);
}

TEST(Machine, ALayerChangesOnlyWhatItKeysWithinItsMaskAndNothingDipsTowardRest) {
  Puppet p{hero_machine};
  p.animator.fire("attack");
  p.animator.update(25ms);
  EXPECT_NEAR(offset_of(p.animator, "arm").y, (2 + 4.25f) / 2, 1e-5f);
  p.animator.update(175ms);
  EXPECT_NEAR(offset_of(p.animator, "arm").y, 6, 1e-5f);
  EXPECT_NEAR(p.animator.matrix("hand").a, 3, 1e-5f);
  EXPECT_EQ(offset_of(p.animator, "tail"), Vec2{});
  EXPECT_EQ(p.x(), 1);
  // The tuft's lag makes the clip last 0.5 s.
  p.animator.update(375ms);
  EXPECT_EQ(p.state(1), "free");
  EXPECT_NEAR(offset_of(p.animator, "arm").y, (8 + 2) / 2.f, 1e-5f);
}

TEST(Machine, AnAddingLayerAddsAndMultipliesByItsWeight) {
  Puppet p{one_layer("{ name = 's', clip = 'stand' }", "") + R"(
[[machine.layer]]
name = "more"
mode = "add"
weight = "a / b"
states = [{ name = "s", clip = "slash" }]
)"};
  EXPECT_EQ(offset_of(p.animator, "arm").y, 2);
  EXPECT_TRUE(p.animator.update(1s).empty());
  p.animator.set("a", 1);
  p.animator.set("b", 4);
  EXPECT_NEAR(offset_of(p.animator, "arm").y, 2 + 8 * 0.25f, 1e-5f);
  EXPECT_NEAR(p.animator.matrix("hand").a, 1.5f, 1e-5f);
  p.animator.set("a", 9);
  EXPECT_EQ(p.animator.layer("more").weight(), 1);
}

TEST(Machine, CuesComeInOrderOfTimeAndThenOfLayer) {
  Puppet p{one_layer("{ name = 's', clip = 'run' }", "") + R"(
[[machine.layer]]
name = "upper"
states = [{ name = "s", clip = "walk", speed = 4 }]
)"};
  std::vector<std::pair<Time, int>> met;
  for (const Cue& cue : p.animator.update(700ms)) met.emplace_back(cue.offset, cue.layer);
  const decltype(met) wanted{{125ms, 0}, {125ms, 1}, {375ms, 1}, {625ms, 0}, {625ms, 1}};
  EXPECT_EQ(met, wanted);
}

TEST(Machine, ATriggerCountsForEachLayersFirstLookAndWaitsThroughAnEmptyUpdate) {
  const std::string states = "{ name = 'a' }, { name = 'b' }, { name = 'c' }";
  const std::string steps =
      "{ from = 'a', to = 'b', when = 'go' }, { from = 'b', to = 'c', when = 'go' }";
  Puppet p{one_layer(states, steps) + "[[machine.layer]]\nname = 'two'\nstates = [" + states +
           "]\ntransitions = [" + steps + "]"};
  p.animator.fire("go");
  p.animator.update({});
  p.animator.pause();
  p.animator.update();
  EXPECT_EQ(p.state(), "a");
  p.animator.resume();
  p.animator.update();
  p.animator.update();
  EXPECT_EQ(std::pair(p.state(0), p.state(1)),
            (std::pair<std::string_view, std::string_view>("b", "b")));
}

TEST(Machine, TakesTheFirstTransitionThatHoldsAndEntersNoStateTwiceInAnInstant) {
  Puppet p{one_layer("{ name = 'a' }, { name = 'b' }, { name = 'c' }, { name = 'd' }",
                     "{ from = 'a', to = 'b', when = 'a' }, { from = 'a', to = 'd', when = 'a' },"
                     "{ from = 'b', to = 'c' }, { from = 'c', to = 'b' }")};
  p.animator.set("a", 1);
  p.animator.update();
  EXPECT_EQ(p.state(), "c");
  p.animator.set("a", 1);
  p.animator.update(1s);
  EXPECT_EQ(p.state(), "c");
}

TEST(Machine, TheEndIsALoopsFirstLapAndNeverFallsDueBackward) {
  Puppet p{one_layer("{ name = 'a', clip = 'walk', speed = 2 }, { name = 'b', clip = 'leap' }",
                     "{ from = '*', to = 'b', after = 'end' }")};
  p.animator.set_speed(-1);
  p.animator.update(2s);
  p.animator.set_speed(1);
  p.animator.update(2499ms);
  EXPECT_EQ(p.state(), "a");
  p.animator.update(251ms);
  EXPECT_EQ(p.state(), "b");
  EXPECT_FALSE(p.animator.done());
  EXPECT_NEAR(p.animator.matrix(0).f, -0.25f, 1e-6f);
  p.animator.update(1h);
  EXPECT_EQ(p.animator.matrix(0).f, -1);
  EXPECT_TRUE(p.animator.done());
}

TEST(Machine, AStateWithTimeIsADialThatReportsNothingAndIgnoresReduceMotion) {
  Puppet p{one_layer("{ name = 's', clip = 'leap', time = 'a / 100' }", "")};
  p.animator.set_reduce_motion(true);
  p.animator.set("a", 75);
  EXPECT_TRUE(p.animator.update(3s).empty());
  EXPECT_NEAR(p.animator.matrix(0).f, -0.75f, 1e-6f);
  p.animator.set("a", 3e38f);
  EXPECT_EQ(p.animator.matrix(0).f, -1);
}

TEST(Machine, AFadeTurnsTheShortestWayEvenWhenItIsInterrupted) {
  Puppet p{one_layer(
      "{ name = 'l', clip = 'left' }, { name = 'r', clip = 'right' }, { name = 'o' }", "")};
  const auto angle = [&] { return p.animator.matrix("tail"); };
  p.animator.layer(0).go("r", 1s);
  p.animator.update(500ms);
  EXPECT_TRUE(near(angle(), Affine::rotate(180)));
  p.animator.update(250ms);
  p.animator.layer(0).go("o", 1s);
  p.animator.update(500ms);
  EXPECT_TRUE(near(angle(), Affine::rotate((170 + 20 * 27.f / 32 + 360) / 2)));
}

TEST(Machine, PlaySuspendsTransitionsUntilAOneShotEndsOrGoIsCalled) {
  Puppet p{hero_machine};
  p.animator.play(p.library.clip("slash"), {.fade_back = {}});
  p.animator.set("grounded", false);
  p.animator.update(499ms);
  EXPECT_EQ(p.animator.clip(), p.library.clip("slash"));
  p.animator.update(101ms);
  EXPECT_EQ(p.state(), "air");
  EXPECT_EQ(p.animator.time(), Time{100ms});

  p.animator.play(p.library.clip("spin"));
  p.animator.set("grounded", true);
  p.animator.update(5s);
  EXPECT_EQ(p.animator.clip(), p.library.clip("spin"));
  EXPECT_TRUE(p.animator.layer("body").go("move"));
  EXPECT_EQ(p.animator.clip(), p.library.clip("stand"));
}

TEST(Machine, AnEndlessStepThroughACycleOfStatesEnds) {
  Puppet p{one_layer(
      "{ name = 'a', clip = 'run' }, { name = 'b', clip = 'leap' }",
      "{ from = 'a', to = 'b', after = 0.001 }, { from = 'b', to = 'a', after = 0.001 }")};
  EXPECT_FALSE(p.animator.update(Time::max()).empty());
  EXPECT_TRUE(std::isfinite(p.x()));
  const std::string_view before = p.state();
  p.animator.update(500us);
  EXPECT_NE(p.state(), before);
}

TEST(Machine, AWrongNameOrANumberThatIsNotFiniteChangesNothing) {
  Puppet p{hero_machine};
  Animator& a = p.animator;
  const std::vector<DrawItem> before = items_of(a);
  const float nan = std::nanf("");
  for (const bool accepted : {a.set("sped", 1),
                              a.set("speed", nan),
                              a.set("jump", 1),
                              a.fire("speed"),
                              a.fire(InputId{}),
                              a.adjust("arm", {.x = nan}),
                              a.adjust(99, {}),
                              a.place("arm", {INFINITY, 0}),
                              a.aim("arms", {}),
                              a.show(-1, false),
                              a.clear("x"),
                              a.set_weight("x", 1),
                              a.set_paint("shirt", Color{nan, 0, 0}),
                              a.set_paint("x", {}),
                              a.clear_paint("x"),
                              a.attach("arm", {}),
                              a.detach("x"),
                              a.move_to({.scale = nan}),
                              a.teleport({.at = {nan, 0}}),
                              a.play({}),
                              a.queue({}),
                              a.layer("x").go("move"),
                              a.layer("body").go("x"),
                              a.layer(0).set_weight(nan),
                              bool(a.add_layer({.name = "arms"})),
                              bool(a.add_layer({.mask = {"x"}})),
                              bool(a.add_layer({.weight = nan}))}) {
    EXPECT_FALSE(accepted);
  }
  EXPECT_EQ(a.layer_count(), 2);
  EXPECT_TRUE(same_items(items_of(a), before, 0));

  Animator empty{p.library.figure("none such")};
  empty.idle();
  empty.stop();
  empty.seek(1s);
  EXPECT_FALSE(empty.set("speed", 1) || empty.play(p.library.clip("run")) || empty.add_layer());
  EXPECT_TRUE(empty.update().empty() && empty.done() && items_of(empty).empty());
}

TEST(Layers, WorkFromCodeWithNoMachine) {
  const Library library = library_of(puppet_figure("clips = 'stand'") + puppet_clips);
  Animator animator{library.figure("puppet")};
  const Layer arms = animator.add_layer({.mask = {"arm"}, .weight = 0.5f});
  arms.play(library.clip("slash"), {.fade_back = {}});
  const Cues cues = animator.update(300ms);
  ASSERT_EQ(cues.size(), 1);
  EXPECT_EQ(cues.begin()->layer, 1);
  EXPECT_NEAR(offset_of(animator, "arm").y, (2 + 7) / 2.f, 1e-5f);
  EXPECT_EQ(offset_of(animator, "tail"), Vec2{});
  animator.update(200ms);
  EXPECT_FALSE(arms.clip());
  EXPECT_EQ(offset_of(animator, "arm").y, 2);
}

TEST(Layers, ReduceMotionLeavesWhatIsEssential) {
  const Library library = library_of(puppet_figure("") + puppet_clips + R"(
[[clip]]
name = "spinner"
duration = 1
loop = true
track = [{ channel = "x", keys = [[0, 5]], essential = true }, { channel = "y", keys = [[0, 5]] }]

[[clip]]
name = "dodge"
duration = 1
essential = true
track = [{ channel = "y", keys = [[0, 5]] }]
)");
  Animator animator{library.figure("puppet")};
  animator.set_reduce_motion(true);
  animator.play(library.clip("spinner"));
  EXPECT_EQ(animator.matrix(0), Affine::translate({5, 0}));
  animator.play(library.clip("dodge"));
  animator.adjust(0, {.x = 2});
  EXPECT_EQ(animator.matrix(0), Affine::translate({2, 5}));
}

TEST(Reload, KeepsStatesInputsOverridesAndLayersWhereverTheirNamesSurvive) {
  ScratchFolder folder;
  std::string toml = puppet_toml(hero_machine);
  LiveLibrary live = *LiveLibrary::open(folder.write("puppet.toml", toml));
  Animator animator{live.library().figure("puppet")};
  const InputId speed = animator.figure().find_input("speed");
  const Layer own = animator.add_layer({.mask = {"tail"}});
  own.play(live.library().clip("left"));
  animator.set(speed, 1);
  animator.fire("attack");
  animator.adjust("hand", {.y = 5});
  animator.set_paint("shirt", Color{0, 1, 0});
  animator.update(250ms);

  const auto save = [&](const std::string& from, const std::string& to) {
    toml.replace(toml.find(from), from.size(), to);
    folder.write("puppet.toml", toml);
    ASSERT_EQ(live.poll(), Reload::reloaded) << live.message();
  };
  save("inputs = { ", "inputs = { aardvark = 3, ");
  save("  { name = \"arm\",", "  { name = \"hat\" },\n  { name = \"arm\",");
  save("[{ name = \"free\" }, ", "[{ name = \"free\" }, { name = \"wave\" }, ");
  save(
      "[[machine.layer]]\nname = \"arms\"",
      "[[machine.layer]]\nname = 'new'\nstates = { name = 's' }\n[[machine.layer]]\nname = 'arms'");
  EXPECT_NEAR(animator.matrix(0).e, 10.25f, 1e-5f);
  EXPECT_EQ(animator.layer("arms").state(), "slash");
  EXPECT_NEAR(offset_of(animator, "arm").y, 6.5f, 1e-5f);
  EXPECT_NEAR(offset_of(animator, "hand").y, 5, 1e-5f);
  EXPECT_NEAR(degrees_of(animator.matrix("tail")), 170, 1e-3f);
  EXPECT_EQ(own.clip().name(), "left");
  EXPECT_EQ(items_of(animator).at(1).fill, Fill(Color{0, 1, 0}));
  EXPECT_EQ(std::pair(animator.input(speed), animator.input("aardvark")), std::pair(1.f, 3.f));

  save("{ name = \"slash\", clip", "{ name = \"cut\", clip = 'leap' }, { name = \"slash\", clip");
  save("machine = 'm'", "clips = 'run'");
  animator.update(125ms);
  EXPECT_NEAR(animator.matrix(0).e, 20.5f, 1e-5f);
  EXPECT_FALSE(animator.set(speed, 2));
  EXPECT_EQ(own.clip().name(), "left");
}

TEST(Perform, MakesACutsceneOfOneSequence) {
  Puppet p{hero_machine};
  Tweener tweens;
  bool over = false;
  tweens.play(sequence(perform(&p.animator, p.library.clip("slash")),
                       perform(&p.animator, p.library.clip("leap"), {.hold = true}),
                       perform(nullptr, p.library.clip("run")), set(&over, true)));
  Names heard;
  int steps = 0;
  while (!over) {
    ++steps;
    tweens.update(100ms);
    for (const Cue& cue : p.animator.update(100ms)) heard.emplace_back(cue.name);
  }
  EXPECT_EQ(heard, (Names{"strike", "leap"}));
  EXPECT_EQ(steps, 5 + 11 + 5);
}

}  // namespace
}  // namespace anima::testing
