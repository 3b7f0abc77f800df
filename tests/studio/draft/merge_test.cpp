#include "studio/draft/merge.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "studio/draft/line_merge.hpp"

namespace anima::studio {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string text_or_conflict(const Merged& merged) {
  return merged.conflicts.empty() ? merged.text : "conflict";
}

std::string merged(const std::string& base, const std::string& ours, const std::string& theirs) {
  return text_or_conflict(merge({base, ours}, theirs).value());
}

/// The text once its only conflict is settled by the option with that label.
std::string settled(const Draft& draft, const std::string& theirs, const std::string& label) {
  const Conflict conflict = merge(draft, theirs)->conflicts.at(0);
  const auto option = std::ranges::find(conflict.options, label) - conflict.options.begin();
  return text_or_conflict(*merge(draft, theirs, {{conflict.id, option}}));
}

std::string partials(const std::vector<std::string>& bodies) {
  std::string text = "[[voice]]\nname = 'v'\n";
  for (const std::string& body : bodies) text += "[[voice.partial]]\n" + body;
  return text;
}

TEST(Merge, KeepsAValueInItsPartialWhenALikeOneIsInsertedAbove) {
  EXPECT_EQ(merged(partials({"decay = 1\nratio = 2\n"}), partials({"decay = 9\nratio = 2\n"}),
                   partials({"decay = 1\nratio = 3\n", "decay = 1\nratio = 2\n"})),
            partials({"decay = 1\nratio = 3\n", "decay = 9\nratio = 2\n"}));
  EXPECT_EQ(merged(partials({""}), partials({"gain = 2\n"}), partials({"ratio = 3\n", ""})),
            partials({"ratio = 3\n", "gain = 2\n"}));
  EXPECT_EQ(merged("p = [{d = 1}]", "p = [{d = 9}]", "p = [{d = 1, r = 3}, {d = 1}]"),
            "p = [{d = 1, r = 3}, {d = 9}]");
  EXPECT_EQ(merged("[p]\nd = 1\n", "[p]\nd = 9\n", "[[p]]\nd = 2\n[[p]]\nd = 1\n"),
            "[[p]]\nd = 2\n[[p]]\nd = 9\n");
}

TEST(Merge, AsksWhichOfTwoEqualPartialsWasMeant) {
  const Draft draft{partials({"decay = 1\n"}), partials({"decay = 9\n"})};
  const std::string twins = partials({"decay = 1\n", "decay = 1\n"});
  EXPECT_THAT(merge(draft, twins)->conflicts.at(0).options,
              ElementsAre("Discard mine", "Set it in partial 1", "Set it in partial 2"));
  EXPECT_EQ(settled(draft, twins, "Set it in partial 2"), partials({"decay = 1\n", "decay = 9\n"}));
  EXPECT_EQ(settled(draft, twins, "Discard mine"), twins);
}

TEST(Merge, FollowsARenamedPartButNotOneThatTookAnothersPlace) {
  const Draft draft{"[[part]]\nname = 'a'\nx = 1\nshape = 'orb'\n",
                    "[[part]]\nname = 'a'\nx = 2\nshape = 'orb'\n"};
  EXPECT_EQ(merged(draft.base, draft.text, "[[part]]\nname = 'b'\nx = 1\nshape = 'orb'\n"),
            "[[part]]\nname = 'b'\nx = 2\nshape = 'orb'\n");
  const std::string other = "[[part]]\nname = 'b'\nx = 1\nshape = 'ring'\n";
  EXPECT_EQ(merged(draft.base, draft.text, other), "conflict");
  EXPECT_EQ(settled(draft, other, "Set it in part \"b\""),
            "[[part]]\nname = 'b'\nx = 2\nshape = 'ring'\n");
  EXPECT_THAT(merge(draft, "")->conflicts.at(0).message,
              HasSubstr("You set part \"a\", x to 2, but the file has no place"));
}

TEST(Merge, JoinsChangesOnOneLineAndTakesTheFilesLayout) {
  EXPECT_EQ(merged("p = { a = 1, b = [1, 2] } # c", "p = { a = 1, b = [1, 5] } # c",
                   "p={b=[3,2],a=4} # new"),
            "p={b=[3,5],a=4} # new");
  EXPECT_EQ(merged("[t]\na = 1.0\n", "[t]\na = 2\nx = 3\n", "[t]\r\n  A = 1\r\n  y = 4\r\n"),
            "[t]\r\n  A = 2\r\n  y = 4\r\n  x = 3\r\n");
}

TEST(Merge, ShowsAKeyThatBothChangedAddedOrThatTheFileRemoved) {
  for (const char* base : {"[t]\n", "[t]\nx = 0\n"}) {
    const Draft draft{base, "[t]\nx = 1\n"};
    EXPECT_EQ(settled(draft, "[t]\nx = 2 # c\n", "Keep mine"), "[t]\nx = 1 # c\n");
    EXPECT_EQ(settled(draft, "[t]\nx = 2 # c\n", "Keep the file’s"), "[t]\nx = 2 # c\n");
    EXPECT_EQ(merged(base, draft.text, "[t]\nx = 1.0\n"), "[t]\nx = 1.0\n");
  }
  EXPECT_EQ(settled({"[t]\nx = 0\n", "[t]\nx = 1\n"}, "[t]\n", "Keep mine"), "[t]\nx = 1\n");
  EXPECT_EQ(merged("f = [1, 2]", "f = [1, 3]", "f = [0, 1, 2]"), "conflict");
}

TEST(Merge, WaitsForAFileWithASyntaxError) { EXPECT_FALSE(merge({"x = 0", "x = 1"}, "x = 0\n[t")); }

TEST(Merge, CarriesEditsThatAreNotValuesToo) {
  EXPECT_EQ(
      merged("[a]\nx = 0\ny = 0\n[b]\nz = 0\n", "# Mine.\n[a]\nx = 1\ny = 0\n[b]\nz = 0\n[c]\n",
             "[a]\r\nx = 0\r\ny = 2\r\n[b]\r\nz = 0\r\n"),
      "# Mine.\r\n[a]\r\nx = 1\r\ny = 2\r\n[b]\r\nz = 0\r\n[c]\r\n");
  EXPECT_EQ(merged("a = 0\nb = 0\nc = 0\n", "a = \nb = 0\nc = 0\n", "a = 0\nb = 0\nc = 1\n"),
            "a = \nb = 0\nc = 1\n");
}

TEST(Merge, TakesOneValueOutOfADraft) {
  const Draft draft{"[t]\nx = 0.50\n", "[t]\nx = 1\ny = 2\nz = 3\n"};
  EXPECT_EQ(without_change(draft, 0).text, "[t]\nx = 0.50\ny = 2\nz = 3\n");
  EXPECT_EQ(without_change(draft, 1).text, "[t]\nx = 1\nz = 3\n");
}

// The test knows which partial is which, and the merge sees only the texts.
TEST(Merge, FindsAnUntouchedPartialWhereverOthersAreAddedRemovedOrMoved) {
  std::mt19937 random{11};
  for (int round = 0; round < 300; ++round) {
    int ratio = 0;
    const auto another = [&] { return "decay = 1\nratio = " + std::to_string(++ratio) + '\n'; };
    std::vector<std::string> list(1 + random() % 4);
    std::ranges::generate(list, another);
    const std::string meant = list[random() % list.size()];
    const auto edited = [&](std::vector<std::string> bodies) {
      *std::ranges::find(bodies, meant) = "decay = 9" + meant.substr(9);
      return partials(bodies);
    };
    const Draft draft{partials(list), edited(list)};
    std::erase_if(list,
                  [&](const std::string& body) { return body != meant && random() % 3 == 0; });
    for (auto added = random() % 3; added > 0; --added) list.push_back(another());
    std::ranges::shuffle(list, random);
    ASSERT_EQ(merged(draft.base, draft.text, partials(list)), edited(list)) << draft.text;
  }
}

/// Each letter is a line.
std::string by_lines(std::string_view base, std::string_view ours, std::string_view theirs) {
  const auto lines = [](std::string_view letters) {
    std::string text;
    for (const char letter : letters) text += {letter, '\n'};
    return text;
  };
  std::string text = text_or_conflict(merge_lines(lines(base), lines(ours), lines(theirs), {}));
  std::erase(text, '\n');
  return text;
}

TEST(LineMerge, JoinsChangesThatAreApartOrTheSame) {
  EXPECT_EQ(by_lines("abcde", "Xbcde", "abdeY"), "XbdeY");
  EXPECT_EQ(by_lines("abc", "aXc", "aXc"), "aXc");
  EXPECT_EQ(by_lines("abcde", "cdeab", "abcXe"), "cXeab");
}

TEST(LineMerge, ShowsAChangeAgainstADeletionOrAmongRepeatedLines) {
  EXPECT_EQ(by_lines("abc", "aXc", "ac"), "conflict");
  EXPECT_EQ(by_lines("abc", "abcX", "abcY"), "conflict");
  EXPECT_EQ(by_lines("ahdrz", "ahXrz", "ahdrhdrz"), "conflict");
}

TEST(LineMerge, GivesOneSideWholeWhenTheOtherChangedNothing) {
  std::mt19937 random{5};
  const auto letters = [&] {
    std::string text(random() % 9, ' ');
    std::ranges::generate(text, [&] { return static_cast<char>('a' + random() % 6); });
    return text;
  };
  for (int round = 0; round < 2'000; ++round) {
    const std::string base = letters();
    const std::string side = letters();
    const std::string other = letters();
    ASSERT_EQ(by_lines(base, side, base), side) << base;
    ASSERT_EQ(by_lines(base, base, side), side) << base;
    ASSERT_EQ(by_lines(base, side, other), by_lines(base, other, side)) << base;
  }
}

}  // namespace
}  // namespace anima::studio
