#include "asset/io/unicode.hpp"

#include <gtest/gtest.h>

#include "asset/io/source_file.hpp"

namespace anima::detail {
namespace {

TEST(Unicode, ConvertsAsTheCompilerDoes) {
  EXPECT_EQ(utf16_of("aé人🦋"), u"aé人🦋");
  EXPECT_EQ(utf32_of("aé人🦋"), U"aé人🦋");
  EXPECT_EQ(utf8_of(u"aé人🦋"), "aé人🦋");
  EXPECT_EQ(utf8_of(U"aé人🦋"), "aé人🦋");
  EXPECT_EQ(utf32_of("x\xe9z\xf0\x9f"), U"x\ufffdz\ufffd\ufffd");
}

TEST(Unicode, AFileInUtf16IsSavedAsItWasRead) {
  const std::string big("\xfe\xff\0a\xd8\x3e\xdd\x8b", 8);
  const std::string little{'\xff', '\xfe', 'a', 0, '\x3e', '\xd8', '\x8b', '\xdd'};
  for (const std::string& bytes : {big, little}) {
    const SourceFile file("f", bytes);
    EXPECT_EQ(file.text(), "a🦋");
    EXPECT_EQ(file.encode(file.text()), bytes);
  }
}

TEST(Unicode, BrokenUtf16StopsBeingTextWhereItBreaksAndKeepsTheRest) {
  const std::string start("\xfe\xff\0a", 4);
  const std::string z("\0z", 2);
  for (const std::string& rest : {"\xd8\x3e" + z, "\xdd\x8b" + z}) {
    EXPECT_EQ(SourceFile("f", start + rest).text(), "a\xffz");
  }
  for (const char* rest : {"\xd8\x3e", "q"})
    EXPECT_EQ(SourceFile("f", start + rest).text(), "a\xff");
}

}  // namespace
}  // namespace anima::detail
