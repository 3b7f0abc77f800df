// Every public name of core, ease and stage, used as a released program may use it.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "support/files.hpp"

using namespace anima;
using namespace std::chrono_literals;

namespace {

TEST(Core, Geometry) {
  Vec2 point{.x = 3, .y = 4};
  EXPECT_EQ(length(point), 5);
  EXPECT_EQ(dot(point, -point), -25);
  point += Vec2{1, 1};
  point -= Vec2{2, 1};
  point *= 2;
  EXPECT_EQ(point + point * 2 - 2 * point / 4, (Vec2{10, 20}));
  EXPECT_EQ((Bounds{.min = {0, 1}, .max = {2, 3}}), (Bounds{{0, 1}, {2, 3}}));

  const Affine matrix = Affine::translate({5, 6}) * Affine::scale(2) * Affine::scale(1, 4);
  EXPECT_EQ(matrix, (Affine{.a = 2, .b = 0, .c = 0, .d = 8, .e = 5, .f = 6}));
  EXPECT_EQ((matrix.inverse() * Vec2{7, 14}), (Vec2{1, 1}));
  EXPECT_NEAR(Affine::rotate(90).b, 1, 1e-6);
  EXPECT_FLOAT_EQ(tau + half_pi, 2.5f * pi);
  EXPECT_FLOAT_EQ(delta_30, 2 * delta_60);
}

TEST(Core, Time) {
  static_assert(Time::ticks_per_second == 705'600'000);
  static_assert(frames(30) == Time{500ms} && frames(1, 4) < Time::max());
  Time time = seconds(1) + 500ms - Time::from_ticks(0);
  time += 1s;
  time -= 2s;
  EXPECT_EQ((-(2 * time * 3)).seconds(), -3);
  EXPECT_EQ(time.ticks(), 352'800'000);
}

TEST(Core, ResultsAndColours) {
  Result<Color> red = parse_color("red");
  ASSERT_TRUE(red);
  EXPECT_EQ(*red, (Color{.r = 1, .g = 0, .b = 0, .a = 1}));
  EXPECT_EQ(red->r, 1);
  EXPECT_EQ(parse_color("?").value_or(Color::hex(0xff, 0)), (Color{0, 0, 1, 0}));
  const Result<void> failed = Error("why");
  EXPECT_FALSE(failed);
  EXPECT_EQ(failed.error().message(), "why");
  EXPECT_EQ(*Result<int>(2), 2);
}

TEST(Ease, EachNameInCodeIsTheCurveOfThatNameInText) {
  using namespace anima::ease;
  const std::pair<Ease, const char*> curves[] = {
      {linear, "linear"},
      {in_quad, "in_quad"},
      {out_quad, "out_quad"},
      {in_out_quad, "in_out_quad"},
      {in_cubic, "in_cubic"},
      {out_cubic, "out_cubic"},
      {in_out_cubic, "in_out_cubic"},
      {in_quart, "in_quart"},
      {out_quart, "out_quart"},
      {in_out_quart, "in_out_quart"},
      {in_quint, "in_quint"},
      {out_quint, "out_quint"},
      {in_out_quint, "in_out_quint"},
      {in_sine, "in_sine"},
      {out_sine, "out_sine"},
      {in_out_sine, "in_out_sine"},
      {in_expo, "in_expo"},
      {out_expo, "out_expo"},
      {in_out_expo, "in_out_expo"},
      {in_circ, "in_circ"},
      {out_circ, "out_circ"},
      {in_out_circ, "in_out_circ"},
      {in_back, "in_back"},
      {out_back, "out_back"},
      {in_out_back, "in_out_back"},
      {in_elastic, "in_elastic"},
      {out_elastic, "out_elastic"},
      {in_out_elastic, "in_out_elastic"},
      {in_bounce, "in_bounce"},
      {out_bounce, "out_bounce"},
      {in_out_bounce, "in_out_bounce"},
      {sigmoid, "sigmoid"},
      {hold, "hold"},
      {in_poly(), "in_poly(6)"},
      {out_poly(3), "out_poly(3)"},
      {in_out_poly(4), "in_out_poly(4)"},
      {anticipate(), "anticipate(1.70158)"},
      {overshoot(2), "overshoot(2)"},
      {settle(), "settle(6)"},
      {spring(), "spring(0.3)"},
      {cubic_bezier(0.2f, 0, 0, 1), "cubic-bezier(0.2, 0, 0, 1)"},
      {steps(4), "steps(4, jump-end)"},
      {steps(4, Jump::end), "steps(4)"},
      {steps(4, Jump::start), "steps(4, jump-start)"},
      {steps(4, Jump::none), "steps(4, jump-none)"},
      {steps(4, Jump::both), "steps(4, jump-both)"},
  };
  for (const auto& [curve, text] : curves) {
    std::vector<float> storage;
    EXPECT_TRUE(parse_ease(text).value_or(hold) == curve) << text;
    EXPECT_EQ(parse_ease(text, storage).value_or(hold)(0.3f), curve(0.3f)) << text;
  }
  EXPECT_EQ(std::ranges::count(ease_names(), "out_back"), 1);
  EXPECT_TRUE(out_back.reverses());
  EXPECT_EQ(Ease([](float t) { return t * t; })(0.5f), 0.25f);
  EXPECT_EQ(Ease([](float t, float b, float c, float d) { return b + c * t / d; })(0.5f), 0.5f);
}

struct Dialog {
  struct Params {
    std::string* log;
  };
  using Result = int;
  static constexpr bool transparent_update = false;
  bool transparent_draw = true;

