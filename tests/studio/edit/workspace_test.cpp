#include "studio/edit/workspace.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <thread>

#include "support/files.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const std::string dot = "[[figure]]\nname = \"dot\"\n\n[[figure.part]]\nname = \"body\"\n";

Edit body(const std::string& key, std::variant<double, Color> value) {
  return {"dot", "figure/dot/part/body/" + key, value};
}

class Saving : public ::testing::Test {
 protected:
  Workspace& open(const std::string& text) {
    file = folder.write("assets/dot.toml", text);
    return restart();
  }

  Workspace& restart() { return workspace.emplace(folder.path() / "assets", drafts()); }
  [[nodiscard]] fs::path drafts() const { return folder.path() / "drafts"; }
  [[nodiscard]] const UnsavedFile& unsaved() const { return workspace->unsaved().begin()->second; }

  /// What a file that held `text` holds once those edits are saved.
  std::string saved(const std::string& text, const std::vector<Edit>& edits) {
    open(text);
    for (const Edit& edit : edits) EXPECT_EQ(workspace->edit(edit).error().message(), "");
    EXPECT_EQ(on_disk(), text);
    EXPECT_EQ(workspace->save().error().message(), "");
    return on_disk();
  }

  [[nodiscard]] std::string on_disk() const { return testing::read_file(file); }
  [[nodiscard]] float shown_x() const {
    return listed_figure(*workspace->latest(), "dot")->parts[0].x;
  }

  testing::ScratchFolder folder;
  fs::path file;
  std::optional<Workspace> workspace;
};

TEST_F(Saving, AddsAVoicesKeyAboveItsPartials) {
  const std::string head =
      "[figure]\nname = 'dot'\nvoice = 'v'\npart = [{name = 'body'}]\n"
      "[[voice]]\nname = 'v'\nduration = 0.2\n";
  EXPECT_EQ(saved(head + "[[voice.partial]]\n",
                  {{"dot", "voice/v/partial/1 of 1/decay", 9.0}, {"dot", "voice/v/glide", 1.5}}),
            head + "glide = 1.5\n[[voice.partial]]\ndecay = 9\n");
}

// The studio's code names neither sway nor its keys: it finds them in the format's tables.
TEST_F(Saving, OffersTheKeysOfATableInsideAPart) {
  const std::string text = dot + "[[figure.part]]\nname = 'tail'\nsway = {";
  EXPECT_EQ(saved(text + "}\n", {{"dot", "figure/dot/part/tail/sway/damping", 0.5}}),
            text + " damping = 0.5 }\n");
}

TEST_F(Saving, KeepsAByteOrderMarkAndUtf16) {
  const auto utf16 = [](const std::string& ascii) {
    std::string bytes = "\xff\xfe";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
  };
  EXPECT_EQ(saved(utf16(dot + "x = 1\n"), {body("x", 2.0)}), utf16(dot + "x = 2\n"));
  EXPECT_EQ(saved(utf16(dot + "x = 1\n").substr(2), {body("x", 2.0)}),
            utf16(dot + "x = 2\n").substr(2));
  const std::string marked = "\xef\xbb\xbf" + dot;
  EXPECT_EQ(saved(marked + "x = 1\n", {body("x", 2.0)}), marked + "x = 2\n");
}

TEST_F(Saving, KeepsAColoursAlpha) {
  const std::string orb = dot + "shape = 'orb'\n";
  EXPECT_EQ(saved(orb + "fill = ['#11223340', 'red']\n", {body("fill 1", Color::hex(0xabcdef))}),
            orb + "fill = [\"#abcdef40\", 'red']\n");
}

TEST_F(Saving, LeavesNoTraceOfAValueThatIsSetBack) {
  open(dot + "x = 0.50\n");
  for (const Edit& edit : {body("x", 1.0), body("y", 1.0), body("x", 0.5), body("y", 0.0)}) {
    ASSERT_TRUE(workspace->edit(edit));
  }
  EXPECT_TRUE(workspace->unsaved().empty());
  EXPECT_TRUE(fs::is_empty(drafts()));
  EXPECT_EQ(shown_x(), 0.5f);
}

TEST_F(Saving, GivesEachKeyItsLastValueInWhateverOrderTheyAreSet) {
  const std::vector<std::string> keys{"x", "y", "rotation", "squash", "depth"};
  std::mt19937 random{7};
  for (int round = 0; round < 20; ++round) {
    std::vector<double> last{0.5, 0, 30, 0, 0};
    std::vector<Edit> edits;
    for (int i = 0; i < 12; ++i) {
      const std::size_t key = random() % keys.size();
      last[key] = static_cast<double>(random() % 9) / 8;
      edits.push_back(body(keys[key], last[key]));
    }
    EXPECT_THAT(saved(dot + "rotation = 30 # lean\nx = 0.5", edits), HasSubstr(" # lean\nx = "));
    const auto loaded = detail::Loader{{file}}.load();
    const detail::PartDef& part = loaded->listed.figures.at(0)->parts[0];
    EXPECT_THAT(last,
                ::testing::ElementsAre(part.x, part.y, part.rotation, part.squash, part.depth));
  }
}

