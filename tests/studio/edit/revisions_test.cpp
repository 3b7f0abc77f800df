#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "asset/edit/parsed_toml.hpp"
#include "studio/edit/operations.hpp"
#include "studio/edit/workspace.hpp"
#include "support/files.hpp"

namespace anima::studio {
namespace {

using detail::Node;
using ::testing::HasSubstr;

// Two authors: one with headers and comments, one with braces, dotted keys and CRLF.
constexpr const char* tidy_author = R"(# A lamp.
format = 2

[[figure]]
name = "lamp"
clips = ["nod"]   # its idle
machine = "lamp"
paints = { brass = "#b08d3c", glass = ["white", "gold"] }

# It stands on this.
[[figure.part]]
name = "foot"
shape = "orb"
fill = "brass"

[[figure.part]]
name = "arm"
repeat = 2
shape = "petal"
rotation = "i * 20"  # fanned

[[figure.part]]
name = "shade"
parent = "arm.1"
shape = "drop"
fill = "glass"
sway = {}

[[clip]]
name = "nod"
duration = 2
cue = [{ time = 1, name = "tick" }]

[[clip.track]]
part = "shade"
channel = "rotation"
keys = [
  [0, 0],  # rest
  [1, 9, "out_back"],
  [2, 0]
]

[[machine]]
name = "lamp"
inputs = { on = false, knock = "trigger" }

[[machine.layer]]
name = "main"
states = [{ name = "dark" }, { name = "lit", clip = "nod" }]
transitions = [
  # Either wakes it.
  { from = "dark", to = "lit", when = "on || knock" },
  { from = ["lit"], to = "dark", after = "end" },
]
)";

constexpr const char* terse_author =
    "voice = {name='hum',duration=0.1,noise.gain=0.2,partial=[{},{ratio=2}]}\r\n"
    "[figure]\r\n\tname='bee'\r\n\tvoice='hum'\r\n\tclips='buzz'\r\n\tpaints.fur='tan'\r\n"
    "\tpart=[{name='body',shape='orb',fill='fur'},\r\n\t\t{name='wing',sway.limit=9,x=1},]\r\n"
    "[clip]\r\nname='buzz'\r\nduration=1\r\n[clip.track]\r\npart='wing'\r\nchannel='y'\r\nkeys=[[0,"
    "0],[1,1]]";

class Revisions : public ::testing::Test {
 protected:
  Revisions() {
    for (const auto& [name, text] : first) (void)folder.write("assets/" + name, text);
  }

  [[nodiscard]] std::string path_of(const std::string& name) const {
    return (folder.path() / "assets" / name).string();
  }

  Workspace& workspace() {
    if (!opened) opened.emplace(folder.path() / "assets", folder.path() / "drafts");
    return *opened;
  }

  Result<void> change(const Json& operation, std::string gesture = {}) {
    return workspace().revise(
        {"Change", std::move(gesture)}, [&](auto& library, const auto& loaded) {
          return apply_operations(Json::array({operation}), library, loaded, workspace().root());
        });
  }

  Result<void> set_duration(double seconds, std::string gesture = {}) {
    return change({{"op", "set"},
                   {"file", path_of("lamp.toml")},
                   {"path", {"clip", 0, "duration"}},
                   {"value", seconds}},
                  std::move(gesture));
  }

  /// By file name, with the drafts laid over them.
  std::map<std::string, std::string> shown() {
    std::map<std::string, std::string> texts;
    for (const detail::SourceFile* file : workspace().latest()->sources.files()) {
      texts[std::filesystem::path(file->name()).filename().string()] = file->text();
    }
    return texts;
  }

  [[nodiscard]] std::map<std::string, std::string> on_disk() const {
    std::map<std::string, std::string> texts;
    for (const auto& file : std::filesystem::directory_iterator{folder.path() / "assets"}) {
      texts[file.path().filename().string()] = testing::read_file(file.path());
    }
    return texts;
  }

