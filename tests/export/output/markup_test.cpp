#include "export/output/markup.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "export/output/file_names.hpp"

namespace anima::exports {
namespace {

TEST(Decimal, HasNoNeedlessCharacters) {
  EXPECT_EQ(decimal(1.50, 3), "1.5");
  EXPECT_EQ(decimal(100, 0), "100");
  EXPECT_EQ(decimal(100, 2), "100");
  EXPECT_EQ(decimal(-0.0004, 3), "0");
  EXPECT_EQ(decimal(NAN, 3), "0");
}

TEST(XmlText, KeepsLettersAndDisarmsTheRest) {
  EXPECT_EQ(xml_text("蛍 <é>"), "蛍 &#60;é&#62;");
  EXPECT_EQ(xml_text("a\x01z"), "a&#xfffd;z");
  // An overlong "<" is two stray bytes, as it is to a browser.
  EXPECT_EQ(xml_text("a\xc0\xbcz"), "a&#xfffd;&#xfffd;z");
  EXPECT_EQ(xml_text("\xe8\x9b"), "&#xfffd;&#xfffd;");
}

TEST(FileName, IsOneHarmlessPieceOfAPath) {
  EXPECT_EQ(file_name("will-o.wisp 蛍"), "will-o.wisp 蛍");
  EXPECT_EQ(file_name("../up"), "_._up");
  EXPECT_EQ(file_name(".."), "__");
  EXPECT_EQ(file_name("C:\\a\"<b>"), "C__a__b_");
  EXPECT_EQ(file_name(""), "_");
  EXPECT_LT(file_name(std::string(1000, 'a')).size(), 120U);
}

}  // namespace
}  // namespace anima::exports
