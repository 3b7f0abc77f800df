#include <anima/core/color.hpp>

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace anima {
namespace {

using ::testing::HasSubstr;

void expect_color(std::string_view text, std::uint32_t rgb, float alpha = 1) {
  SCOPED_TRACE(text);
  const Result<Color> color = parse_color(text);
  ASSERT_TRUE(color) << color.error().message();
  EXPECT_NEAR(color->r * 255, rgb >> 16, 0.51);
  EXPECT_NEAR(color->g * 255, rgb >> 8 & 255, 0.51);
  EXPECT_NEAR(color->b * 255, rgb & 255, 0.51);
  EXPECT_NEAR(color->a, alpha, 0.003);
}

TEST(Color, ReadsEveryCssForm) {
  expect_color("#f80", 0xff8800);
  expect_color("#F808", 0xff8800, 0.533f);
  expect_color(" #14121F ", 0x14121f);
  expect_color("#cfe3f540", 0xcfe3f5, 0.25f);
  expect_color("rgb(1, 2, 300)", 0x0102ff);
  expect_color("RGBA( 100%,0%, 20% , .5 )", 0xff0033, 0.5f);
  expect_color("rgb(10 20 30 / 25%)", 0x0a141e, 0.25f);
  expect_color("hsl(120, 100%, 25%)", 0x008000);
  expect_color("hsla(-90deg 50% 40% / 0.1)", 0x663399, 0.1f);
  expect_color("hsl(.5turn 100 50)", 0x00ffff);
  expect_color("RebeccaPurple", 0x663399);
  expect_color("dark slate gray", 0x2f4f4f);
  expect_color("transparent", 0, 0);
}

TEST(Color, ReadsNoneAndArithmeticAsChromiumDoes) {
  const auto rows = testing::read_csv(testing::source_path("tests/data/css_colors.csv"));
  ASSERT_GT(rows.size(), 40U);
  for (const std::vector<std::string>& row : rows) {
    if (row[1] == "refused") {
      EXPECT_FALSE(parse_color(row[0])) << row[0];
      continue;
    }
    const auto level = [&](int at) { return static_cast<std::uint32_t>(std::stoi(row[at])); };
    expect_color(row[0], level(1) << 16 | level(2) << 8 | level(3), std::stof(row[4]));
  }
}

TEST(Color, RefusesBracketsNestedPastTheLimit) {
  const auto nested = [](std::size_t depth) {
    return "rgb(calc" + std::string(depth, '(') + "7" + std::string(depth, ')') + " 0 0)";
  };
  expect_color(nested(32), 0x070000);
  EXPECT_FALSE(parse_color(nested(33)));
  EXPECT_FALSE(parse_color(nested(1'000'000)));
}

TEST(Color, AnErrorSaysWhatWasMeant) {
  EXPECT_THAT(parse_color("whte").error().message(), HasSubstr("did you mean \"white\"?"));
  EXPECT_THAT(parse_color("ffe9a8").error().message(), HasSubstr("did you mean \"#ffe9a8\"?"));
  EXPECT_THAT(parse_color("#12345").error().message(), HasSubstr("3, 4, 6 or 8 hex digits"));
  for (const char* bad : {"", "#ggg", "rgb(1,2)", "rgb(1,2,3", "rgb(1,2,3,4,5)", "rgb(1 2 3 4)",
                          "rgb(1px,2,3)", "hsl(1e999,0%,0%)", "lab(1 2 3)", "(", "rgb(1,2,3,)"}) {
    EXPECT_FALSE(parse_color(bad)) << bad;
  }
}

}  // namespace
}  // namespace anima