TEST_F(Saving, RefusesAValueThatDoesNotLoadAndKeepsTheOthers) {
  open(dot + "shape = 'orb'\ny = '1 + 1'\n");
  ASSERT_TRUE(workspace->edit(body("x", 1.0)));
  EXPECT_THAT(workspace->edit(body("radius", -1.0)).error().message(), HasSubstr("radius"));
  EXPECT_THAT(workspace->edit(body("x", Color{})).error().message(), HasSubstr("takes a number"));
  EXPECT_THAT(workspace->edit(body("y", 1.0)).error().message(), HasSubstr("can be changed"));
  EXPECT_EQ(shown_x(), 1);
  ASSERT_TRUE(workspace->save());
  EXPECT_EQ(on_disk(), dot + "shape = 'orb'\ny = '1 + 1'\nx = 1\n");
}

TEST_F(Saving, RefusesAConflictAndShowsTheFilesValueUntilItIsSettled) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  folder.write("assets/dot.toml", dot + "x = 2\n");
  EXPECT_THAT(workspace->save().error().message(), HasSubstr("dot.toml has a conflict"));
  EXPECT_THAT(workspace->edit(body("y", 1.0)).error().message(), HasSubstr("has a conflict"));
  EXPECT_EQ(on_disk(), dot + "x = 2\n");
  EXPECT_EQ(shown_x(), 2);

  const std::string conflict = unsaved().merged.conflicts.at(0).id;
  const std::string outdated = unsaved().stamp;
  folder.write("assets/dot.toml", dot + "x = 3\n");
  EXPECT_FALSE(workspace->settle(file.string(), outdated, conflict, 1));
  ASSERT_TRUE(workspace->settle(file.string(), std::string(unsaved().stamp), conflict, 1));
  ASSERT_TRUE(workspace->save());
  EXPECT_EQ(on_disk(), dot + "x = 1\n");
}

TEST_F(Saving, FollowsAPartThroughOneSmallChangeAfterAnother) {
  const auto text = [](const std::string& name, int y, int lag) {
    return "[figure]\nname = 'dot'\n[[figure.part]]\nname = '" + name +
           "'\ny = " + std::to_string(y) + "\nlag = " + std::to_string(lag) + '\n';
  };
  ASSERT_TRUE(open(text("body", 1, 1)).edit(body("x", 1.0)));
  for (const std::string& later : {text("torso", 1, 1), text("torso", 20, 20)}) {
    folder.write("assets/dot.toml", later);
    workspace->refresh();
  }
  ASSERT_TRUE(workspace->save());
  EXPECT_EQ(on_disk(), text("torso", 20, 20) + "x = 1\n");
}

TEST_F(Saving, FollowsAFigureThatIsPastedIntoAnotherFile) {
  const std::string other = "[[figure]]\nname = 'other'\npart = [{name = 'body'}]\n";
  ASSERT_TRUE(open(other + dot).edit(body("x", 1.0)));
  folder.write("assets/dot.toml", other);
  const fs::path pasted = folder.write("assets/new/one.toml", "# Alone.\n" + dot);
  ASSERT_TRUE(workspace->save());
  EXPECT_EQ(on_disk(), other);
  EXPECT_EQ(testing::read_file(pasted), "# Alone.\n" + dot + "x = 1\n");
}

TEST_F(Saving, FollowsALibraryThatIsMovedButNotAnotherWithTheSameText) {
  open(dot);
  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours{1});
  ASSERT_TRUE(workspace->edit(body("x", 1.0)));
  fs::rename(folder.path() / "assets", folder.path() / "moved");
  folder.write("twin/dot.toml", dot);
  EXPECT_TRUE(Workspace(folder.path() / "twin", drafts()).unsaved().empty());
  ASSERT_TRUE(Workspace(folder.path() / "moved", drafts()).save());
  EXPECT_EQ(testing::read_file(folder.path() / "moved/dot.toml"), dot + "x = 1\n");
  EXPECT_TRUE(fs::is_empty(drafts()));
}

