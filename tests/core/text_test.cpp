#include "core/text.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "core/checksum.hpp"
#include "core/utf8.hpp"

namespace anima::detail {
namespace {

TEST(Text, ReadsNumbersAsTheCLibraryDoes) {
  for (const char* text :
       {"0", "-1", "+2.", ".5", "0.1", "1e-3", "12.5E+2", "123456.789", "1e22"}) {
    EXPECT_EQ(parse_number(text), std::strtod(text, nullptr)) << text;
  }
  EXPECT_DOUBLE_EQ(*parse_number("3.14159265358979323846264338"), 3.141592653589793);
  for (const char* text : {"", ".", "-", "1,5", "nan", "inf", "0x10", "1e", "1e999", "1 2"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

TEST(Text, TakesANumberAndLeavesTheNext) {
  std::string_view text = ".5.5-1em";
  EXPECT_EQ(take_number(text), 0.5);
  EXPECT_EQ(take_number(text), 0.5);
  EXPECT_EQ(take_number(text), -1);
  EXPECT_EQ(text, "em");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  constexpr std::array<std::string_view, 4> names{"body", "radius", "rotation", "x"};
  EXPECT_EQ(nearest("bdy", names), "body");
  EXPECT_EQ(nearest("Raduis", names), "radius");
  EXPECT_EQ(nearest("wing", names), "");
  EXPECT_EQ(nearest("q", names), "");
}

// The edges of each row of the Unicode Standard's table of well-formed byte sequences.
TEST(Utf8, IsValidUpToTheFirstIllFormedSequence) {
  for (const std::string good : {"\x7f", "\u0080", "\u07ff", "\u0800", "\ud7ff", "\ue000", "\uffff",
                                 "\U00010000", "\U0010ffff"}) {
    EXPECT_EQ(valid_utf8_length("a" + good + "z"), good.size() + 2);
    EXPECT_EQ(count_characters("a" + good + "z"), 3U);
  }
  for (const std::string bad :
       {"\x80", "\xc1\xbf", "\xc2", "\xc2z", "\xe0\x9f\xbf", "\xe1\x80", "\xed\xa0\x80",
        "\xf0\x8f\xbf\xbf", "\xf1\x80\x80\xc0", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80"}) {
    EXPECT_EQ(valid_utf8_length("é" + bad), 2U);
  }
}

TEST(Checksum, GivesThePublishedCheckValue) {
  EXPECT_EQ(crc32(std::as_bytes(std::span(std::string_view("123456789")))), 0xcbf43926U);
}

}  // namespace
}  // namespace anima::detail
