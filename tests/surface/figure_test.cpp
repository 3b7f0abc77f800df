// Every public name for loading, playing, drawing and sounding a figure, used as a released program
// may use it.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "support/files.hpp"

using namespace anima;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view toml = R"(
[[family]]
name = "dots"
clips = ["slide"]
voice = "hum"
haptic = "tap"
pitch = 330
part = [{ name = "body", shape = "orb", radius = 2, fill = "red", highlight = true }]
member = [{ number = 7, name = "dot", title = "Dot", line = "Round.", rarity = "rare" }]

[[clip]]
name = "slide"
duration = 2
loop = true
track = [{ channel = "x", keys = [[0, 0], [1, 4, "linear"], [2, 0, "linear"]] }]
cue = [{ time = 0.25, name = "beat", play = ["voice", "haptic"] }]

[[voice]]
name = "hum"
duration = 0.5
partial = [{ gain = 0.25 }]

[[haptic]]
name = "tap"
pulses = [[0.5, 1, 0.25]]
)";

struct Dots : ::testing::Test {
  Library library = *parse_library(toml);
  Figure dot = library.figure("dot");
  Clip slide = library.clip("slide");
};

TEST_F(Dots, Handles) {
  EXPECT_TRUE(dot && !Figure() && !Clip() && !Voice());
  EXPECT_EQ(std::tuple(dot.name(), dot.title(), dot.line(), dot.family(), dot.rarity()),
            std::tuple("dot", "Dot", "Round.", "dots", "rare"));
  EXPECT_EQ(std::tuple(dot.number(), dot.pitch(), dot.part_count()), std::tuple(7, 330.f, 1));
  EXPECT_NEAR(dot.reach(), 2, 1e-3);
  EXPECT_EQ(dot.part_name(dot.find_part("body")), "body");
  EXPECT_TRUE(dot.clips()[0] == slide && dot.clip("slide") == slide && slide.loops());
  EXPECT_EQ(dot.length(slide), slide.duration());
  EXPECT_TRUE(dot.voice() == library.voice("hum") && library.figures()[0] == dot);
  EXPECT_EQ(library.clips()[0].name(), "slide");
  EXPECT_EQ(library.voices()[0].name(), "hum");
  EXPECT_EQ(dot.voice().duration(), Time{500ms});
  const auto [time, strength, duration] = library.haptic("tap")[0];
  EXPECT_EQ(std::tuple(time, strength, duration), std::tuple(Time{500ms}, 1.f, Time{250ms}));
}

TEST_F(Dots, Loading) {
  anima::testing::ScratchFolder folder;
  const std::filesystem::path path = folder.write("dots.toml", toml);
  std::string warnings = "stale";
  EXPECT_TRUE(load_library(path, LoadOptions{.warnings = &warnings})->figure("dot"));
  EXPECT_EQ(warnings, "");
  EXPECT_TRUE(load_libraries({path})->figure("dot"));
  EXPECT_TRUE(builtin_library().figure("moth") && !Library().figure("moth"));
  EXPECT_FALSE(Library::from_pack(std::as_bytes(std::span(toml))));
  const unsigned char array[] = {1, 2, 3};
  EXPECT_EQ(Library::from_pack(array).error().message(), "this is not an Anima pack");

  EXPECT_TRUE(LiveLibrary::open_all({path}));
  LiveLibrary live = *LiveLibrary::open(path);
  EXPECT_EQ(live.poll(), Reload::unchanged);
  folder.write("dots.toml", "[[figure");
  EXPECT_EQ(live.poll(), Reload::failed);
  EXPECT_NE(live.message(), "");
  folder.write("dots.toml", std::string(toml) + "\n");
  EXPECT_EQ(live.poll(), Reload::reloaded);
  EXPECT_TRUE(live.library().figure("dot"));
}

