#pragma once

// The quick way to make a voice whose pitch stands still. A chunk is laid out in rows, and a
// decaying sine at any frame is its row's phasor times its column's. The columns never change, and
// the rows turn alike from chunk to chunk, so a frame of a sine takes two multiply-adds.
//
// The synthesiser moves each sine, and the noise, here once its attack is over. Only SIMD kernels
// use a bank; it gives the samples of the plain `add_sine` and `add_noise`. While the game moves
// the pitch, the bank glides: it keeps only what does not depend on the pitch. See glide-inl.hpp.

#include <array>
#include <cstdint>
#include <span>

#include "sound/kernels/kernels.hpp"

namespace anima::detail::sound {

inline constexpr int row_frames = 16;
inline constexpr int chunk_rows = chunk_frames / row_frames;

/// Its value at a frame is row_sin × column_cos + row_cos × column_sin.
struct alignas(64) Oscillator {
  [[nodiscard]] float* row_cos() { return rows.data(); }
  [[nodiscard]] float* row_sin() { return rows.data() + chunk_rows; }
  [[nodiscard]] const float* row_cos() const { return rows.data(); }
  [[nodiscard]] const float* row_sin() const { return rows.data() + chunk_rows; }

  std::array<float, row_frames> column_cos;
  std::array<float, row_frames> column_sin;
  std::array<float, 2 * chunk_rows> rows;
};

/// All that a bank which glides can keep of its sines, by sine.
struct alignas(64) Fadings {
  /// Its size between its next seeds, and what it falls by from there to the seeds after.
  std::array<float, chunk_rows> sizes;
  std::array<float, chunk_rows> seed_falls;
  /// What it has fallen by at each pair of vectors that those seeds make, and at each frame of a
  /// pair. A vector is up to a row long.
  std::array<std::array<float, chunk_rows>, chunk_rows> pair_falls;
  std::array<std::array<float, 2 * row_frames>, chunk_rows> frame_falls;
};

/// What one chunk multiplies an oscillator's rows by.
struct Rotation {
  float cos = 0;
  float sin = 0;
};

struct OscillatorBank {
  static constexpr int most_sines = 8;
  /// A row may have one knot of the noise at most.
  static constexpr float fastest_knots = 0.999f / row_frames;
  static constexpr int knot_capacity = 48;
  /// Each chunk's rotation may add an error of 6e-8, so a bank is made anew after this long.
  static constexpr std::int32_t life_frames = 256 * chunk_frames;

  [[nodiscard]] std::span<Oscillator> steady_sines() {
    return {oscillators.data(), static_cast<std::size_t>(sines)};
  }

  /// A bit for each of the voice's first 64 partials that is made here, and how many those are.
  std::uint64_t partials = 0;
  int sines = 0;
  bool has_noise = false;
  /// The whole voice is made here.
  bool complete = false;
  bool glides = false;
  /// The frame at which it is emptied: it has grown old, or something in it has died away.
  std::int32_t expires = 0;

  /// How far the noise's carrier and its spline move in a chunk.
  double carrier_travel = 0;
  double knot_travel = 0;
  /// In knots a frame.
  float knot_pace = 0;
  /// `knot_x` and `knot_y` hold the knots from this one on, if `has_knots`.
  std::uint32_t first_knot = 0;
  bool has_knots = false;

  // Of a bank that glides: the greatest step of the pitch that all in it can follow, and each
  // sine's frequency over the pitch.
  double fastest_step = 0;
  std::array<double, most_sines> ratios{};

  Rotation carrier_rotation;
  std::array<Rotation, most_sines> rotations;
  Oscillator carrier;
  std::array<float, knot_capacity> knot_x;
  std::array<float, knot_capacity> knot_y;
  /// A bank is filled anew when it starts or stops gliding, so these can share their bytes.
  union {
    std::array<Oscillator, most_sines> oscillators;
    Fadings fadings;
  };
};

/// Where a band's spline is as a chunk starts: `way` from `knot` to the next one.
struct SplinePlace {
  std::uint32_t knot;
  float way;
};

/// One chunk that a bank is to make.
struct SteadyChunk {
  OscillatorBank* bank;
  SplinePlace spline;
  /// These two are only for mixing.
  Channels out;
  Gains gains;
};

/// The same of a bank that glides.
struct GlidingChunk {
  OscillatorBank* bank;
  SplinePlace spline;
  /// Of the pitch: how many turns it has made, and how many it makes a frame.
  double turns;
  double step;
  /// Likewise, but within one turn.
  float carrier_turns;
  float carrier_step;
  float knot_pace;
  Channels out;
  Panning panning;
};

}  // namespace anima::detail::sound
