// 256 sounding voices of four partials and noise: half a second at 48 kHz, in blocks of 256 frames.

#include <anima/asset.hpp>
#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <numeric>
#include <sstream>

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

template <class AnyMixer>
void stream(AnyMixer& mixer, Samples& out) {
  out.resize(2 * block_frames * blocks);
  for (std::size_t i = 0; i < out.size(); i += 2 * block_frames) {
    mixer.render(std::span{out}.subspan(i, 2 * block_frames));
  }
}

void mix_with_anima(const Library& library, Samples& out) {
  Mixer mixer{{.sample_rate = rate, .voices = voices}};
  const Voice voice = library.voice("chime");
  for (int i = 0; i < voices; ++i) mixer.play(voice, note(i));
  stream(mixer, out);
  require(mixer.sounding() == voices, "every voice sounds to the end");
}

void mix_by_hand(const Patch& patch, Samples& out) {
  const auto side = [](float away) {
    return gain * std::cos(std::numbers::pi_v<float> / 2 * std::max(away, 0.f));
  };
  ScalarMixer mixer{patch, rate};
  for (int i = 0; i < voices; ++i) {
    const SoundOptions options = note(i);
    mixer.play(options.pitch, side(options.pan), side(-options.pan), options.seed);
  }
  stream(mixer, out);
}

double distance(const Samples& a, const Samples& b) {
  return std::sqrt(std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                                      [](double x, double y) { return (x - y) * (x - y); }));
}

/// Two noises cannot agree sample by sample. So the partials must, and the rest in level.
void require_the_same(const Samples& ours, const Samples& theirs) {
  Patch pure = chime;
  pure.noise.gain = 0;
  Samples our_partials;
  Samples their_partials;
  mix_with_anima(library_of(pure), our_partials);
  mix_by_hand(pure, their_partials);
  require(distance(our_partials, their_partials) <
              1e-3 * distance(their_partials, Samples(ours.size())),
          "the partials are the same");
  require(std::abs(distance(ours, our_partials) / distance(theirs, their_partials) - 1) < 0.05,
          "the noise is as loud");
}

void run() {
  const Library library = library_of(chime);
  Samples ours;
  Samples theirs;
  const std::vector<Contender> contenders{
      {"Anima", [&] { mix_with_anima(library, ours); }},
      {"a recursive scalar loop", [&] { mix_by_hand(chime, theirs); }},
  };
  const std::vector<double> seconds = race(contenders, 9);
  require_the_same(ours, theirs);
  print_ratio("mix", print_table(contenders, seconds, voices * block_frames * blocks, "sample"));
}

}  // namespace
}  // namespace anima::bench

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view{argv[1]} != "mix") {
    std::fputs("usage: mix_bench [mix]\n", stderr);
    return 2;
  }
  anima::bench::run();
}
