#include "asset/edit/toml_text.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "asset/edit/library_edits.hpp"

namespace anima::detail {
namespace {

using ::testing::HasSubstr;

TomlValue plain_value(std::string toml, std::string key = {}) {
  return {.toml = std::move(toml), .key = std::move(key)};
}

TomlValue list_value(std::vector<TomlValue> items) {
  return {.kind = TomlValue::Kind::list, .items = std::move(items)};
}

TomlValue named_table(const std::string& name) {
  return {.kind = TomlValue::Kind::table, .items = {plain_value(toml_string(name), "name")}};
}

TomlPath part_path(const std::string& name) { return {"figure", 0, "part", TomlStep::named(name)}; }

template <class Change>
std::string text_after(std::string before, Change change) {
  TomlText text{std::move(before)};
  EXPECT_EQ(change(text).error().message(), "");
  return text.text();
}

TEST(TomlText, PutsANewKeyAmongItsNeighboursInTheFormatsOrder) {
  const auto set_x = [](TomlText& text) {
    return text.set(part_path("a") / "x", plain_value("1"));
  };
  EXPECT_EQ(
      text_after("[[figure]]\r\n[[figure.part]]\r\n\tname = 'a' # it\r\n\tdepth = 2\r\n", set_x),
      "[[figure]]\r\n[[figure.part]]\r\n\tname = 'a' # it\r\n\tx = 1\r\n\tdepth = 2\r\n");
  EXPECT_EQ(text_after("[figure]\npart = [{ name = 'a', y = 2 }]", set_x),
            "[figure]\npart = [{ name = 'a', x = 1, y = 2 }]");
}

TEST(TomlText, FillsAnEmptyInlineTableAndTakesItAwayWithItsLastEntry) {
  const TomlPath red{"figure", 0, "paints", "red"};
  const std::string filled = "[figure]\npaints = { red = 1 }\n";
  EXPECT_EQ(text_after("[figure]\npaints = {}\n",
                       [&](TomlText& text) { return text.set(red, plain_value("1")); }),
            filled);
  EXPECT_EQ(text_after(filled, [&](TomlText& text) { return text.erase({red}); }), "[figure]\n");
}

TEST(TomlText, RewritesOnlyTheElementsOfAListThatDiffer) {
  const auto pair = [](const char* a, const char* b) {
    return list_value({plain_value(a), plain_value(b)});
  };
  const TomlValue keys = list_value({pair("0", "0"), pair("0.5", "3"), pair("1", "0")});
  EXPECT_EQ(text_after("keys = [\n  [0.0,  0], # rest\n  # back\n  [1.00, 0],\n]\n",
                       [&](TomlText& text) { return text.set({"keys"}, keys); }),
            "keys = [\n  [0.0,  0], # rest\n  [0.5, 3],\n  # back\n  [1.00, 0],\n]\n");
}

TEST(TomlText, AddsATableInTheStyleOfItsList) {
  const auto add = [](TomlText& text) {
    return text.insert({"figure", 0, "part"}, named_table("b"));
  };
  EXPECT_EQ(text_after("[figure]\n[figure.part]\nname = 'a'\n\n# Next.\n[[clip]]\n", add),
            "[figure]\n[[figure.part]]\nname = 'a'\n\n[[figure.part]]\nname = \"b\"\n\n# "
            "Next.\n[[clip]]\n");
  EXPECT_EQ(text_after("[figure]\npart = { name = 'a' }\n", add),
            "[figure]\npart = [\n  { name = 'a' },\n  { name = \"b\" },\n]\n");
}

TEST(TomlText, MovesAndErasesATableWithItsComment) {
  const std::string head = "[[figure]]\n\n[[figure.part]]\nname = 'a'\n";
  const std::string b = "\n# Bee.\n[[figure.part]]\nname = 'b'\n";
  const std::string c = "\n# Sea.\n[[figure.part]]\nname = 'c' # deep\n";
  EXPECT_EQ(text_after(head + b + c, [](TomlText& text) { return text.move(part_path("c"), 1); }),
            head + c + b);
  EXPECT_EQ(text_after(head + b + c, [](TomlText& text) { return text.erase({part_path("b")}); }),
            head + c);
}

TEST(TomlText, RefusesAnIndexThatWasMeantForAListOfAnotherLength) {
  TomlText text{"[voice]\npartial = [{ gain = 1 }, { gain = 2 }]\n"};
  EXPECT_EQ(
      text.set({"voice", 0, "partial", TomlStep(0, 1), "gain"}, plain_value("3")).error().message(),
      "there is no voice 1, partial 1, gain any more");
}

class LibraryEdits : public ::testing::Test {
 protected:
  LibraryEdits() {
    library["a"] = TomlText{figure("leg", "walk")};
    library["b"] = TomlText{clip("leg", "walk") + machine("walk", "fast", "go")};
  }

