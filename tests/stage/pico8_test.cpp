#include <anima/stage/pico8.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>

namespace anima::pico8 {
namespace {

TEST(Pico8, TurnsWithTheSineInverted) {
  EXPECT_EQ(pico8::sin(0.25f), -1);
  EXPECT_EQ(pico8::sin(0.5f), 0);
  EXPECT_EQ(pico8::cos(0.75f), 0);
  EXPECT_FLOAT_EQ(pico8::tan(0.125f), -1);
  for (int i = -200; i <= 200; ++i) {
    const float turns = static_cast<float>(i) / 64;
    EXPECT_NEAR(pico8::sin(turns), -std::sin(turns * 2 * M_PI), 1e-6);
    EXPECT_NEAR(pico8::cos(turns), std::cos(turns * 2 * M_PI), 1e-6);
  }
}

TEST(Split, ReadsTypedFieldsWithAnySeparator) {
  const auto [count, size, name] = *split<int, float, std::string_view>("1,2.5,red");
  EXPECT_EQ(count, 1);
  EXPECT_EQ(size, 2.5f);
  EXPECT_EQ(name, "red");
  EXPECT_EQ((*split<bool, std::string>("true|", '|')), std::tuple(true, std::string()));
  EXPECT_EQ((*split<int, int>(" -4 -> 5", "->")), std::tuple(-4, 5));
  EXPECT_EQ((*split<int, int, int>("123", "")), std::tuple(1, 2, 3));
}

TEST(Split, NamesTheFieldThatItCannotRead) {
  EXPECT_EQ((split<int, int>("1,2.5").error().message()),
            "field 2, \"2.5\", is not a whole number");
  EXPECT_EQ((split<float, int>("x,y").error().message()), "field 1, \"x\", is not a number");
  EXPECT_EQ((split<int, std::string>("1").error().message()), "field 2 is missing");
  EXPECT_EQ(split<int>("1,2").error().message(), "field 2, \"2\", is one too many");
  EXPECT_EQ(split<std::uint8_t>("256").error().message(), "field 1, \"256\", is out of range");
}

}  // namespace
}  // namespace anima::pico8
