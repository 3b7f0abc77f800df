#pragma once

// The per-sample loops of sound, which the synthesiser calls. All but `mix` work on one whole
// chunk.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/tuning.hpp"
#include "sound/kernels/fourier_tail.hpp"

namespace anima::detail::sound {

/// A voice is made this many frames at a time, counted from its own start, so its samples do not
/// depend on the blocks that they are asked for in.
inline constexpr int chunk_frames = 128;
using Chunk = std::array<float, chunk_frames>;

/// A phase in turns whose speed changes evenly: at frame i, start + i * (step + i * bend).
struct Chirp {
  float start = 0;
  float step = 0;
  float bend = 0;
};

/// At frame i, gain * 2^(exponent + i * slope).
struct Decay {
  float gain = 0;
  float exponent = 0;
  float slope = 0;
};

/// A raised cosine, as start + i * step goes from 0 to 1.
struct Attack {
  float start = 1;
  float step = 0;
};

/// The sum of weight(k) * sin(k * phase) for k = 1, 1 + stride, ... up to `last`.
struct Harmonics {
  int last = 1;
  /// Those above this one come near the Nyquist frequency, and fade as they do.
  int last_whole = 1;
  /// 1 or 2.
  int stride = 1;
  /// weight(k) is 1/k, or with this +-1/k^2.
  bool triangle = false;

  [[nodiscard]] float weight(int k) const {
    const auto order = static_cast<float>(k);
    return triangle ? ((k & 2) != 0 ? -1.f : 1.f) / (order * order) : 1 / order;
  }

  /// The m of fourier_tail.hpp for the harmonics up to `last_whole`.
  [[nodiscard]] int order() const {
    return stride == 1 ? 2 * last_whole + 1 : (last_whole + 1) / 2 * 2;
  }

  /// The harmonics below this one are summed in closed form, and the rest one by one.
  [[nodiscard]] int first_by_recurrence() const {
    if (!tuned_for_crowds || order() < fourier_tail::least_order) return 1;
    return stride == 1 ? last_whole + 1 : order() + 1;
  }
};

/// In turns a frame: a sine is whole below the first and gone at the second.
inline constexpr float fade_step = 0.46f;
inline constexpr float nyquist_step = 0.5f;

/// A carrier whose size and angle wander along a cubic B-spline through random points of the unit
/// circle, the knots. That is noise in a band around the carrier, and it never passes 1.
struct Band {
  Chirp carrier;
  /// Counts knots, not turns; it starts below 1 and moves by less than 1 a frame.
  Chirp position;
  std::uint32_t first_knot = 0;
};

struct Gains {
  float left;
  float right;
};

/// A long block is mixed in pieces this long, which stay in the first cache.
inline constexpr std::size_t piece_frames = tuned_for_crowds ? 512 : chunk_frames;

/// Where frames are added to the output: in a piece of the left channel, which the right follows.
struct Channels {
  [[nodiscard]] Channels from(std::size_t frame) const { return {left + frame}; }
  [[nodiscard]] float* right() const { return left + piece_frames; }

  float* left;
};

/// At frame i of a chunk, start + i * step.
struct GainRamp {
  [[nodiscard]] Gains at(int frame) const {
    const auto i = static_cast<float>(frame);
    return {start.left + i * step.left, start.right + i * step.right};
  }

  Gains start;
  Gains step;
};

/// A sound's gain and pan at the two ends of a chunk. The channels' gains move evenly between them.
struct Panning {
  std::array<float, 2> gains;
  std::array<float, 2> pans;
};

struct Fadings;
struct GlidingChunk;
struct Oscillator;
struct SteadyChunk;

struct Kernels {
  void (*envelope)(Decay decay, Attack attack, Chunk& out);
  /// The usual case: a sine that is past its attack and well below the Nyquist frequency.
  void (*add_sine)(Chirp phase, Decay decay, Chunk& out);
  void (*add_wave)(Chirp phase, Harmonics harmonics, const Chunk& envelope, Chunk& out);
  void (*add_noise)(const Band& band, const Chunk& envelope, Chunk& out);
  /// Adds mono frames to the two channels.
  void (*mix)(std::span<const float> mono, Gains gains, float* left, float* right);

