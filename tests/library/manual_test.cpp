// The examples of docs/player.md and docs/packs.md.

#include "library/packing.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

std::string figure_count_in(std::span<const std::byte> bytes) {
  const auto fail = [](const std::string& message) { return message; };
  Result<Library> library = Library::from_pack(bytes);
  if (!library) return fail(library.error().message());
  return std::to_string(library->figures().size());
}

TEST(PackManual, LoadsAPackOrSaysWhyNot) {
  EXPECT_EQ(figure_count_in(fixture_pack()), "1");
  EXPECT_EQ(figure_count_in({}), "the pack is empty");
}

TEST(PlayerManual, PlaysDrawsAndReleasesAMoth) {
  const Library library = builtin_library();
  Mixer mixer;
  DrawList list;

  Player moth{library.figure("moth")};  // starts in its idle
  moth.play(library.clip("flutter"), {.fade = 80ms});

  // Each frame:
  for (const Cue& cue : moth.update(frames(1))) mixer.play(cue);
  list.clear();
  list.add(moth, {.at = {120, 80}, .scale = 24});
  EXPECT_GT(list.items().size(), 5);

  moth.play(library.clip("release"), {.hold = true});
  while (!moth.done()) moth.update();  // its last particle has gone too
  EXPECT_TRUE(items_of(moth).empty());
}

TEST(PlayerManual, HandsCuesToTheMixerTheRumbleAndTheGame) {
  const Library library = library_of(R"(
[[figure]]
name = "moth"
haptic = "tap"
part = [{ name = "body", shape = "orb" }]

[[haptic]]
name = "tap"
pulses = [[0.1, 1, 0.02]]
)");
  Player moth = player_at(library, "moth", "release", {});
  Mixer mixer;
  const Time step = 1s;
  int score = 0;
  std::vector<Time> lengths;
  const auto rumble = [&](Time, float, Time length) { lengths.push_back(length); };

  for (const Cue& cue : moth.update(step)) {
    mixer.play(cue);
    for (const Pulse& pulse : cue.haptic) {
      rumble(cue.offset + pulse.time, pulse.strength, pulse.duration);
    }
    if (cue.name == "pop") ++score;
  }
  EXPECT_EQ(score, 1);
  EXPECT_EQ(lengths, std::vector<Time>{20ms});
}

TEST(PlayerManual, FindsAndTouchesAPart) {
  const Library library = must_load(load_library(source_path("tests/data/firefly.toml")));
  const Player firefly = at_rest(library.figure("firefly"));

  const Placement placement{.at = {120, 80}, .scale = 24};
  const Affine lamp = placement.matrix() * firefly.matrix("lamp");
  const Vec2 light = lamp * Vec2{0, 0};

  const int touched = firefly.part_at(placement.to_figure(light));
  EXPECT_NEAR(light.y, 80 + 24 * 0.48f, 1e-3f);
  EXPECT_EQ(firefly.figure().part_name(touched), "lamp");
}

TEST(PlayerManual, PosesACrowd) {
  const Library library = fixture_source();
  const std::vector<Player> players(10, Player{library.figure("beacon")});
  const std::vector<Placement> placements(10);
  DrawList list;
  Poses poses;
  int sprites = 0;
  const auto draw_sprite = [&](const Affine&, float) { ++sprites; };

  list.add(players, placements);  // as if each were added in turn

  poses.pose(players);  // or, for a renderer of your own, every part's matrix and opacity
  for (const PartPose& part : poses[0]) draw_sprite(part.matrix, part.opacity);
  EXPECT_EQ(list.items().size(), 10 * (1 + 3 + 2));
  EXPECT_EQ(sprites, 3);
}

}  // namespace
}  // namespace anima::testing
