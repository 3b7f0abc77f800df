#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <string>

#include "asset/import/import.hpp"
#include "asset/loading.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

/// In the figure's units the arm runs from x = 0 to 0.8, and turns on its left end.
std::string drawing(const std::string& more = {}) {
  return "<svg viewBox='0 0 100 100'><circle id='body' cx='30' cy='70' r='10'/>"
         "<g transform='translate(50 40) scale(2)'><rect inkscape:label='arm' width='20' height='5'"
         " inkscape:transform-center-x='-20' inkscape:transform-center-y='5'/></g>" +
         more + "</svg>";
}

std::string rig(const std::string& parts, const std::string& more = {}) {
  return "[[figure]]\nname = 'f'\nart = 'f.svg'\nclips = 'raise'\npart = [" + parts + "]\n" + more +
         "\n[[clip]]\nname = 'raise'\nduration = 2\nloop = true\n"
         "track = { part = 'arm', channel = 'rotation', keys = [[0, 0], [1, 90], [2, 0]] }\n";
}

class Art : public ::testing::Test {
 protected:
  Result<LiveLibrary> open(const std::string& toml, const std::string& svg = drawing()) {
    folder.write("f.svg", svg);
    return LiveLibrary::open(folder.write("f.toml", toml));
  }

  std::string said(const std::string& toml, const std::string& svg = drawing()) {
    const Result<LiveLibrary> live = open(toml, svg);
    return live ? live->message() : live.error().message();
  }

  ScratchFolder folder;  // NOLINT(readability-identifier-naming)
};

void expect_near(Vec2 point, Vec2 expected) {
  EXPECT_NEAR(point.x, expected.x, 1e-3);
  EXPECT_NEAR(point.y, expected.y, 1e-3);
}

TEST_F(Art, TurnsAPartOnInkscapesRotationCentre) {
  const LiveLibrary live = *open(rig(""));
  Player player{live.library().figure("f")};
  EXPECT_TRUE(player.contains("arm", {0.7f, -0.1f}));
  player.seek(1s);
  expect_near(player.matrix("arm") * Vec2{0, -0.2f}, {0, -0.2f});
  EXPECT_TRUE(player.contains("arm", {-0.1f, 0.5f}));
}

TEST_F(Art, KeepsAPartInPlaceUnderANewParentAndPivot) {
  const LiveLibrary live = *open(rig(
      "{ name = 'arm', parent = 'shoulder', pivot = [0.8, 0] }, { name = 'body', parent = 'hips' },"
      "{ name = 'hips', x = '1/4', rotation = 30, scale = 2 }, { name = 'shoulder', parent = "
      "'body', y = -1 }"));
  EXPECT_EQ(live.message(), "");
  Player player{live.library().figure("f")};
  for (const char* part : {"arm", "body"})
    expect_near(player.matrix(part) * Vec2{0.3f, 0.7f}, {0.3f, 0.7f});
  player.seek(1s);
  expect_near(player.matrix("arm") * Vec2{0, 0}, {0.8f, -0.8f});
}

TEST_F(Art, PutsTheCentreOfItsViewOnTheOrigin) {
  const LiveLibrary live = *open(rig("", "view = [20, 60, 20, 20]"));
  const Player player{live.library().figure("f")};
  EXPECT_TRUE(player.contains("body", {0.95f, 0}));
  EXPECT_FALSE(player.contains("body", {1.05f, 0}));
  EXPECT_EQ(player.part_at({5, -2.5f}), player.figure().find_part("arm"));
}

TEST_F(Art, LetsTheFigureReplaceAShapeOrAFill) {
  const LiveLibrary live =
      *open(rig("{ name = 'body', shape = 'orb', radius = 0.1, fill = 'red' }"));
  const Player player{live.library().figure("f")};
  DrawList list;
  list.add(player);
  EXPECT_EQ(list.items().front().fill.colors[0], Color::hex(0xff0000));
  EXPECT_FALSE(player.contains("body", {-0.4f, 0.4f}));
}

TEST_F(Art, FollowsTheArtistsFileAndOutlivesABrokenSave) {
  LiveLibrary live = *open(rig(""));
  Player player{live.library().figure("f")};
  player.seek(1s);
  EXPECT_EQ(live.poll(), Reload::unchanged);
  folder.write("f.svg", drawing().substr(0, 60));
  EXPECT_EQ(live.poll(), Reload::failed);
  EXPECT_THAT(live.message(), HasSubstr("f.svg, line 1: the file is cut short"));
  folder.write("f.svg", drawing("<circle id='hat' cx='50' cy='10' r='5'/>"));
  EXPECT_EQ(live.poll(), Reload::reloaded);
  EXPECT_TRUE(player.contains("hat", {0, -0.8f}));
  EXPECT_TRUE(player.contains("arm", {-0.1f, 0.5f}));
}

TEST_F(Art, SaysWhatIsWrongOrMissing) {
  EXPECT_THAT(said(rig(""), drawing("<image/>")),
              HasSubstr("f.svg: left out: images (1, at line 1)"));
  EXPECT_THAT(said(rig("{ name = 'bdy', lag = 0.1 }")), HasSubstr("did you mean \"body\"?"));
  EXPECT_THAT(said(rig("{ name = 'arm', lagg = 1 }")),
              HasSubstr("f.toml:5:25: error: unknown key \"lagg\""));
  EXPECT_THAT(said(rig("{ name = 'arm' }, { name = 'arm' }")), HasSubstr("duplicate part name"));
  EXPECT_THAT(said(rig("{ name = 'arm', parent = 'a.1' }, { name = 'a', repeat = 2 }")),
              HasSubstr("must have one fixed place"));
  EXPECT_THAT(said("figure = { name = 'f', art = 'gone.svg' }"), HasSubstr("gone.svg"));
  EXPECT_THAT(said("figure = { name = 'f', art = 'f.json' }"),
              HasSubstr("must name a .svg or .svgz"));
  EXPECT_THAT(said("figure = { name = 'f', view = [0, 0, 1, 1], part = { name = 'a' } }"),
              HasSubstr("needs \"art\""));
}

/// The manual's example.
std::string play_import(std::span<const std::byte> bytes, Time step, DrawList& list,
                        std::size_t& drawn) {
  const auto fail = [](const std::string& message) { return message; };
  // clang-format off
  Result<Library> library = Library::from_pack(bytes);
  if (!library) return fail(library.error().message());
  Player flutter{library->figure("flutter")};

  flutter.update(step);  // each frame
  list.add(flutter, {.at = {256, 256}, .scale = 256});  // 512 px across
  // clang-format on
  drawn = list.items().size();
  return {};
}

TEST(ImportedPack, PlaysWithoutBeingToldWhichClip) {
  const Result<detail::Imported> imported = detail::import_file(
      "flutter.json",
      R"({"w": 9, "h": 9, "fr": 10, "op": 20, "layers": [{"ty": 1, "sw": 9, "sh": 9, "ip": 10}]})");
  const std::vector<std::byte> pack = detail::write_pack(load_text(imported->toml)->listed);
  for (const auto& [step, expected] : {std::pair{500ms, 0U}, std::pair{1500ms, 1U}}) {
    DrawList list;
    std::size_t drawn = 9;
    EXPECT_EQ(play_import(pack, step, list, drawn), "");
    EXPECT_EQ(drawn, expected);
  }
}

}  // namespace
}  // namespace anima::testing
