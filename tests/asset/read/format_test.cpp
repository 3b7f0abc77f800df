#include <anima/asset/load.hpp>

#include <cmath>

#include "asset/expression/expression.hpp"
#include "asset/load/builtin.hpp"
#include "asset/loading.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using detail::FigureDef;
using detail::PartDef;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

// The members that format 1 has, so that a later format's leave these tests alone.

auto format_1_of(const detail::PartDef& p) {
  return std::tie(p.name, p.copy, p.parent, p.outline, p.fill, p.x, p.y, p.rotation, p.squash,
                  p.scale, p.opacity, p.depth, p.lag, p.pin, p.highlight);
}

auto format_1_of(const detail::TrackDef& t) {
  return std::tie(t.part, t.channel, t.keys, t.stagger, t.optional);
}

auto format_1_of(const detail::BurstDef& b) {
  return std::tie(b.name, b.outline, b.count, b.life, b.speed, b.spin, b.spread, b.direction,
                  b.gravity, b.drag, b.fill);
}

const detail::Contents& fixture() {
  static const Loaded loaded =
      load_text(read_file(source_path("tests/data/format1/everything.toml")));
  EXPECT_EQ(messages(loaded), "");
  return loaded->listed;
}

const PartDef& part_of(const FigureDef& figure, std::string_view name) {
  for (const PartDef& part : figure.parts) {
    if (part.name == name) return part;
  }
  throw std::runtime_error("no part is called " + std::string(name));
}

std::vector<std::string> parents_of(const FigureDef& figure) {
  std::vector<std::string> pairs;
  for (const PartDef& part : figure.parts) {
    if (part.parent >= 0) pairs.push_back(part.name + '<' + figure.parts[part.parent].name);
  }
  return pairs;
}

TEST(FormatOne, ReadsEveryKeyOfAFigure) {
  const FigureDef& figure = *named(fixture().figures, "everything");
  EXPECT_EQ(figure.title + '/' + figure.line, "Everything/One of each.");
  EXPECT_EQ(figure.pitch, 220);
  EXPECT_EQ(figure.glow, (Color{1, 0, 0, 0.5f}));
  EXPECT_EQ(figure.voice->name + figure.haptic->name + figure.burst->name, "gongknockchips");
  EXPECT_EQ(figure.clips.at(0)->name + figure.clips.at(2)->name, "swaybreathe");
  EXPECT_THAT(format_1_of(figure.parts[0]),
              FieldsAre("orb", -1, -1, 0, Fill{Color::hex(0x336699)}, 0.1f, 0.2f, 30, 0.3f, 1.5f,
                        0.9f, 2, 0, false, true));
  const Fill fade{Gradient::radial, {Color::hex(0x336699), {0, 0, 0, 0}}};
  EXPECT_THAT(format_1_of(figure.parts[1]),
              FieldsAre("capsule", -1, 2, 1, fade, 0, 0, 0, 0, 1, 1, 0, 0.1f, true, false));
  EXPECT_EQ(figure.parts[2].fill,
            (Fill{Gradient::linear,
                  {Color::hex(0x00ff00), Color::hex(0x0000ff), Color::hex(0xff0000, 128.f / 255),
                   Color::hex(0x663399)}}));
  EXPECT_THAT(format_1_of(part_of(figure, "link.2")),
              FieldsAre("link.2", 2, 12, -1, Fill{}, 2.f / 3, 0, 0, 0, 1, 1, 0, 0, false, false));
}