TEST_F(Saving, FindsTheDraftHoweverThePathIsSpelled) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  fs::create_directory_symlink("assets", folder.path() / "link");
  for (const char* path :
       {"assets/", "assets/.", "link", "assets/../assets", "link/dot.toml", "."}) {
    const Workspace other{folder.path() / path, drafts()};
    ASSERT_TRUE(other.latest()->ok) << path;
    EXPECT_EQ(listed_figure(*other.latest(), "dot")->parts[0].x, 1) << path;
  }
}

TEST_F(Saving, KeepsAValueThatStopsLoadingAndLetsItAloneBeDiscarded) {
  open(dot + "shape = 'orb'\n");
  ASSERT_TRUE(workspace->edit(body("radius", 2.0)));
  ASSERT_TRUE(workspace->edit(body("x", 1.0)));
  folder.write("assets/dot.toml", dot + "shape = 'petal'\n");
  EXPECT_THAT(workspace->save().error().message(), HasSubstr("has an error"));
  ASSERT_EQ(unsaved().values.at(0).label, "figure \"dot\", part \"body\", radius");
  ASSERT_TRUE(workspace->discard(file.string(), std::string(unsaved().stamp), 0));
  ASSERT_TRUE(workspace->save());
  EXPECT_EQ(on_disk(), dot + "shape = 'petal'\nx = 1\n");
}

TEST_F(Saving, ReportsADamagedDraftAndNeverWritesOverIt) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  const fs::path kept = fs::directory_iterator(drafts())->path();
  const std::string whole = testing::read_file(kept);
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    folder.write("drafts/" + kept.filename().string(), whole.substr(0, size));
    EXPECT_THAT(restart().draft_trouble(), HasSubstr("damaged")) << size;
  }
  const std::string damaged = testing::read_file(kept);
  ASSERT_TRUE(workspace->edit(body("x", 2.0)));
  EXPECT_EQ(testing::read_file(kept.string() + ".unreadable"), damaged);
  EXPECT_EQ(workspace->draft_trouble(), "");
}

TEST_F(Saving, HoldsADraftThatTheDiskRefusesAndWritesItWhenItCan) {
  folder.write("drafts", "a file is in the way");
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  EXPECT_THAT(workspace->draft_trouble(), HasSubstr("only in memory"));
  fs::remove(drafts());
  EXPECT_TRUE(workspace->refresh());
  EXPECT_EQ(workspace->draft_trouble(), "");
  restart();
  EXPECT_EQ(shown_x(), 1);
}

TEST_F(Saving, LosesNoValueOfTwoStudiosThatEditAtOnce) {
  open(dot);
  const auto count_up = [&](const std::string& key) {
    Workspace own{folder.path() / "assets", drafts()};
    for (int i = 1; i <= 20; ++i) {
      EXPECT_TRUE(own.edit(body(key, double(i))));
      own.refresh();
      const detail::PartDef& part = listed_figure(*own.latest(), "dot")->parts[0];
      EXPECT_EQ(key == "x" ? part.x : part.y, i);
    }
  };
  std::thread other{count_up, "x"};
  count_up("y");
  other.join();
  ASSERT_TRUE(workspace->save());
  EXPECT_THAT(on_disk(), ::testing::AnyOf(dot + "x = 20\ny = 20\n", dot + "y = 20\nx = 20\n"));
}

TEST_F(Saving, DoesNotBringADeletedFileBack) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  fs::remove(file);
  EXPECT_FALSE(workspace->save());
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(Saving, RefusesALinkThatLeadsOutOfThePath) {
  const fs::path outside = folder.write("assets-other/dot.toml", dot);
  fs::create_directory(folder.path() / "assets");
  fs::create_symlink(outside, folder.path() / "assets/dot.toml");
  Workspace linked{folder.path() / "assets", drafts()};
  ASSERT_TRUE(linked.edit(body("x", 1.0)));
  EXPECT_THAT(linked.save().error().message(), HasSubstr("is not a TOML file inside"));
  EXPECT_EQ(testing::read_file(outside), dot);
}

TEST_F(Saving, RefusesAReadOnlyFile) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_THAT(workspace->save().error().message(), HasSubstr("read-only"));
}

TEST(BuiltInLibrary, CanBeTriedButNotSaved) {
  const testing::ScratchFolder drafts;
  Workspace workspace{std::nullopt, drafts.path()};
  const float pitch = listed_figure(*workspace.latest(), "moth")->pitch;
  ASSERT_TRUE(workspace.edit({"moth", "figure/moth/pitch", 123.0}));
  EXPECT_EQ(listed_figure(*workspace.latest(), "moth")->pitch, 123);
  EXPECT_THAT(workspace.save().error().message(), HasSubstr("built-in"));
  workspace.discard_all();
  EXPECT_EQ(listed_figure(*workspace.latest(), "moth")->pitch, pitch);
}

}  // namespace
}  // namespace anima::studio