  void init(StateStack& /*stack*/, Params params) { *(log = params.log) += "i"; }
  void update(StateStack& stack, Time step) const { stack.pop(static_cast<int>(step.seconds())); }
  void draw() const { *log += "d"; }

  std::string* log = nullptr;
};

TEST(Stage, StateStack) {
  std::string log;
  StateStack stack;
  stack.reset<Dialog>({&log});
  stack.push<Dialog>({&log}, [&](int result) { log += std::to_string(result); });
  stack.draw();
  stack.update(7s);
  EXPECT_EQ(log, "iidd7");
  EXPECT_EQ(stack.size(), 1U);
  EXPECT_TRUE(stack.pop());
  stack.update();
  stack.clear();
  EXPECT_TRUE(stack.empty());
}

TEST(Stage, FixedStep) {
  FixedStep clock{FixedStep::Options{.step = 10ms, .max_steps = 3}};
  EXPECT_EQ(clock.advance(25ms), 2);
  EXPECT_EQ(clock.fraction(), 0.5f);
  EXPECT_EQ(FixedStep().step(), frames(1));
}

TEST(Stage, SaveSlots) {
  static_assert(SaveSlots::default_count == 64 && SaveSlots::max_count >= 65'536);
  SaveSlots slots(8);
  EXPECT_TRUE(slots.set(1, 2.5) && slots.set(2, 1));
  slots.erase(2);
  EXPECT_FALSE(slots.has(2));
  EXPECT_EQ(slots.get(1) + slots.get(2, 10), 12.5);
  EXPECT_EQ(*SaveSlots::from_bytes(slots.to_bytes(), 8), slots);

  const anima::testing::ScratchFolder folder;
  EXPECT_TRUE(save_slots(folder.path() / "a.sav", slots));
  EXPECT_EQ(*load_slots(folder.path() / "a.sav", 8), slots);
  EXPECT_EQ(load_slots(folder.path() / "none.sav")->count(), SaveSlots().count());
}

TEST(Stage, Pico8) {
  static_assert(pico8::int_max == 32767);
  EXPECT_NEAR(pico8::sin(0.25f) + pico8::cos(0.5f) + pico8::tan(0.125f), -3, 1e-5);
  EXPECT_EQ((*pico8::split<int, bool>("4,true")), std::tuple(4, true));
  EXPECT_EQ((*pico8::split<float, std::string>("4;b", ';')), std::tuple(4.f, "b"));
  EXPECT_EQ((*pico8::split<int, std::string_view>("4::b", "::")), std::tuple(4, "b"));
}

}  // namespace