TEST(FormatOne, GivesEachShapeItsKeys) {
  const FigureDef& figure = *named(fixture().figures, "everything");
  const std::vector<std::pair<const char*, std::array<float, 4>>> boxes{
      {"orb", {-0.5f, -0.5f, 0.5f, 0.5f}},
      {"capsule", {-0.2f, -1.5f, 0.2f, 1.5f}},
      {"petal", {-0.3f, -2, 0.3f, 0}},
      {"drop", {-0.4f, -1.6f, 0.4f, 0.4f}},
      {"shard", {-2, -2, 2, 2}},
      {"ring", {-3, -3, 3, 3}},
      {"arc", {-2, -2, 2, 0.25f}},
      {"blob", {0.5f, 1.5f, 1.5f, 2.5f}},
      {"ribbon", {-0.5f, -0.5f, 4.25f, 0.5f}},
      {"path", {-1, -1, 1, 0}}};
  const auto outline = [&](const char* name) {
    return figure.outlines.at(part_of(figure, name).outline);
  };
  for (const auto& [name, box] : boxes) {
    const Bounds bounds = outline(name).bounds();
    const std::array found{bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y};
    for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(found[i], box[i], 0.01) << name << ' ' << i;
  }
  EXPECT_FALSE(outline("ring").contains({1.9f, 0}));
  EXPECT_TRUE(outline("ring").contains({2.1f, 0}));
  EXPECT_FALSE(outline("shard").contains({0.8f, 0.8f}));
  EXPECT_TRUE(outline("shard").contains({0.7f, 0.7f}));
  EXPECT_EQ(outline("path").rule(), FillRule::evenodd);
}

// The numbers are from the formulas of docs/format.md, in Python.
TEST(FormatOne, PinsRand) {
  const PartDef& dice = part_of(*named(fixture().figures, "everything"), "dice");
  EXPECT_FLOAT_EQ(dice.x, 0.0021455609f);
  EXPECT_FLOAT_EQ(dice.y, 0.43723302f);
  EXPECT_FLOAT_EQ(dice.rotation, 0.83503257f);
  const Loaded accented =
      load_text("figure = { name = 'étoile', part = { name = 'a', x = 'rand(-0)' } }");
  EXPECT_FLOAT_EQ(named(accented->listed.figures, "étoile")->parts[0].x, 0.61317083f);
}

TEST(FormatOne, PinsDerivedKnobs) {
  const auto knobs = [](const char* name) {
    const FigureDef& member = *named(fixture().figures, name);
    const PartDef& face = member.parts[0];
    return std::array{face.x, face.y, static_cast<float>(member.parts.size() - 1), face.rotation};
  };
  EXPECT_THAT(knobs("written"), ElementsAre(0.25f, 0.75f, 2, -40));
  EXPECT_THAT(knobs("derived"), ElementsAre(0.257f, 0.071f, 5, 14));
  EXPECT_THAT(knobs("also derived"), ElementsAre(0.171f, 0.413f, 3, 5));
}

TEST(FormatOne, LaysAMemberOverItsFamily) {
  const FigureDef& written = *named(fixture().figures, "written");
  EXPECT_EQ(written.family + '/' + written.title + '/' + written.rarity, "dial/Written/secret");
  EXPECT_EQ(written.number, 12);
  EXPECT_EQ(written.pitch, 660);
  EXPECT_EQ(written.glow, Color::hex(0x008080));
  EXPECT_EQ(written.parts[0].fill, Fill{Color::hex(0)});
  const FigureDef& derived = *named(fixture().figures, "derived");
  EXPECT_EQ(derived.title + '/' + derived.rarity + '/' + derived.voice->name, "/common/gong");
  EXPECT_EQ(derived.pitch, 330);
  EXPECT_EQ(derived.glow, Color::hex(0x000080));
  EXPECT_EQ(derived.parts[0].fill, Fill{});
}

TEST(FormatOne, ReadsEveryKeyOfAClip) {
  const detail::ClipDef& sway = *named(fixture().clips, "sway");
  EXPECT_EQ(sway.duration, Time{2s});
  EXPECT_TRUE(sway.loop);
  const detail::TrackDef& track = sway.tracks.at(0);
  EXPECT_THAT(format_1_of(track),
              FieldsAre("link", detail::Channel::rotation, ::testing::SizeIs(3), 0.05f, false));
  EXPECT_THAT(track.keys.at(1), FieldsAre(1, 20, ::testing::_));
  EXPECT_EQ(sway.eases.at(track.keys.at(1).ease).text, "cubic-bezier(0.1, 0.2, 0.3, 0.4)");
  EXPECT_EQ(sway.eases.at(track.keys.at(2).ease).text, "in_out_quad");
  EXPECT_TRUE(sway.tracks.at(1).optional);
  EXPECT_THAT(named(fixture().clips, "pop_out")->cues,
              ElementsAre(FieldsAre(Time{}, "start", false, false, false, nullptr),
                          FieldsAre(Time{250ms}, "pop", true, true, true, nullptr)));
}