TEST_F(Dots, Player) {
  static_assert(Player::max_queued >= 4);
  Player player{dot};
  player.stop(0s);
  player.idle(0s);
  EXPECT_TRUE(player.done() && player.figure() == dot && !Player().figure());
  player.play(slide, PlayOptions{.fade = 0s, .hold = false, .fade_back = 1s});
  EXPECT_TRUE(player.queue(slide) && player.clip() == slide);
  player.pause();
  player.set_speed(2);
  player.set_seed(5);
  player.set_reduce_motion(false);
  EXPECT_TRUE(player.paused() && player.speed() == 2 && player.seed() == 5);
  EXPECT_FALSE(player.reduce_motion());
  player.resume();

  const Cues cues = player.update(250ms);
  ASSERT_TRUE(!cues.empty() && cues.size() == 1);
  Cues::Iterator next = cues.begin();
  const Cue cue = *next++;
  EXPECT_TRUE(next == cues.end() && cue.voice == dot.voice() && cue.haptic.size() == 1);
  EXPECT_EQ(std::tuple(cue.name, cue.offset, cue.pitch), std::tuple("beat", Time{125ms}, 330.f));
  EXPECT_EQ(cue.seed, cues.begin()->seed);

  player.seek(1s);
  EXPECT_EQ(player.time(), seconds(1));
  EXPECT_EQ(player.matrix("body").e + player.matrix(0).e, 8);
  EXPECT_EQ(player.opacity("body") + player.opacity(0), 2);
  EXPECT_TRUE(player.contains({5, 0}) && player.part_at({0, 0}) == -1);
  EXPECT_TRUE(player.contains(player.part_at({5, 0}), {5, 0}) && !player.contains("none", {5, 0}));

  Poses poses;
  poses.pose(std::array{player});
  ASSERT_EQ(poses.size(), 1U);
  const PartPose pose = poses[0][0];
  EXPECT_EQ(pose.matrix.e + pose.opacity, 5);
}

TEST_F(Dots, DrawList) {
  const Placement placement{.at = {8, 8}, .scale = 2, .rotation = 0, .opacity = 1, .flip = true};
  EXPECT_EQ(placement.to_figure({6, 8}), (Vec2{1, 0}));
  DrawList list;
  list.add(Player{dot});
  list.clear();
  list.add(Player{dot}, placement);
  list.add(std::array{Player{dot}}, std::array{placement});
  ASSERT_EQ(list.items().size(), 4U);
  const DrawItem& body = list.items()[0];
  EXPECT_EQ(body.matrix, placement.matrix());
  EXPECT_TRUE(body.role == DrawItem::Role::body && body.index == 0 && body.opacity == 1);
  EXPECT_TRUE(body.fill == Fill(Color{1, 0, 0}) && body.outline->contains({1, 1}));
  EXPECT_EQ(list.items()[1].role, DrawItem::Role::highlight);
  static_assert(DrawItem::Role::halo != DrawItem::Role::particle);
}

TEST(Shape, OutlinesAndFills) {
  const std::array<Vec2, 3> corners{{{0, 0}, {4, 0}, {0, 4}}};
  const Outline triangle = Outline::polygon(corners, FillRule::evenodd);
  EXPECT_EQ(triangle.rule(), FillRule::evenodd);
  EXPECT_EQ(triangle.points().size(), triangle.contour_ends().back());
  EXPECT_EQ(Outline::path("M0 0h4L0 4z", FillRule::nonzero)->bounds(), triangle.bounds());
  EXPECT_TRUE(Outline::circle(2).contains({1, 1}) && !Outline().contains({}));
  EXPECT_FALSE(Outline::rectangle({{0, 0}, {4, 4}}, 2).contains({0.1f, 0.1f}));

  const Fill fill{Gradient::radial, {Color{}, Color{1, 0, 0}}};
  EXPECT_TRUE(fill.gradient == Gradient::radial && fill.count == 2 && fill.colors[1].r == 1);
  EXPECT_EQ(Fill().gradient, Gradient::linear);
}