  static std::string figure(const std::string& leg, const std::string& walk) {
    return "[[figure]]\nname = \"bug\"\nclips = [\"" + walk +
           "\"]\nmachine = \"m\"\npart = [\n  { name = \"body\" },\n  { name = \"" + leg +
           "\", repeat = 2 }, # legs\n  { name = \"foot\", parent = \"" + leg + ".1\" },\n]\n";
  }

  static std::string clip(const std::string& leg, const std::string& walk) {
    return "[[clip]]\nname = \"" + walk + "\"\n\n[[clip.track]]\npart = \"" + leg + "\"\n\n";
  }

  static std::string machine(const std::string& walk, const std::string& input,
                             const std::string& state) {
    return "[[machine]]\nname = \"m\"\ninputs = { " + input +
           " = 0, faster = 0 }\n[[machine.layer]]\n" + "states = [{ name = \"leg\" }, { name = \"" +
           state + "\", blend = [[0, \"" + walk + "\"]] }]\n" +
           "transitions = [{ from = \"leg\", to = \"" + state + "\", when = \"" + input +
           ">faster\" }]\n";
  }

  LibraryText library;
};

TEST_F(LibraryEdits, ARenameFollowsItsMentionsAndNoOtherUseOfTheWord) {
  ASSERT_TRUE(rename(library, "a", part_path("leg"), "limb"));
  ASSERT_TRUE(rename(library, "b", {"clip", 0}, "trot"));
  ASSERT_TRUE(rename(library, "b", {"machine", 0, "inputs", "fast"}, "pace"));
  ASSERT_TRUE(rename(library, "b", {"machine", 0, "layer", 0, "states", 1}, "run"));
  EXPECT_EQ(library["a"].text(), figure("limb", "trot"));
  EXPECT_EQ(library["b"].text(), clip("limb", "trot") + machine("trot", "pace", "run"));
}

TEST_F(LibraryEdits, APartTakesItsDescendantsAndTracksWithIt) {
  ASSERT_TRUE(remove(library, "a", part_path("leg")));
  EXPECT_THAT(library["a"].text(), ::testing::EndsWith("part = [\n  { name = \"body\" },\n]\n"));
  EXPECT_EQ(library["b"].text(), "[[clip]]\nname = \"walk\"\n\n" + machine("walk", "fast", "go"));
  EXPECT_THAT(remove(library, "a", part_path("body")).error().message(), HasSubstr("the root"));
}

TEST_F(LibraryEdits, APartIsNotRenamedInAClipThatAnotherFigurePlays) {
  library["c"] = TomlText{"[[figure]]\nname = \"ant\"\nclips = \"walk\"\n"};
  EXPECT_THAT(rename(library, "a", part_path("leg"), "limb").error().message(),
              HasSubstr("clip \"walk\" names it, and figure \"ant\" plays that too"));
  EXPECT_EQ(library["a"].text(), figure("leg", "walk"));
}

TEST_F(LibraryEdits, ACopyOfAPartHasCopiesOfItsDescendants) {
  ASSERT_TRUE(duplicate(library, "a", part_path("leg"), "arm"));
  EXPECT_THAT(library["a"].text(), HasSubstr("  { name = \"arm\", repeat = 2 }, # legs\n"));
  EXPECT_THAT(library["a"].text(), HasSubstr("  { name = \"foot_2\", parent = \"arm.1\" },\n"));
}

TEST_F(LibraryEdits, WhatIsBroughtInGetsNamesThatAreFree) {
  ASSERT_TRUE(adopt(library, "c",
                    "[[figure]]\nname = \"bug\"\nclips = \"walk\"\n\n[[clip]]\nname = \"walk\"\n",
                    "figure", "ant"));
  EXPECT_EQ(library["c"].text(),
            "format = 2\n\n[[figure]]\nname = \"ant\"\nclips = \"ant_walk\"\n\n[[clip]]\nname = "
            "\"ant_walk\"\n");
}

}  // namespace
}  // namespace anima::detail