TEST(FormatOne, ReadsEveryKeyOfTheSignatures) {
  using detail::Wave;
  EXPECT_THAT(*named(fixture().voices, "gong"),
              FieldsAre("gong", 1.5f, 0.01f, 0.5f, true, 6, 20,
                        ElementsAre(FieldsAre(2, 0.5f, 3, -7, 0.1f, Wave::saw),
                                    FieldsAre(1, 1, 0, 0, 0, Wave::sine)),
                        ::testing::Optional(FieldsAre(0.2f, 3, 5, 6, 40)), nullptr));
  EXPECT_THAT(
      format_1_of(*named(fixture().bursts, "chips")),
      FieldsAre("chips", ::testing::_, 7, FieldsAre(0.5f, 1), FieldsAre(3, 3), FieldsAre(-10, 20),
                90, 45, 2, 4, Fill{Gradient::radial, {Color::hex(0xffffff), Color::hex(0)}}));
  EXPECT_THAT(
      named(fixture().haptics, "knock")->pulses,
      ElementsAre(FieldsAre(Time{}, 1, Time{50ms}), FieldsAre(Time{250ms}, 0.5f, Time{100ms})));
}

TEST(Repeats, PairUpChainAndNameOneCopy) {
  const Loaded loaded = load_text(R"(
    [figure]
    name = "f"
    part = [
      { name = "root" },
      { name = "foot", parent = "leg", repeat = 2 },
      { name = "leg", repeat = 2 },
      { name = "tail", parent = "leg.1", repeat = 2, chain = true },
      { name = "hair", parent = "tail.1", repeat = 2 },
      { name = "gone", repeat = "1 - 1" },
    ])");
  EXPECT_THAT(parents_of(*named(loaded->listed.figures, "f")),
              ElementsAre("foot.0<leg.0", "foot.1<leg.1", "leg.0<root", "leg.1<root",
                          "tail.0<leg.1", "tail.1<tail.0", "hair.0<tail.1", "hair.1<tail.1"));
}

TEST(Paints, MayBeWrittenWithDottedKeys) {
  const Loaded loaded = load_text(
      "[figure]\nname = 'f'\npaints.a = 'red'\npart.name = 'p'\npaints.b = 'a'\npart.fill = 'B'");
  EXPECT_EQ(named(loaded->listed.figures, "f")->parts[0].fill, Fill{Color::hex(0xff0000)});
}

TEST(Repeats, ShareAnOutlineOnlyWhileItsNumbersAreEqual) {
  const Loaded loaded = load_text(
      plain_figure + "[[figure.part]]\nname='a'\nrepeat=4\nshape='orb'\nradius='1 + floor(i/2)'");
  const FigureDef& figure = *named(loaded->listed.figures, "f");
  EXPECT_EQ(figure.outlines.size(), 3U);
  EXPECT_FLOAT_EQ(figure.outlines[part_of(figure, "a.1").outline].bounds().max.x, 1);
  EXPECT_FLOAT_EQ(figure.outlines[part_of(figure, "a.2").outline].bounds().max.x, 2);
}