TEST(Render, Outputs) {
  const Outline square = Outline::rectangle({{0, 0}, {8, 2}});
  DrawList list;
  list.add(DrawItem{.outline = &square, .matrix = {}, .fill = Color{1, 0, 0}, .opacity = 1});
  std::array<std::uint32_t, 2> pixels{};
  Rasterizer rasterizer;
  rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = 1, .height = 1, .stride = 1});
  rasterizer.draw(list, Surface{pixels.data(), 1, 2, 0, PixelOrder::bgra},
                  Band{.top = 1, .bottom = 2});
  EXPECT_EQ(pixels, (std::array<std::uint32_t, 2>{0xff0000ff, 0xffff0000}));
  static_assert(Surface{}.order == PixelOrder::rgba);

  Mesh mesh;
  mesh.build(list, MeshOptions{.clip = {{-9, -9}, {9, 9}}, .feather = 0});
  ASSERT_GE(mesh.indices().size(), 6U);
  const Vertex vertex = mesh.vertices()[0];
  EXPECT_NEAR(vertex.position.x, 4, 4);
  EXPECT_EQ(vertex.color, (std::array<std::uint8_t, 4>{255, 0, 0, 255}));

  std::uint8_t bits = 0;
  list.add({.outline = &square});
  rasterizer.draw(list, OneBitSurface{.bits = &bits, .width = 8, .height = 1, .stride = 1});
  EXPECT_EQ(bits, 0xff);
}

TEST_F(Dots, Mixer) {
  static_assert(std::is_same_v<Mixer::Options, MixerOptions>);
  Mixer mixer{MixerOptions{.sample_rate = 8000, .voices = 4}};
  EXPECT_TRUE(mixer.status() && mixer.sample_rate() == 8000);
  const Sound sound = mixer.play(
      dot.voice(), SoundOptions{.pitch = 200, .gain = 1, .pan = 0, .delay = 0s, .seed = 1});
  EXPECT_TRUE(sound && sound != Sound());
  mixer.stop(sound);
  EXPECT_TRUE(mixer.play(Cue{.voice = dot.voice()}, CueOptions{.gain = 1, .pan = 0, .delay = 0s}));
  mixer.play(Player{dot}.update(300ms));
  std::vector<float> samples(2 * 2400);
  mixer.render(samples);
  EXPECT_EQ(mixer.sounding(), 2);
  EXPECT_GT(std::ranges::max(samples), 0.2f);
  mixer.stop_all();
  mixer.render(samples);
  EXPECT_EQ(mixer.sounding(), 0);
}

TEST(LiveSound, Mixer) {
  const Library library = builtin_library();
  const Voice engine = library.voice("engine");
  Mixer mixer{MixerOptions{.sample_rate = 8000}};
  EXPECT_TRUE(engine.holds() && mixer.add_bus("cars"));
  const Sound sound = mixer.play(engine, SoundOptions{.bus = "cars"});
  EXPECT_TRUE(mixer.set(sound, SoundChange{.gain = 1, .pitch = 400, .pan = 0, .over = 1s}));
  EXPECT_TRUE(mixer.set(sound, "rpm", 1) && mixer.set(sound, "rpm", 0, 1s));
  EXPECT_TRUE(
      mixer.set_bus("cars", BusChange{.gain = 1, .mute = false, .pause = false, .over = 1s}));
  EXPECT_TRUE(mixer.duck("cars", "main") &&
              mixer.duck("cars", "main", DuckOptions{.gain = 0.5f, .attack = 1s, .release = 1s}));
  EXPECT_TRUE(mixer.play(Cue{.voice = engine, .gain = 1, .count = 2, .holder = 1, .release = false},
                         CueOptions{.bus = "cars"}));
  mixer.play(Cue{.holder = 1, .release = true});
  Animator hero{library.figure("hero")};
  mixer.play(hero.release_sounds());
  mixer.release(sound);
  EXPECT_TRUE(mixer.playing(sound));
  std::vector<float> samples(8000);
  mixer.render(samples);
  EXPECT_EQ(mixer.sounding(), 0);
}

}  // namespace
