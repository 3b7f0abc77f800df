#include "asset/edit/toml_editor.hpp"

#include <gtest/gtest.h>

#include "asset/edit/parsed_toml.hpp"

namespace anima::detail {
namespace {

/// `text` once x is 1 and y is 2 in its first table called `t`.
std::string with_x_and_y(const std::string& text) {
  const ParsedToml parsed{text};
  TomlEditor editor{parsed.file()};
  const Origin table = parsed.root()["t"].at(0);
  EXPECT_TRUE(editor.set(table, "x", "1"));
  EXPECT_TRUE(editor.set(table, "y", "2"));
  EXPECT_TRUE(ParsedToml{editor.text()}.root()) << editor.text();
  return editor.text();
}

TEST(TomlEditor, ChangesValuesAndNothingAroundThem) {
  EXPECT_EQ(with_x_and_y("# é\n[t]\nX   =  0.50  # half\n'y'='é'\n\n"),
            "# é\n[t]\nX   =  1  # half\n'y'=2\n\n");
  EXPECT_EQ(with_x_and_y("[t]\nx = [\n  3, # three\n]\ny = { a = 1 }"), "[t]\nx = 1\ny = 2");
}

TEST(TomlEditor, AddsKeysWithTheFilesOwnLineEndingAndIndent) {
  EXPECT_EQ(with_x_and_y("[t]\r\n\ta = 0 # c"), "[t]\r\n\ta = 0 # c\r\n\tx = 1\r\n\ty = 2");
  EXPECT_EQ(with_x_and_y("[t]\ra = 0\r"), "[t]\ra = 0\rx = 1\ry = 2\r");
  EXPECT_EQ(with_x_and_y("  [[t]]"), "  [[t]]\n  x = 1\n  y = 2");
}

TEST(TomlEditor, AddsKeysAboveTheNextTablesCommentAndAboveTheTablesUnderIt) {
  EXPECT_EQ(with_x_and_y("[[t]]\na = 0\n\n# next\n[[t]]\n"),
            "[[t]]\na = 0\nx = 1\ny = 2\n\n# next\n[[t]]\n");
  EXPECT_EQ(with_x_and_y("[t]\nb.c = 0\nb.d = '''\n'''\n[t.u.v]\nz = 0\n"),
            "[t]\nb.c = 0\nb.d = '''\n'''\nx = 1\ny = 2\n[t.u.v]\nz = 0\n");
}

TEST(TomlEditor, AddsKeysToAnInlineTableEvenIfItIsEmpty) {
  EXPECT_EQ(with_x_and_y("t = [{ y = 0, # c\n}]"), "t = [{ y = 2, x = 1, # c\n}]");
  EXPECT_EQ(with_x_and_y("t = { a.b = [0] }"), "t = { a.b = [0], x = 1, y = 2 }");
  EXPECT_EQ(with_x_and_y("t = {}"), "t = { x = 1, y = 2 }");
  EXPECT_EQ(with_x_and_y("t = [{ }, {}]"), "t = [{ x = 1, y = 2 }, {}]");
  EXPECT_EQ(with_x_and_y("t = [{}]\n"), "t = [{ x = 1, y = 2 }]\n");
}

TEST(TomlEditor, GivesAKeyThatIsSetTwiceItsLastValue) {
  const ParsedToml parsed{"[t]\nx = [0, 0]\n"};
  const Origin table = parsed.root()["t"];
  TomlEditor editor{parsed.file()};
  editor.replace(table["x"].at(1), "7");
  for (const char* value : {"1", "2"}) {
    editor.set(table, "x", value);
    editor.set(table, "y", value);
  }
  EXPECT_EQ(editor.text(), "[t]\nx = 2\ny = 2\n");
}

TEST(TomlEditor, RefusesWhatHasNoOnePlaceInTheText) {
  const std::string text = "dotted.a = 1\n[t]\n[[t.u]]\n";
  const ParsedToml parsed{text};
  TomlEditor editor{parsed.file()};
  EXPECT_FALSE(editor.set(parsed.root()["dotted"], "b", "2"));
  EXPECT_FALSE(editor.set(parsed.root()["t"], "u", "2"));
  EXPECT_FALSE(editor.replace(parsed.root()["dotted"], "2"));
  EXPECT_FALSE(editor.replace(parsed.root()["missing"], "2"));
  EXPECT_EQ(editor.text(), text);
}

TEST(ParsedToml, HasNoRootIfTheTextHasASyntaxError) {
  for (const char* text : {"a = ", "[t", "a = 1\na = 2"}) EXPECT_FALSE(ParsedToml{text}.root());
  EXPECT_TRUE(ParsedToml{""}.root());
}

}  // namespace
}  // namespace anima::detail
