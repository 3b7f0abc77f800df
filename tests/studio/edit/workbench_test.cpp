#include "studio/edit/workbench.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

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
  Workbench& open(const std::string& text) {
    file = folder.write("assets/dot.toml", text);
    return workbench.emplace(folder.path() / "assets");
  }

  /// What a file that held `text` holds once those edits are saved.
  std::string saved(const std::string& text, const std::vector<Edit>& edits) {
    open(text);
    for (const Edit& edit : edits) EXPECT_EQ(workbench->edit(edit).error().message(), "");
    EXPECT_EQ(on_disk(), text);
    EXPECT_EQ(workbench->save().error().message(), "");
    return on_disk();
  }

  [[nodiscard]] std::string on_disk() const { return testing::read_file(file); }
  [[nodiscard]] float shown_x() const {
    return listed_figure(*workbench->latest(), "dot")->parts[0].x;
  }

  testing::ScratchFolder folder;
  fs::path file;
  std::optional<Workbench> workbench;
};

TEST_F(Saving, ChangesAValueAndNothingAroundIt) {
  EXPECT_EQ(
      saved("# é\n" + dot + "X   =  0.50  # half\ny='2'\n", {body("x", -1.25), body("y", 3.0)}),
      "# é\n" + dot + "X   =  -1.25  # half\ny=3\n");
}

TEST_F(Saving, AddsAKeyThatWasLeftOutWithTheFilesOwnLineEndingAndIndent) {
  const std::string text = "[figure]\r\nname = 'dot'\r\n[[figure.part]]\r\n\tname = 'body' # c";
  EXPECT_EQ(saved(text, {body("x", 1.0), body("y", 2.0)}), text + "\r\n\tx = 1\r\n\ty = 2");
  EXPECT_EQ(saved(dot + "\n# next\n[[figure.part]]\nname = 'b'\n", {body("lag", 0.1)}),
            dot + "lag = 0.1\n\n# next\n[[figure.part]]\nname = 'b'\n");
}

TEST_F(Saving, AddsAKeyToAnInlineTable) {
  EXPECT_EQ(
      saved("[figure]\nname = 'dot'\npart = [{ name = 'body', y = 1, # c\n}]\n",
            {body("x", 2.0), body("y", 0.125), body("scale", 3.0)}),
      "[figure]\nname = 'dot'\npart = [{ name = 'body', y = 0.125, x = 2, scale = 3, # c\n}]\n");
}

TEST_F(Saving, AddsAVoicesKeyAboveItsPartials) {
  const std::string head =
      "[figure]\nname = 'dot'\nvoice = 'v'\npart = [{name = 'body'}]\n"
      "[[voice]]\nname = 'v'\nduration = 0.2\n";
  EXPECT_EQ(saved(head + "[[voice.partial]]\n",
                  {{"dot", "voice/v/partial/1/decay", 9.0}, {"dot", "voice/v/glide", 1.5}}),
            head + "glide = 1.5\n[[voice.partial]]\ndecay = 9\n");
}

TEST_F(Saving, KeepsAByteOrderMarkAndUtf16) {
  const auto utf16 = [](const std::string& ascii) {
    std::string bytes = "\xff\xfe";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
  };
  EXPECT_EQ(saved(utf16(dot + "x = 1\n"), {body("x", 2.0)}), utf16(dot + "x = 2\n"));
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
    ASSERT_TRUE(workbench->edit(edit));
  }
  EXPECT_TRUE(workbench->unsaved().empty());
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
  ASSERT_TRUE(workbench->edit(body("x", 1.0)));
  EXPECT_THAT(workbench->edit(body("radius", -1.0)).error().message(), HasSubstr("radius"));
  EXPECT_THAT(workbench->edit(body("x", Color{})).error().message(), HasSubstr("takes a number"));
  EXPECT_THAT(workbench->edit(body("y", 1.0)).error().message(), HasSubstr("can be changed"));
  EXPECT_EQ(shown_x(), 1);
  ASSERT_TRUE(workbench->save());
  EXPECT_EQ(on_disk(), dot + "shape = 'orb'\ny = '1 + 1'\nx = 1\n");
}

TEST_F(Saving, RefusesAFileThatChangedOnDiskAndShowsWhatItNowHolds) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  folder.write("assets/dot.toml", dot + "x = 2\n");
  EXPECT_THAT(workbench->save().error().message(), HasSubstr("dot.toml changed on disk"));
  EXPECT_EQ(on_disk(), dot + "x = 2\n");
  EXPECT_EQ(shown_x(), 2);
  ASSERT_EQ(workbench->unsaved().size(), 1U);
  EXPECT_TRUE(workbench->unsaved()[0].stale);
}

TEST_F(Saving, DoesNotBringADeletedFileBack) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  fs::remove(file);
  EXPECT_FALSE(workbench->save());
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(Saving, RefusesALinkThatLeadsOutOfThePath) {
  const fs::path outside = folder.write("assets-other/dot.toml", dot);
  fs::create_directory(folder.path() / "assets");
  fs::create_symlink(outside, folder.path() / "assets/dot.toml");
  Workbench linked{folder.path() / "assets"};
  ASSERT_TRUE(linked.edit(body("x", 1.0)));
  EXPECT_THAT(linked.save().error().message(), HasSubstr("is not a TOML file inside"));
  EXPECT_EQ(testing::read_file(outside), dot);
}

TEST_F(Saving, RefusesAReadOnlyFile) {
  ASSERT_TRUE(open(dot).edit(body("x", 1.0)));
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_THAT(workbench->save().error().message(), HasSubstr("read-only"));
}

TEST(BuiltInLibrary, CanBeTriedButNotSaved) {
  Workbench workbench{std::nullopt};
  const float pitch = listed_figure(*workbench.latest(), "moth")->pitch;
  ASSERT_TRUE(workbench.edit({"moth", "figure/moth/pitch", 123.0}));
  EXPECT_EQ(listed_figure(*workbench.latest(), "moth")->pitch, 123);
  EXPECT_THAT(workbench.save().error().message(), HasSubstr("built-in"));
  workbench.discard();
  EXPECT_EQ(listed_figure(*workbench.latest(), "moth")->pitch, pitch);
}

}  // namespace
}  // namespace anima::studio
