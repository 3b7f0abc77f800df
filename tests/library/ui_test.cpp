// The built-in interface figures, driven as docs/library.md says and judged by what they draw.

#include <gmock/gmock.h>

#include "library/packing.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Widget : public ::testing::Test {
 protected:
  static constexpr int side = 160;
  static constexpr float scale = 24;

  /// The names of the cues that it reports in that time.
  static std::vector<std::string> run(Animator& widget, Time time) {
    std::vector<std::string> names;
    for (const Cue& cue : widget.update(time)) names.emplace_back(cue.name);
    return names;
  }

  static std::string_view part_at(const Animator& widget, Vec2 point) {
    const int part = widget.part_at(point);
    return part < 0 ? "" : widget.figure().part_name(part);
  }

  const std::vector<std::uint32_t>& picture(const Animator& widget) {
    std::ranges::fill(pixels, 0);
    list.clear();
    list.add(widget, {.at = {side / 2.f, side / 2.f}, .scale = scale});
    rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = side, .height = side});
    return pixels;
  }

  bool is_blank(const Animator& widget) { return std::ranges::max(picture(widget)) == 0; }

  Bytes pack = pack_of(builtin_library());
  Library library = must_load(Library::from_pack(pack));
  DrawList list;
  Rasterizer rasterizer;
  std::vector<std::uint32_t> pixels = std::vector<std::uint32_t>(std::size_t{side} * side);
};

TEST_F(Widget, ButtonSinksAndClicksOnceUnlessItIsDisabled) {
  const Placement placement{.at = {100, 50}, .scale = 20};
  const Vec2 mouse{125, 50};
  const Time step = frames(1);
  Mixer mixer;
  Animator button{library.figure("ui_button")};
  button.set_text("label", "Continue");
  button.set_paint("accent", Color::hex(0xd04848));
  const float up = button.matrix("label").f;
  for (int frame = 0; frame < 20; ++frame) {
    const bool mouse_down = frame >= 10;
    // Each frame:
    const bool over = button.contains(placement.to_figure(mouse));
    button.set("hover", over);
    button.set("down", over && mouse_down);
    for (const Cue& cue : button.update(step)) mixer.play(cue);
    list.add(button, placement);
  }
  EXPECT_GT(button.matrix("label").f, up + 0.1f);
  button.set("down", false);
  EXPECT_THAT(run(button, 1s), IsEmpty());
  button.set("down", true);
  EXPECT_THAT(run(button, 2s), ElementsAre("press"));
  button.set("enabled", false);
  EXPECT_THAT(run(button, 1s), IsEmpty());
  EXPECT_FLOAT_EQ(button.matrix("label").f, up);
}

TEST_F(Widget, ToggleGoesAllTheWayEvenUnderReduceMotion) {
  for (const bool reduced : {false, true}) {
    Animator toggle{library.figure("ui_toggle")};
    toggle.set_reduce_motion(reduced);
    EXPECT_THAT(run(toggle, 1s), IsEmpty());
    const float off = toggle.matrix("knob").e;
    EXPECT_LT(off, -0.5f);
    toggle.set("on", true);
    EXPECT_THAT(run(toggle, 1s), ElementsAre("on"));
    EXPECT_FLOAT_EQ(toggle.matrix("knob").e, -off);
  }
}

TEST_F(Widget, CheckboxDrawsItsTickFromLeftToRightOrStartsChecked) {
  Animator checkbox{library.figure("ui_checkbox")};
  const auto is_ticked_at = [&](Vec2 point) {
    return part_at(checkbox, checkbox.matrix("tick") * point) == "tick";
  };
  const Vec2 start{-0.25f, 0.03f};
  const Vec2 end{0.26f, -0.18f};
  EXPECT_FALSE(is_ticked_at(start));
  checkbox.set("checked", true);
  EXPECT_THAT(run(checkbox, 220ms), ElementsAre("checked"));
  EXPECT_TRUE(is_ticked_at(start) && !is_ticked_at(end));
  run(checkbox, 1s);
  EXPECT_TRUE(is_ticked_at(end));
  EXPECT_TRUE(checkbox.contains("target", {-0.8f, 0.5f}));

  Animator started{checkbox.figure()};
  started.set("checked", true);
  started.layer(0).go("checked");
  EXPECT_THAT(run(started, 10ms), IsEmpty());
  const std::vector<std::uint32_t> ticked = picture(checkbox);
  EXPECT_EQ(picture(started), ticked);
}

TEST_F(Widget, RingFillsClockwiseFromTheTopAndSaysWhenItIsDone) {
  Animator ring{library.figure("ui_progress_ring")};
  EXPECT_EQ(part_at(ring, {0, -1}), "well");
  ring.set("progress", 0.3f);
  EXPECT_THAT(run(ring, 1s), IsEmpty());
  EXPECT_EQ(part_at(ring, {1, 0}), "arc");
  EXPECT_EQ(part_at(ring, {0, 1}), "well");
  ring.set("progress", 1);
  EXPECT_THAT(run(ring, 5s), ElementsAre("done"));
  EXPECT_EQ(part_at(ring, {-1, 0}), "arc");
}

