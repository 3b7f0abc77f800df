#include <map>
#include <set>

#include "figure/rig.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

/// `pop` throws at 0.5 s, with the root at (0, 5); `fountain` throws at the start of every second.
Library popper(const std::string& burst_keys) {
  return library_of(R"(
[[figure]]
name = "popper"
clips = ["still", "pop"]
glow = "red"
burst = "bits"
part = [{ name = "body", shape = "orb" }]

[[clip]]
name = "still"
duration = 1
loop = true
track = [{ channel = "x", keys = [[0, 0]] }]

[[clip]]
name = "pop"
duration = 1
track = [{ channel = "y", keys = [[0, 0], [1, 10, "linear"]] }]
cue = [{ time = 0.5, name = "pop", play = ["burst"] }]

[[clip]]
name = "fountain"
duration = 1
loop = true
cue = [{ time = 0, name = "spurt", play = ["burst"] }]

[[burst]]
name = "bits"
shape = "orb"
)" + burst_keys);
}

Vec2 place_of(const DrawItem& item) { return {item.matrix.e, item.matrix.f}; }

TEST(Burst, FliesFromWhereTheRootWasUnderGravity) {
  const Library library =
      popper("count = 1\nlife = 2\nspeed = 3\nspread = 0\ndirection = 90\ngravity = 4\nspin = 45");
  const auto particles = particles_of(player_at(library, "popper", "pop", 1500ms));
  ASSERT_EQ(particles.size(), 1);
  const Affine wanted = Affine::translate({3, 5 + 2}) * Affine::rotate(135) * Affine::scale(0.875f);
  EXPECT_TRUE(near({particles[0].matrix, particles[0].opacity}, {wanted, 0.875f}));
  EXPECT_EQ(particles[0].fill, Fill(Color{1, 0, 0}));
}

TEST(Burst, MovesAsAStepByStepIntegrationOfDragDoes) {
  for (const double drag : {0.001, 0.09, 0.11, 3.0}) {
    const Library library = popper("count = 1\nlife = 2\nspeed = 3\nspread = 0\ngravity = 4\n" +
                                   ("drag = " + std::to_string(drag)));
    double y = 5;
    double speed = -3;
    for (int step = 0; step < 1'000'000; ++step) {
      speed += (4 - drag * speed) * 1e-6;
      y += speed * 1e-6;
    }
    const auto particles = particles_of(player_at(library, "popper", "pop", 1500ms));
    EXPECT_NEAR(particles.at(0).matrix.f, y, 1e-4) << drag;
  }
}

TEST(Burst, GivesEachParticleItsOwnSliceOfTheSpreadAndASpeedInRange) {
  const Library library = popper("count = 10\nlife = 2\nspeed = [1, 2]\nspread = 100");
  const auto particles = particles_of(player_at(library, "popper", "pop", 1500ms));
  ASSERT_EQ(particles.size(), 10);
  std::set<float> speeds;
  for (const DrawItem& particle : particles) {
    const Vec2 flown = place_of(particle) - Vec2{0, 5};
    EXPECT_NEAR(std::atan2(flown.x, -flown.y) * 180 / pi, -45 + 10 * particle.index, 5.001f);
    EXPECT_NEAR(length(flown), 1.5f, 0.5001f);
    speeds.insert(length(flown));
  }
  EXPECT_EQ(speeds.size(), 10);
}

TEST(Burst, IsTheSameWhenSoughtAsWhenPlayedAndDiffersBySeed) {
  const Library library = popper("count = 8\nlife = [1, 2]\nspeed = [1, 2]\nspin = [-90, 90]");
  for (const char* clip : {"pop", "fountain"}) {
    Player played = player_at(library, "popper", clip, {});
    for (int frame = 0; frame < 75; ++frame) played.update();
    Player sought = player_at(library, "popper", clip, 1250ms);
    ASSERT_GE(particles_of(played).size(), 8);
    EXPECT_TRUE(same_items(particles_of(sought), particles_of(played), 0));
    sought.set_seed(1);
    EXPECT_FALSE(same_items(particles_of(sought), particles_of(played)));
  }
}

TEST(Burst, OutlivesItsClipAndKeepsThePlayerFromBeingDone) {
  const Library library = popper("count = 4\nlife = 2\nspeed = 1");
  Player player{library.figure("popper")};
  player.play(library.clip("pop"));
  player.update(499ms);
  EXPECT_TRUE(particles_of(player).empty());
  player.update(1501ms);
  EXPECT_EQ(player.clip(), library.clip("still"));
  EXPECT_FALSE(player.done());
  ASSERT_EQ(particles_of(player).size(), 4);
  EXPECT_NEAR(length(place_of(particles_of(player)[0]) - Vec2{0, 5}), 1.5f, 1e-4f);
  player.update(500ms);
  EXPECT_TRUE(particles_of(player).empty());
  EXPECT_TRUE(player.done());
}

TEST(Burst, IsNotThrownByAClipThatWasLeftBeforeItsCue) {
  const Library library = popper("count = 4\nlife = 1.5\nspeed = 1");
  Player player = player_at(library, "popper", "pop", 400ms);
  player.idle(1s);
  player.update(400ms);
  EXPECT_TRUE(particles_of(player).empty());

  player.play(library.clip("fountain"));
  player.update(750ms);
  player.idle();
  player.update(500ms);
  EXPECT_EQ(particles_of(player).size(), 4);
}

TEST(Burst, OfALoopBuildsUpFromNothingAndKeepsItsItemsApart) {
  const Library library = popper("count = 4\nlife = 2.5\nspeed = 1");
  Player player = player_at(library, "popper", "fountain", {});
  player.update(250ms);
  for (const std::size_t wanted : {4, 8, 12, 12}) {
    std::set<int> indices;
    for (const DrawItem& particle : particles_of(player)) indices.insert(particle.index);
    EXPECT_EQ(indices.size(), wanted);
    player.update(1s);
  }
}

TEST(Burst, AParticleKeepsItsIndexWhateverIsPlayedMeanwhile) {
  const Library library = popper("count = 3\nlife = 1.6\nspeed = 1");
  Player player{library.figure("popper")};
  std::map<int, Vec2> places;
  int followed = 0;
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % 41 == 0) player.play(library.clip(frame % 3 == 0 ? "fountain" : "pop"));
    player.update();
    std::map<int, Vec2> now;
    for (const DrawItem& particle : particles_of(player)) {
      ASSERT_TRUE(now.emplace(particle.index, place_of(particle)).second);
      if (particle.opacity > 0.9999f) continue;  // It has only just been thrown.
      ASSERT_TRUE(places.contains(particle.index)) << frame;
      ASSERT_NEAR(length(place_of(particle) - places[particle.index]), 1.f / 60, 1e-4f) << frame;
      ++followed;
    }
    places = now;
  }
  EXPECT_GT(followed, 1000);
}

TEST(Burst, TravelsThirtyFivePercentAsFarWithReducedMotion) {
  const Library library = popper("count = 1\nlife = 2\nspeed = 4\nspread = 0\ndirection = 90");
  Player player = player_at(library, "popper", "pop", 1500ms);
  player.set_reduce_motion(true);
  const Vec2 place = place_of(particles_of(player).at(0));
  EXPECT_NEAR(place.x, 1.4f, 1e-4f);
  EXPECT_NEAR(place.y, 1.75f, 1e-4f);
}

}  // namespace
}  // namespace anima::testing