  std::map<std::string, std::string> first{{"lamp.toml", tidy_author}, {"bee.toml", terse_author}};
  testing::ScratchFolder folder;
  std::optional<Workspace> opened;
};

/// The path of every value under `node`, as the page would send it.
void list_paths(const Node& node, const Json& path, std::vector<Json>& paths) {
  int index = 0;
  for (const Node& item : node.items()) {
    Json below = path;
    below.push_back(node.kind == Node::Kind::list ? Json(index++) : Json(item.key()));
    // A lone table is a list of one.
    const bool lone = path.empty() && item.kind == Node::Kind::table;
    if (lone) below.push_back(0);
    paths.push_back(below);
    list_paths(item, below, paths);
  }
}

/// Any operation on any place, whether or not it makes sense there.
Json random_operation(std::mt19937& random, const std::string& file, const std::string& text) {
  const auto any = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  const std::string name =
      any(std::array{"n", "é 🌙", "a\"b\\", "x.y # z"}) + std::to_string(random() % 50);
  const detail::ParsedToml parsed{text};
  std::vector<Json> paths{Json::array({"format"})};
  list_paths(*parsed.root().node, Json::array(), paths);
  Json path = any(paths);
  const std::string op =
      any(std::array{"set", "set", "add", "add", "unset", "insert", "move", "rename", "rename",
                     "delete", "duplicate", "duplicate", "create", "copy"});
  Json value = any(Json::array(
      {0.25, 0.5, 1, "red", true, Json::array({1, 0.5}), Json::object({{"name", name}})}));
  if (op == "add")
    path.push_back(any(std::array{"x", "scale", "fade", "gain", "stagger", "pitch"}));
  if (op == "create")
    return {{"op", op}, {"kind", "clip"}, {"name", name}, {"value", {{"duration", 1}}}};
  if (op == "copy")
    return {{"op", op},       {"kind", "clip"},  {"name", name},
            {"from", "wake"}, {"builtin", true}, {"file", file}};
  return {{"op", op == "add" ? "set" : op},
          {"file", file},
          {"path", path},
          {"value", value},
          {"name", name},
          {"index", random() % 3}};
}

TEST_F(Revisions, RandomEditsLoadOrSayWhyAndUndoToTheFirstBytes) {
  int made = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random{seed};
    std::vector<std::map<std::string, std::string>> steps{first};
    for (int i = 0; i < 80; ++i) {
      const std::string name = random() % 2 == 0 ? "lamp.toml" : "bee.toml";
      const Json operation = random_operation(random, path_of(name), steps.back().at(name));
      SCOPED_TRACE(operation.dump() + " on\n" + steps.back().at(name));
      const Result<void> done = change(operation);
      ASSERT_TRUE(workspace().latest()->ok);
      if (!done) {
        ASSERT_EQ(shown(), steps.back());
        // The reason is about the asset, and never about text that the edit itself garbled.
        ASSERT_THAT(done.error().message(), ::testing::Not(HasSubstr("malformed")));
        ASSERT_GT(done.error().message().size(), 10U);
      } else if (shown() != steps.back()) {
        steps.push_back(shown());
        ++made;
      }
      if (random() % 40 == 0) {
        ASSERT_EQ(workspace().save().error().message(), "");
      }
    }
    const auto present = [&] {
      auto texts = shown();
      // A file whose making was saved and then undone is empty until the next save.
      std::erase_if(texts, [](const auto& file) { return file.second.empty(); });
      return texts;
    };
    for (steps.pop_back(); !steps.empty(); steps.pop_back()) {
      ASSERT_EQ(workspace().undo().error().message(), "");
      ASSERT_EQ(present(), steps.back());
    }
    ASSERT_EQ(workspace().save().error().message(), "");
    ASSERT_EQ(on_disk(), first);
  }
  EXPECT_GT(made, 200);
}

TEST_F(Revisions, ADragIsOneStepAndADiscardCanBeUndone) {
  for (const double seconds : {3.0, 4.0, 5.0}) ASSERT_TRUE(set_duration(seconds, "drag"));
  workspace().discard_all();
  EXPECT_EQ(shown(), first);
  ASSERT_TRUE(workspace().undo());
  EXPECT_THAT(shown()["lamp.toml"], HasSubstr("duration = 5\n"));
  ASSERT_TRUE(workspace().undo());
  EXPECT_EQ(shown(), first);
  EXPECT_EQ(workspace().undo().error().message(), "there is nothing to undo");
  ASSERT_TRUE(workspace().redo());
  EXPECT_THAT(shown()["lamp.toml"], HasSubstr("duration = 5\n"));
}

TEST_F(Revisions, AnUndoKeepsWhatAnotherProgramHasChangedSince) {
  ASSERT_TRUE(set_duration(3));
  ASSERT_TRUE(workspace().save());
  (void)folder.write("assets/lamp.toml", on_disk()["lamp.toml"] + "# Theirs.\n");
  ASSERT_TRUE(workspace().undo());
  EXPECT_EQ(shown()["lamp.toml"], first["lamp.toml"] + "# Theirs.\n");
}

TEST_F(Revisions, TextThatDoesNotLoadIsKeptThroughARestartAndIsNotSaved) {
  const std::string typed = first["lamp.toml"] + "[[cl";
  ASSERT_TRUE(workspace().retype({"Typing"}, path_of("lamp.toml"), {first["lamp.toml"], typed}));
  opened.reset();
  EXPECT_EQ(shown()["lamp.toml"], typed);
  EXPECT_THAT(workspace().save().error().message(), HasSubstr("has an error"));
  EXPECT_EQ(on_disk(), first);
}

TEST_F(Revisions, ANewAssetsFileStaysInsideTheFolderWhateverItsName) {
  ASSERT_TRUE(change(
      {{"op", "create"}, {"kind", "clip"}, {"name", "../up"}, {"value", {{"duration", 1}}}}));
  EXPECT_FALSE(workspace().retype({"Typing"}, path_of("../up.toml"), {"", "format = 2"}));
  ASSERT_TRUE(workspace().save());
  EXPECT_EQ(on_disk()["___up.toml"], "format = 2\n\n[[clip]]\nname = \"../up\"\nduration = 1\n");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "up.toml"));
}

}  // namespace
}  // namespace anima::studio