TEST_F(Widget, HealthBarShowsWhatWasLostAndThenDrainsIt) {
  Animator bar{library.figure("ui_health_bar")};
  const auto at_share = [&](float along) { return part_at(bar, {4 * along - 1.5f, 0.1f}); };
  EXPECT_EQ(at_share(0.95f), "life");
  bar.set("health", 0.5f);
  bar.set("lost", 0.25f);
  bar.fire("hit");
  EXPECT_THAT(run(bar, 250ms), ElementsAre("hit"));
  EXPECT_THAT((std::array{at_share(0.49f), at_share(0.51f), at_share(0.74f), at_share(0.76f)}),
              ElementsAre("life", "lost", "lost", "case"));
  run(bar, 1s);
  EXPECT_EQ(at_share(0.51f), "case");
}

TEST_F(Widget, ScoreShowsEachDigitAndCarries) {
  Animator score{library.figure("ui_score")};
  const auto wheels_at = [&](float points) {
    score.set("score", points);
    std::vector<float> digits;
    for (const char* wheel : {"wheel.4", "wheel.3", "wheel.2", "wheel.1", "wheel.0"}) {
      digits.push_back(std::round(100 * (score.matrix("wheels").f - score.matrix(wheel).f)) / 100);
    }
    return digits;
  };
  EXPECT_THAT(wheels_at(90'417), ElementsAre(9, 0, 4, 1, 7));
  EXPECT_THAT(wheels_at(1'299.5f), ElementsAre(0, 1, 2.5f, 9.5f, 9.5f));
  EXPECT_THAT(wheels_at(1e6f), ElementsAre(9, 9, 9, 9, 9));
  EXPECT_THAT(wheels_at(-3), ElementsAre(0, 0, 0, 0, 0));
}

TEST_F(Widget, BubbleGrowsUpwardToHoldItsLines) {
  Animator bubble{library.figure("ui_speech_bubble")};
  const std::string_view words =
      "Mind the third step on the way down, for it has been loose since May.";
  const Bounds box = library.font("tuffy").measure(words, {.size = 0.42f, .width = 3.8f});
  const float lines = std::round((box.max.y - box.min.y) / 0.5f);
  EXPECT_EQ(lines, 4);
  bubble.set_text("words", words);
  bubble.set("lines", lines);
  EXPECT_THAT(run(bubble, 1s), ElementsAre("open"));
  for (const float y : {box.min.y, box.max.y}) {
    EXPECT_TRUE(bubble.contains("body", bubble.matrix("words") * Vec2{box.min.x, y}));
  }
  bubble.set("open", false);
  run(bubble, 1s);
  EXPECT_TRUE(is_blank(bubble));
}

TEST_F(Widget, ToastLeavesByItselfUnlessItIsHeld) {
  Animator toast{library.figure("ui_toast")};
  EXPECT_TRUE(is_blank(toast));
  toast.set("hold", true);
  toast.fire("show");
  EXPECT_THAT(run(toast, 60s), ElementsAre("shown"));
  toast.set("hold", false);
  EXPECT_THAT(run(toast, 2900ms), IsEmpty());
  EXPECT_FALSE(is_blank(toast));
  EXPECT_THAT(run(toast, 500ms), ElementsAre("gone"));
  EXPECT_TRUE(is_blank(toast));
}

TEST_F(Widget, FaceHasFiveMoodsAndLooksOneWayWithBothEyes) {
  Animator face{library.figure("ui_face")};
  std::vector<std::vector<std::uint32_t>> moods;
  for (int mood = 0; mood < 5; ++mood) {
    Animator moody = face;
    moody.set("mood", static_cast<float>(mood));
    run(moody, 1s);
    EXPECT_EQ(std::ranges::count(moods, picture(moody)), 0) << mood;
    moods.push_back(pixels);
  }
  face.set("look_x", 1);
  EXPECT_GT(face.matrix("pupil.0").e, face.matrix("eye.0").e);
  EXPECT_GT(face.matrix("pupil.1").e, face.matrix("eye.1").e);
}

TEST_F(Widget, AllOfThemInASteadyFrameAllocateNothing) {
  std::vector<Animator> first;
  for (const Figure figure : library.figures()) {
    if (!figure.name().starts_with("ui_")) continue;
    first.emplace_back(figure).play(figure.clips().front());
  }
  ASSERT_EQ(first.size(), 9);
  std::vector<Animator> widgets = first;
  const auto play = [&] {
    std::ranges::copy(first, widgets.begin());
    for (const char* text : {"Go", "Level 12", "8", "", "Saved", "@&"}) {
      for (Animator& widget : widgets) {
        for (const char* part : {"label", "gain", "words", "title"}) widget.set_text(part, text);
        widget.update(530ms);
        picture(widget);
      }
    }
  };
  play();
  play();
  const std::size_t before = allocations();
  play();
  EXPECT_EQ(allocations(), before);
}

}  // namespace
}  // namespace anima::testing
