// 256 sounding voices of four partials and noise: half a second at 48 kHz, in blocks of 256 frames.
// They are mixed as they were played, and then with the gain, pitch and pan of every one changing
// all the time. The result is the lesser ratio.

#include <anima/asset.hpp>
#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <numeric>
#include <sstream>
#include <vector>

#include "measure.hpp"
#include "scalar_mixer.hpp"

namespace anima::bench {
namespace {

constexpr int rate = 48000;
constexpr int voices = 256;
constexpr std::size_t block_frames = 256;
constexpr std::size_t blocks = 94;
/// Keeps the sum under the knee of the limiter, which the rival lacks.
constexpr float gain = 1.f / 128;

/// Quiet enough that the peak guard leaves it as written, and nothing in it dies away in the run.
constexpr Patch chime{0.005f,
                      {{{1, 0.15f, 1}, {2, 0.09f, 1.5f}, {2.76f, 0.06f, 2}, {5.4f, 0.04f, 3}}},
                      {0.1f, 3, 4, 2}};

/// A game's frame of 16 ms, in each of which it changes every voice.
constexpr std::size_t blocks_a_change = 3;

using Samples = std::vector<float>;

Library library_of(const Patch& patch) {
  std::ostringstream toml;
  toml << "[[voice]]\nname = 'chime'\nduration = 2\nattack = " << patch.attack << '\n';
  for (const Patch::Partial& partial : patch.partials) {
    toml << "[[voice.partial]]\nratio = " << partial.ratio << "\ngain = " << partial.gain
         << "\ndecay = " << partial.decay << '\n';
  }
  toml << "[voice.noise]\ngain = " << patch.noise.gain << "\nratio = " << patch.noise.ratio
       << "\nq = " << patch.noise.q << "\ndecay = " << patch.noise.decay << '\n';
  Result<Library> library = parse_library(toml.str());
  require(static_cast<bool>(library), "the voice loads");
  return std::move(*library);
}

/// Four octaves, spread from left to right.
SoundOptions note(int index) {
  return {.pitch = 110 * std::exp2(4 * static_cast<float>(index) / voices),
          .gain = gain,
          .pan = static_cast<float>(index % 9 - 4) / 4,
          .seed = static_cast<std::uint32_t>(index)};
}

/// What a voice is to have reached by the end of a game's frame.
struct Change {
  float pitch, gain, pan;
};

/// By frame and then by voice; none for voices that stay as they were played.
using Changes = std::vector<Change>;

/// Each voice sways at its own rate of 1 to 2 Hz: by a semitone, by a third of its gain, and
/// halfway across to the other side.
Changes swaying() {
  Changes changes;
  for (std::size_t block = 0; block < blocks; block += blocks_a_change) {
    const double time = static_cast<double>((block + blocks_a_change) * block_frames) / rate;
    for (int i = 0; i < voices; ++i) {
      const SoundOptions played = note(i);
      const auto sway =
          static_cast<float>(std::sin(2 * std::numbers::pi * (1 + i % 17 / 16.0) * time));
      changes.push_back({played.pitch * std::exp2(sway / 12), gain * (1 - sway / 3),
                         played.pan + (played.pan > 0 ? -1.f : 1.f) * sway * sway});
    }
  }
  return changes;
}

template <class AnyMixer, class Set>
void stream(AnyMixer& mixer, const Changes& changes, Set set, Samples& out) {
  out.resize(2 * block_frames * blocks);
  auto next = changes.begin();
  for (std::size_t block = 0; block < blocks; ++block) {
    if (block % blocks_a_change == 0 && next != changes.end()) {
      for (std::size_t i = 0; i < voices; ++i) set(i, *next++);
    }
    mixer.render(std::span{out}.subspan(2 * block_frames * block, 2 * block_frames));
  }
}

void mix_with_anima(const Library& library, const Changes& changes, Samples& out) {
  Mixer mixer{{.sample_rate = rate, .voices = voices}};
  const Voice voice = library.voice("chime");
  std::vector<Sound> sounds(voices);
  for (int i = 0; i < voices; ++i) sounds[i] = mixer.play(voice, note(i));
  const Time over = frames(blocks_a_change * block_frames, rate);
  const auto set = [&](std::size_t i, Change to) {
    mixer.set(sounds[i], {.gain = to.gain, .pitch = to.pitch, .pan = to.pan, .over = over});
  };
  stream(mixer, changes, set, out);
  require(mixer.sounding() == voices, "every voice sounds to the end");
}

void mix_by_hand(const Patch& patch, const Changes& changes, Samples& out) {
  ScalarMixer mixer{patch, rate};
  for (int i = 0; i < voices; ++i) {
    const SoundOptions options = note(i);
    mixer.play(options.pitch, options.gain, options.pan, options.seed);
  }
  const auto set = [&](std::size_t i, Change to) {
    mixer.change(i, to.pitch, to.gain, to.pan,
                 blocks_a_change * block_frames / ScalarMixer::tuning_frames);
  };
  stream(mixer, changes, set, out);
}

double distance(const Samples& a, const Samples& b) {
  return std::sqrt(std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                                      [](double x, double y) { return (x - y) * (x - y); }));
}

/// Two noises cannot agree sample by sample. So the partials must, and the rest in level.
void require_the_same(const Changes& changes, const Samples& ours, const Samples& theirs) {
  Patch pure = chime;
  pure.noise.gain = 0;
  Samples our_partials;
  Samples their_partials;
  mix_with_anima(library_of(pure), changes, our_partials);
  mix_by_hand(pure, changes, their_partials);
  require(distance(our_partials, their_partials) <
              1e-3 * distance(their_partials, Samples(ours.size())),
          "the partials are the same");
  require(std::abs(distance(ours, our_partials) / distance(theirs, their_partials) - 1) < 0.05,
          "the noise is as loud");
}

double run(const char* title, const Changes& changes) {
  std::puts(title);
  const Library library = library_of(chime);
  Samples ours;
  Samples theirs;
  const std::vector<Contender> contenders{
      {"Anima", [&] { mix_with_anima(library, changes, ours); }},
      {"a recursive scalar loop", [&] { mix_by_hand(chime, changes, theirs); }},
  };
  const std::vector<double> seconds = race(contenders, 9);
  require_the_same(changes, ours, theirs);
  return print_table(contenders, seconds, voices * block_frames * blocks, "sample");
}

}  // namespace
}  // namespace anima::bench

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view{argv[1]} != "mix") {
    std::fputs("usage: mix_bench [mix]\n", stderr);
    return 2;
  }
  using namespace anima::bench;
  const double steady = run("as they were played", {});
  const double changing = run("every voice changing", swaying());
  print_ratio("mix", std::min(steady, changing));
}
