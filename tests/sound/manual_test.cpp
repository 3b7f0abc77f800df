// The examples of docs/sound.md.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "listening.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

/// Loads the page's example of that file.
Library library_of(const std::string& file) {
  const std::string text = read_file(source_path("docs/sound.md"));
  const std::size_t begin = text.find("# " + file);
  return *parse_library(text.substr(begin, text.find("```", begin) - begin));
}

TEST(Manual, PlaysAndStopsAVoice) {
  const Library library = builtin_library();

  Mixer mixer{{.sample_rate = 48000, .voices = 32}};
  mixer.play(library.voice("coin"));
  const Sound bell =
      mixer.play(library.voice("bell"), {.pitch = 660, .pan = -0.5f, .delay = 100ms});

  const Samples heard = listen(mixer, 48000).left;
  EXPECT_GT(amplitude_at(slice(heard, 48000, 0, 0.07), 48000, 880), 0.05);
  EXPECT_GT(amplitude_at(slice(heard, 48000, 0.6, 0.8), 48000, 660), 0.01);

  mixer.stop(bell);

  Samples block(512);
  float* const buffer = block.data();
  const std::size_t frame_count = 256;
  mixer.render(std::span<float>{buffer, 2 * frame_count});

  EXPECT_GT(peak(block), 0.001);
  EXPECT_EQ(block.back(), 0);
}

TEST(Manual, PlaysTheCuesOfAClip) {
  const Result<Library> library = parse_library(R"(
    [[figure]]
    name = "moth"
    voice = "tone"
    pitch = 550
    [[figure.part]]
    name = "body"
    shape = "orb"
  )");
  ASSERT_TRUE(library) << library.error().message();
  Mixer mixer;
  Player moth{library->figure("moth")};
  moth.play(library->clip("release"));
  Samples heard;
  for (int frame = 0; frame < 60; ++frame) {
    mixer.play(moth.update(frames(1)), {.gain = 0.8f, .pan = 0.25f});

    const Samples block = listen(mixer, 800).right;
    heard.insert(heard.end(), block.begin(), block.end());
  }
  EXPECT_NEAR(spectrum(heard, 48000).strongest(), 550, 3);
}

TEST(Manual, HoldsASoundAndLetsItGo) {
  const Library library = library_of("hum.toml");
  Mixer mixer;
  const Sound hum = mixer.play(library.voice("hum"), {.pitch = 220});
  EXPECT_NEAR(frequency(slice(listen(mixer, 48000).left, 48000, 0.5, 1), 48000), 220, 0.1);
  mixer.release(hum);
  listen(mixer, 14000);
  EXPECT_TRUE(mixer.playing(hum));
  listen(mixer, 600);
  EXPECT_FALSE(mixer.playing(hum));
}

TEST(Manual, ChangesASoundAsItPlays) {
  const Library library = builtin_library();
  Mixer mixer;
  const Sound car = mixer.play(library.voice("engine"), {.pitch = 480, .pan = -1});
  mixer.set(car, {.gain = 0.5f, .pitch = 400, .pan = 1, .over = 800ms});

  const Stereo first = listen(mixer, 4800);
  EXPECT_GT(rms(first.left), 2 * rms(first.right));
  listen(mixer, 34000);
  const Stereo last = listen(mixer, 4800);
  EXPECT_EQ(peak(last.left), 0);
  EXPECT_GT(peak(last.right), 0.05);
}

TEST(Manual, RevsAnEngine) {
  const Library library = library_of("scooter.toml");
  Mixer mixer;
  const Sound engine = mixer.play(library.voice("scooter"));
  mixer.set(engine, "rpm", 0.8f);
  EXPECT_NEAR(spectrum(listen(mixer, 24000).left, 48000).strongest(), 187, 4);
  mixer.set(engine, "rpm", 0, 1500ms);
  listen(mixer, 72000);
  EXPECT_NEAR(spectrum(listen(mixer, 24000).left, 48000).strongest(), 44.5, 2);
}

TEST(Manual, PausesTheEffectsButNotTheMenu) {
  const Library library = builtin_library();
  Mixer mixer;
  mixer.add_bus("effects");
  const Sound fire = mixer.play(library.voice("fire"), {.bus = "effects"});
  mixer.set_bus("effects", {.gain = 0.5f});
  EXPECT_GT(peak(listen(mixer, 24000).left), 0.02);

  mixer.set_bus("effects", {.pause = true});
  mixer.play(library.voice("click"));
  EXPECT_GT(peak(listen(mixer, 2400).left), 0.2);
  EXPECT_EQ(peak(listen(mixer, 2400).left), 0);
  EXPECT_TRUE(mixer.playing(fire));
}

TEST(Manual, DucksTheAmbience) {
  const Library library = library_of("hum.toml");
  Mixer mixer;
  mixer.add_bus("ambience");
  mixer.add_bus("alerts");
  mixer.duck("ambience", "alerts", {.gain = 0.25f, .attack = 30ms, .release = 500ms});

  mixer.play(library.voice("hum"), {.pan = -1, .bus = "ambience"});
  mixer.play(library.voice("bell"), {.pan = 1, .delay = 700ms, .bus = "alerts"});
  const Samples heard = listen(mixer, 48000).left;
  EXPECT_NEAR(rms(slice(heard, 48000, 0.8, 0.9)) / rms(slice(heard, 48000, 0.6, 0.7)), 0.25, 1e-3);
}

TEST(Manual, KeepsShotsFromPilingUp) {
  const Library library = library_of("shot.toml");
  Mixer mixer;
  for (int i = 0; i < 10; ++i) mixer.play(library.voice("shot"), {.delay = i * 20ms});
  listen(mixer, 9600);
  EXPECT_EQ(mixer.sounding(), 3);
}

TEST(Manual, VariesFootsteps) {
  const Library library = library_of("steps.toml");
  Mixer mixer;
  Player walker{library.figure("hero")};
  walker.set_seed(7);
  walker.play(library.clip("trudge"));
  std::array<Samples, 2> laps;
  for (int frame = 0; frame < 96; ++frame) {
    mixer.play(walker.update(frames(1)));
    append(laps[frame / 48], listen(mixer, 800).left);
  }
  EXPECT_GT(peak(laps[1]), 0.1);
  EXPECT_GT(largest_difference(laps[0], laps[1]), 0.1);
}

TEST(Manual, HoldsTheSoundOfAState) {
  const Library library = library_of("drone.toml");
  Mixer mixer;
  Animator drone{library.figure("drone")};
  drone.set("firing", true);
  Sound beam;
  for (int frame = 0; frame < 20; ++frame) {
    for (const Cue& cue : drone.update(frames(1))) {
      const Sound sound = mixer.play(cue);
      if (cue.name == "firing" && !cue.release) beam = sound;
    }
    mixer.set(beam, "power", 0.9f);
    listen(mixer, 800);
  }
  EXPECT_TRUE(mixer.playing(beam));
  mixer.play(drone.release_sounds());
  listen(mixer, 8000);
  EXPECT_FALSE(mixer.playing(beam));
}

}  // namespace
}  // namespace anima::testing
