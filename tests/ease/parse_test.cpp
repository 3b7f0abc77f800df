#include <anima/ease/ease.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "support/files.hpp"

namespace anima::testing {
namespace {

using ::testing::HasSubstr;

bool reads_as(std::string_view text, const Ease& expected) {
  const Result<Ease> curve = parse_ease(text);
  return curve && *curve == expected;
}

std::string error_of(std::string_view text) { return parse_ease(text).error().message(); }

TEST(ParseEase, EverySpellingOfAPennerNameIsOneCurve) {
  for (const char* text : {"out_back", "outBack", "easeOutBack", "ease-out-back", "BackOut",
                           "back.out", " OUT BACK "}) {
    EXPECT_TRUE(reads_as(text, ease::out_back)) << text;
  }
  EXPECT_TRUE(reads_as("Back.inOut", ease::in_out_back));
  EXPECT_FALSE(reads_as("in_back", ease::out_back));
}

TEST(ParseEase, ReadsEveryTextForm) {
  const std::pair<const char*, Ease> forms[] = {
      {"linear", ease::linear},
      {"in_poly", ease::in_poly(6)},
      {"out_poly(2.5)", ease::out_poly(2.5f)},
      {"in_out_poly( 3 )", ease::in_out_poly(3)},
      {"anticipate", ease::anticipate(1.70158f)},
      {"overshoot(3)", ease::overshoot(3)},
      {"settle", ease::settle(6)},
      {"settle(0.5)", ease::settle(0.5f)},
      {"sigmoid", ease::sigmoid},
      {"hold", ease::hold},
      {"spring()", ease::spring(0.3f)},
      {"spring(0)", ease::spring(0)},
      {"ease", ease::cubic_bezier(0.25f, 0.1f, 0.25f, 1)},
      {"ease-in-out", ease::cubic_bezier(0.42f, 0, 0.58f, 1)},
      {"CUBIC-BEZIER(.1,-2,1e0,+3)", ease::cubic_bezier(0.1f, -2, 1, 3)},
      {"step-start", ease::steps(1, ease::Jump::start)},
      {"steps(4)", ease::steps(4)},
      {"steps(4, jump-none)", ease::steps(4, ease::Jump::none)}};
  for (const auto& [text, curve] : forms) EXPECT_TRUE(reads_as(text, curve)) << text;
}

TEST(ParseEase, RefusesWhatABrowserRefuses) {
  std::istringstream lines(read_file(source_path("tests/data/css_easing_invalid.txt")));
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    EXPECT_THAT(error_of(line), HasSubstr(line));
  }
  EXPECT_EQ(count, 13);
}

TEST(ParseEase, SaysWhatIsWrongWithAnArgument) {
  EXPECT_THAT(error_of("in_poly(1)"), HasSubstr("more than 1"));
  EXPECT_THAT(error_of("settle(0.4)"), HasSubstr("0.5 or more"));
  EXPECT_THAT(error_of("spring(1)"), HasSubstr("less than 1"));
  EXPECT_THAT(error_of("overshoot(nan)"), HasSubstr("one number"));
  EXPECT_THAT(error_of("out_quad(2)"), HasSubstr("no arguments"));
  EXPECT_THAT(error_of("steps(2"), HasSubstr("closing bracket"));
}

TEST(ParseEase, SuggestsTheNearestName) {
  EXPECT_THAT(error_of("out_bak"), HasSubstr("out_back"));
  EXPECT_THAT(error_of("easeInOutCubik"), HasSubstr("in_out_cubic"));
  EXPECT_THAT(error_of("bounce"), HasSubstr("out_bounce"));
  EXPECT_THAT(error_of(""), HasSubstr("unknown ease"));
}

TEST(ParseEase, OffersOurNameForAnotherLibrarysCurve) {
  const std::pair<const char*, std::string> names[] = {{"power1.in", "in_quad"},
                                                       {"power2.out", "out_cubic"},
                                                       {"power3.inOut", "in_out_quart"},
                                                       {"Power4.easeIn", "in_quint"},
                                                       {"power2", "out_cubic"},
                                                       {"Power0.easeNone", "linear"},
                                                       {"none", "linear"},
                                                       {"Linear.None", "linear"},
                                                       {"Quad.easeOut", "out_quad"},
                                                       {"Sine.easeInOut", "in_out_sine"},
                                                       {"Strong.easeOut", "out_quint"},
                                                       {"Quadratic.InOut", "in_out_quad"},
                                                       {"Easing.Quartic.In", "in_quart"},
                                                       {"Sinusoidal.Out", "out_sine"},
                                                       {"easeSinIn", "in_sine"},
                                                       {"easeExpOut", "out_expo"},
                                                       {"easeCircleInOut", "in_out_circ"},
                                                       {"swing", "in_out_sine"},
                                                       {"sprng", "spring"},
                                                       {"ease-inn", "ease-in"}};
  for (const auto& [theirs, ours] : names) {
    EXPECT_THAT(error_of(theirs), HasSubstr("did you mean \"" + ours + '"')) << theirs;
  }
  EXPECT_THAT(error_of("back.out(3)"), HasSubstr("overshoot"));
}

TEST(ParseEase, OffersNothingForACurveThatWeLack) {
  for (const char* name : {"OutInQuad", "easeOutInBack", "power5.out", "slow", "rough", "InFlash",
                           "smoothstep", "Elastic.easeOut(1, 0.5)", "in_quat", "in", "out"}) {
    EXPECT_THAT(error_of(name), ::testing::Not(HasSubstr("did you mean"))) << name;
  }
}

TEST(ParseEase, ALongLinearBorrowsStorage) {
  const char* text = "linear(0, 0, 0, 0, 0, 0, 0, 0, 0.75, 1, 1, 1, 1, 1, 1, 1, 1)";
  EXPECT_THAT(error_of(text), HasSubstr("storage"));
  std::vector<float> storage;
  EXPECT_EQ((*parse_ease(text, storage))(0.5f), 0.75f);
}

TEST(EaseNames, AreSortedAndAllRead) {
  EXPECT_TRUE(std::is_sorted(ease_names().begin(), ease_names().end()));
  EXPECT_EQ(ease_names().size(), 46);
  for (const std::string_view name : ease_names()) EXPECT_TRUE(parse_ease(name)) << name;
}

}  // namespace
}  // namespace anima::testing
