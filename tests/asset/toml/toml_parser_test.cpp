// A long document is parsed a section at a time, and must mean what TOML says that the whole means.

#include "asset/toml/toml_parser.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "asset/toml/sections.hpp"

namespace anima::detail {
namespace {

/// Tables in braces and lists in brackets; any other value as it stands in `text`.
std::string spelled(const Node& node, std::string_view text) {
  const bool is_table = node.kind == Node::Kind::table;
  if (!is_table && node.kind != Node::Kind::list) {
    return std::string(text.substr(node.span.begin, node.span.end - node.span.begin));
  }
  std::string inside;
  for (const Node& item : node.items()) {
    if (!inside.empty()) inside += ' ';
    inside += std::string(item.key()) + (is_table ? "=" : "") + spelled(item, text);
  }
  return is_table ? '{' + inside + '}' : '[' + inside + ']';
}

/// The tree, or the line of the error.
std::string parsed_once(std::string_view text) {
  Document document;
  const std::optional<TomlError> error = parse_toml(text, &document);
  if (!error) return spelled(document.root, text);
  return "line " + std::to_string(SourceFile("", std::string(text)).line_at(error->offset));
}

/// The same, which must not change when a comment makes the text too long to be parsed whole.
std::string parsed(const std::string& text) {
  const std::string result = parsed_once(text);
  EXPECT_EQ(parsed_once(text + "\n#" + std::string(most_whole_bytes, ' ')), result) << text;
  return result;
}

TEST(Toml, RandomHeadersAndKeysMeanTheSameInSectionsAsWhole) {
  std::mt19937 random{12};
  int valid = 0;
  for (int round = 0; round < 1'500; ++round) {
    std::string text;
    for (int line = 0; line < 4; ++line) {
      std::string path(1, "abc"[random() % 3]);
      while (random() % 2 == 0) (path += '.') += "abc"[random() % 3];
      const char* const value = std::array{"=1", "={}", "=[]", "=[{}]", "={a=1}"}[random() % 5];
      text += std::array{'[' + path + ']', "[[" + path + "]]", path + value}[random() % 3] + '\n';
    }
    valid += parsed(text).starts_with('{') ? 1 : 0;
  }
  EXPECT_GT(valid, 500);
}

TEST(Toml, AHeaderGoesOnInTheLastTableOfEachList) {
  EXPECT_EQ(parsed("[[a]]\nx=1\n[[a]]\n[b]\n[[a.c]]\ny=2\n[[a.c]]\n[a.c.d]\nz=3"),
            "{a=[{x=1} {c=[{y=2} {d={z=3}}]}] b={}}");
}

TEST(Toml, ATableMayBeDeclaredAfterWhatIsInsideIt) {
  EXPECT_EQ(parsed("[a.b]\nx=1\n[a]\ny=2"), "{a={b={x=1} y=2}}");
  EXPECT_EQ(parsed("[a]\nb.x=1\n[a.b.c]\ny=2"), "{a={b={x=1 c={y=2}}}}");
}

TEST(Toml, NothingIsDefinedTwice) {
  for (const char* first : {"[a]", "a=1", "a={}", "a=[{}]", "a.b=1"}) {
    EXPECT_EQ(parsed(first + std::string("\n[a]\n")), "line 2") << first;
    EXPECT_EQ(parsed(first + std::string("\n[[a]]\n")), "line 2") << first;
  }
  EXPECT_EQ(parsed("[[a]]\n[a]"), "line 2");
  EXPECT_EQ(parsed("a={}\n[a.b]"), "line 2");
  EXPECT_EQ(parsed("[a.b]\n[a]\n[a]"), "line 3");
  EXPECT_EQ(parsed("[a.b]\n[a]\nb=1"), "line 3");
  EXPECT_EQ(parsed("[a.b]\n[a]\nb.c=1"), "line 3");
}

TEST(Toml, OnlyAHeaderBeginsASection) {
  EXPECT_EQ(parsed("a=[\n[1]\n]\nb='''\n[c]'''\n# [d\n[\"e]\"]\nf=2"),
            "{a=[[1]] b='''\n[c]''' e]={f=2}}");
}

TEST(Toml, ALongTableIsParsedInPiecesAndStaysOneTable) {
  std::string text = "[t]\n";
  for (int i = 0; i < 5'000; ++i) text += "a.k" + std::to_string(i) + "=1\n";
  for (const Section& section : split_into_sections(text)) EXPECT_LT(section.text.size(), 4'000U);
  Document document;
  ASSERT_FALSE(parse_toml(text, &document));
  EXPECT_EQ(document.root.find("t")->find("a")->size, 5'000U);
  EXPECT_EQ(parsed(text + "a.k0=2"), "line 5002");
  EXPECT_EQ(parsed(text + "b=?"), "line 5002");
}

TEST(Toml, LettersOfAnyScriptStandInKeysAndText) {
  EXPECT_EQ(parsed("é=1\nсиний={あ=2,ﻻ=3}\n[人]\nx='°'"), "{é=1 синий={あ=2 ﻻ=3} 人={x='°'}}");
  Document document;
  ASSERT_FALSE(parse_toml("a=\"\"\"é \\\n  ж\\u00e8\"\"\"", &document));
  EXPECT_EQ(document.root.find("a")->text(), "é жè");
}

TEST(Toml, WhatItsLibraryAssumesCannotHappenIsAnError) {
  for (const char* text : {"a=90°", "a=é", "a=5\"é\"", "[=]", "[[#", "a=[}", "a=\"\"\"\\é\"\"\""}) {
    EXPECT_EQ(parsed(text), "line 1") << text;
  }
}

}  // namespace
}  // namespace anima::detail