  // The rest are null among the plain kernels.

  /// Makes an oscillator of what `add_sine` would add, for a phase that does not bend.
  void (*tabulate)(Chirp phase, Decay decay, Oscillator& oscillator) = nullptr;
  void (*add_bank)(const SteadyChunk& chunk, Chunk& out) = nullptr;
  /// `add_bank` and `mix` in one, for the chunks of many banks. Each bank's are in order.
  void (*mix_banks)(std::span<const SteadyChunk> chunks) = nullptr;

  // The same for a bank that glides. They are null in a build without `live_sound` too.
  void (*tabulate_glide)(Decay decay, std::size_t sine, Fadings& fadings) = nullptr;
  void (*add_glide)(const GlidingChunk& chunk, Chunk& out) = nullptr;
  void (*mix_glides)(std::span<const GlidingChunk> chunks) = nullptr;
};

[[nodiscard]] const Kernels& plain_kernels();

/// The fastest that this build and this processor have.
[[nodiscard]] const Kernels& best_kernels();

/// sin(2 pi x) = x (1/4 - x^2) P(x^2) within 2e-7 for |x| <= 1/2. Highest power first.
inline constexpr std::array<float, 5> sine_series{12.2359303f, -38.12418f, 67.0440121f,
                                                  -64.8346855f, 25.1327304f};

/// The sine of a phase from 0 to 2^31 turns.
[[nodiscard]] inline float sine(float turns) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and either neighbour will do
  const float x = turns - static_cast<float>(static_cast<std::int32_t>(turns + 0.5f));
  const float x2 = x * x;
  const auto& c = sine_series;
  return x * (0.25f - x2) * ((((c[0] * x2 + c[1]) * x2 + c[2]) * x2 + c[3]) * x2 + c[4]);
}

/// The same phase, from -1/2 to 1/2 of a turn.
[[nodiscard]] inline float nearest_phase(double turns) {
  // Added and taken off again, it rounds a double to a whole number.
  constexpr double rounder = 0x1.8p52;
  return static_cast<float>(turns - ((turns + rounder) - rounder));
}

/// From 0 at x <= 0 to 1 at x >= 1.
[[nodiscard]] inline float raised_cosine(float x) {
  const float root = sine(0.25f * (x > 0 ? (x < 1 ? x : 1) : 0));
  return root * root;
}

/// cos(pi x / 2) = (1 - x^2) P(x^2) within 2e-6, and exactly at 0 and 1. Highest power first.
inline constexpr std::array<float, 4> pan_series{-0.00088f, 0.0199689f, -0.2337006f, 1};

/// A pan turns the far side down along a quarter of a cosine, and leaves the near side as it is.
[[nodiscard]] inline Gains panned(float gain, float pan) {
  const float x2 = std::min(1.f, pan * pan);
  const auto& c = pan_series;
  const float far_side = gain * (1 - x2) * (((c[0] * x2 + c[1]) * x2 + c[2]) * x2 + c[3]);
  return {pan > 0 ? far_side : gain, pan < 0 ? far_side : gain};
}

inline constexpr std::array<std::uint32_t, 2> scramble_factors{0x85ebca6bu, 0xc2b2ae35u};

/// Random bits from a counter.
[[nodiscard]] constexpr std::uint32_t scramble(std::uint32_t x) {
  x = (x ^ (x >> 16)) * scramble_factors[0];
  x = (x ^ (x >> 13)) * scramble_factors[1];
  return x ^ (x >> 16);
}

/// From 0 to just under 1.
[[nodiscard]] constexpr float random_fraction(std::uint32_t counter) {
  return static_cast<float>(scramble(counter) >> 8) * 0x1p-24f;
}

}  // namespace anima::detail::sound