TEST(Expression, FollowsTheUsualArithmetic) {
  const std::vector<std::pair<const char*, double>> sums{
      {"1 + 2*3", 7},
      {"(1 + 2)*3", 9},
      {"-2^2", -4},
      {"2^3^2", 512},
      {"2^-1", 0.5},
      {"8/4/2", 1},
      {"1 - 2 - 3", -4},
      {"--1", 1},
      {"mod(-1, 3)", 2},
      {"mod(1, -3)", -2},
      {"min(3, 1, 2)", 1},
      {"max(1, 2)", 2},
      {"clamp(5, 0, 2)", 2},
      {"mix(2, 4, .25)", 2.5},
      {"abs(-3)", 3},
      {"sqrt(16)", 4},
      {"floor(-0.5)", -1},
      {"round(2.5)", 3},
      {"round(-2.5)", -3},
      {"sin(30)", 0.5},
      {"cos(90)", 0},
      {" COS( 180 ) ", -1},
      {"pi", 3.141592653589793},
      {"1e-3", 0.001},
      {"1 < 2", 1},
      {"2 <= 1", 0},
      {"1 + 1 == 2", 1},
      {"1 != 1", 0},
      {"2 > 1 ? 5 : 6", 5},
      {"0 ? 1 : 0 ? 2 : 3", 3},
      {"1 ? 2 : 1/0", 2},
      {"2 && 3", 1},
      {"0 || 0", 0},
      {"1 || 0 && 0", 1},
      {"0 && 0 == 0", 0},
      {"0 || 1 ? 5 : 6", 5},
      {"!0 + 1", 2},
      {"!!7", 1},
      {"-!0", -1},
      {"!-1", 0},
      {"!0^0", 0},
      {"1 || sqrt(-1)", 1},
      {"0 && sqrt(-1)", 0},
      {"i*10 + n", 23},
      {"trait + accent*10 + count*100 + tilt*1000", 4321}};
  for (const auto& [text, value] : sums) {
    const auto parsed = detail::Expression::parse(text, {true, true, true});
    ASSERT_TRUE(std::holds_alternative<detail::Expression>(parsed)) << text;
    EXPECT_NEAR(std::get<detail::Expression>(parsed).evaluate({{1, 2, 3, 4}, 2, 3}), value, 1e-12)
        << text;
  }
}

TEST(Floors, RaiseAVoiceWithAWarning) {
  const std::string toml =
      "[voice]\nname = 'v'\nduration = 1\nattack = 0\nglide = 0.5\npartial = {}";
  const Loaded loaded = load_text(toml);
  EXPECT_EQ(named(loaded->listed.voices, "v")->attack, 0.001f);
  EXPECT_EQ(named(loaded->listed.voices, "v")->glide, 0.94f);
  std::string warnings;
  ASSERT_TRUE(parse_library(toml, {.warnings = &warnings}));
  EXPECT_THAT(warnings, HasSubstr("<text>:4:10: warning: \"attack\" of voice \"v\" is raised from "
                                  "0 to its floor of 0.001"));
  EXPECT_THAT(warnings, HasSubstr("allow_fall"));
  EXPECT_EQ(
      messages(load_text("voice = {name='v', duration=1, attack=0.001, glide=0.94, partial={}}")),
      "");
}

TEST(Names, AUsersClipWinsOnlyForTheUsersFigures) {
  const Result<Library> library =
      parse_library(plain_figure + "[[clip]]\nname = 'wake'\nduration = 77");
  ASSERT_TRUE(library) << library.error().message();
  EXPECT_EQ(library->figure("f").clip("wake").duration(), Time{77s});
  EXPECT_EQ(library->clip("wake").duration(), Time{77s});
  const Library builtin = builtin_library();
  EXPECT_EQ(library->figure("moth").clip("wake").duration(), builtin.clip("wake").duration());
  EXPECT_GT(builtin.clip("wake").duration(), Time{});
  EXPECT_EQ(library->figures().size(), 1U);
  EXPECT_TRUE(library->voice("coin"));
}

TEST(Builtin, AClipThatIsReadBeforeTheRestIsTheOneThatTheWholeLibraryHas) {
  const Result<Library> library =
      parse_library("[[figure]]\nname = 'a'\nclips = ['wake']\npart = [{name = 'b'}]");
  ASSERT_TRUE(library) << library.error().message();
  EXPECT_EQ(library->figure("a").clip("wake"), library->figure("moth").clip("wake"));
  EXPECT_EQ(library->figure("a").clip("wake"), library->clip("wake"));
}

TEST(Builtin, LoadsWithNoWarning) {
  EXPECT_TRUE(detail::builtin_assets()->ok);
  EXPECT_EQ(messages(detail::builtin_assets()), "");
}

}  // namespace
}  // namespace anima::testing
