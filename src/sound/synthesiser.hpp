#pragma once

// Turns a voice and a pitch into chunks of mono samples. It works out what each partial does in a
// chunk, and the kernels fill in the frames. The mixer and `render_voice` both use it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/prefetch.hpp"
#include "sound/kernels/kernels.hpp"
#include "sound/kernels/oscillator_bank.hpp"
#include "sound/live/live_only.hpp"
#include "sound/timbre.hpp"
#include "sound/voice_def.hpp"

namespace anima::detail::sound {

class Controls;

/// What a synthesiser keeps between chunks only for speed. Without SIMD there is nothing.
struct SynthesiserCache {
#ifdef ANIMA_HAS_HIGHWAY
  static constexpr bool has_bank = true;
  OscillatorBank* bank() { return &bank_; }
  void clear() {
    bank_.expires = 0;
    bank_.complete = false;
  }
  /// Prefetches what a chunk needs first: the noise, whose long sums nothing else can hide.
  void prefetch() const {
    const auto* start = reinterpret_cast<const std::byte*>(&bank_);
    for (std::size_t at = 0; at < offsetof(OscillatorBank, oscillators); at += 64) {
      detail::prefetch(start + at);
    }
  }

 private:
  OscillatorBank bank_;
#else
  static constexpr bool has_bank = false;
  static OscillatorBank* bank() { return nullptr; }
  static void clear() {}
  static void prefetch() {}
#endif
};

/// The most that its partials and noise could add up to, before it is scaled.
[[nodiscard]] double peak_bound(const VoiceDef& voice);

/// One voice being sounded at one pitch. Each partial is worked out from the time and the phase of
/// the pitch, so this is the same few bytes however many partials there are.
class Synthesiser {
 public:
  Synthesiser() = default;

  /// `voice` must outlive it. A pitch that is not positive and finite gives silence, and a sample
  /// rate out of range no frames at all.
  Synthesiser(const VoiceDef& voice, float pitch, int sample_rate, std::uint32_t seed);

  [[nodiscard]] std::int32_t frames_left() const { return frames_ - frame_; }

  /// Makes the next chunk, and returns how many of its frames belong to the voice. `cache` is clear
  /// at the first call, and the same at every call.
  int next(const Kernels& kernels, SynthesiserCache& cache, Chunk& out);

  // The quick way, for a voice that its bank makes alone.

  /// How many of the next chunks `bank` makes alone, with no attack or fade.
  [[nodiscard]] std::size_t chunks_in_bank(const OscillatorBank& bank) const {
    if (!bank.complete || frame_ < shared_attack_frames_) return 0;
    const std::int32_t end = std::min(bank.expires, frames_ - chunk_frames - fade_frames_);
    return end > frame_ ? static_cast<std::size_t>(end - frame_ + chunk_frames - 1) / chunk_frames
                        : 0;
  }
  /// Moves on by one of those chunks, and gives what a kernel needs to make it.
  SplinePlace plan(const OscillatorBank& bank) {
    frame_ += chunk_frames;
    turns_ += step_ * chunk_frames;
    return advance_noise(bank);
  }
  /// The same for a bank that glides, and for as many of `chunks` as it can follow `controls`,
  /// which it moves on too. Returns how many it filled.
  std::size_t plan_glide(OscillatorBank& bank, Controls& controls, Channels out,
                         std::span<GlidingChunk> chunks);

  /// Gives the next chunk a pitch that goes from `first` to `last` Hz, and leaves it there. A voice
  /// whose gains alone are moving calls it too, so that its bank glides and `plan_glide` can take
  /// it.
  void retune(double first, double last, SynthesiserCache& cache);

  /// A bound on every sample still to come.
  [[nodiscard]] float loudness() const;

 private:
  /// What the partials and the noise of one chunk share. Steps are turns of the pitch a frame.
  struct ChunkClock {
    double time;
    double first_step;
    double last_step;
    /// Null unless the pitch stands still and the kernels can play a bank.
    OscillatorBank* usable_bank;

    /// Lets a build without SIMD drop the code that fills a bank.
    [[nodiscard]] OscillatorBank* bank() const {
      return SynthesiserCache::has_bank ? usable_bank : nullptr;
    }
  };

  [[nodiscard]] double step_at(std::int32_t frame) const;
  [[nodiscard]] Decay decay_of(float gain, float decay, double age) const;
  [[nodiscard]] Attack attack_at(double age) const;
  void add_unbanked(const ChunkClock& clock, const Kernels& kernels, Chunk& out);
  /// Where the spline of the bank's noise is in this chunk. The noise then moves on to the next.
  SplinePlace advance_noise(const OscillatorBank& bank) {
    return bank.has_noise ? advance_noise(bank.carrier_travel, bank.knot_travel) : SplinePlace{};
  }
  SplinePlace advance_noise(double carrier_travel, double knot_travel) {
    const auto knot = static_cast<std::int32_t>(knot_position_);
    const auto way = static_cast<float>(knot_position_ - knot);
    carrier_turns_ += carrier_travel;
    knot_position_ += knot_travel;
    return {key_ + static_cast<std::uint32_t>(knot), way};
  }
  void advance_glide(OscillatorBank& bank, GlidingChunk& chunk);
  void add_bank(const Kernels& kernels, OscillatorBank& bank, Chunk& out);
  void bank_sine(const Kernels& kernels, OscillatorBank& bank, double ratio, Decay decay) const;
  void bank_noise(const Kernels& kernels, OscillatorBank& bank, const BandShape& shape,
                  Decay decay);
  void enter_bank(OscillatorBank& bank, Decay decay) const;
  bool add_partial(std::size_t index, const ChunkClock& clock, const Kernels& kernels,
                   Chunk& out) const;
  bool add_noise(const NoiseDef& noise, const ChunkClock& clock, const Kernels& kernels,
                 Chunk& out);
  void apply_attack(const Kernels& kernels, Chunk& out) const;
  void fade_end(Chunk& out) const;

  const VoiceDef* voice_ = nullptr;
  std::int32_t frames_ = 0;
  std::int32_t frame_ = 0;
  /// How many frames the closing fade lasts, rounded up.
  std::int32_t fade_frames_ = 0;
  /// If no partial is delayed, all rise together, and their sum is given the attack for this long.
  std::int32_t shared_attack_frames_ = 0;
  std::uint32_t key_ = 0;
  /// What keeps the peak at or under 0.5.
  float scale_ = 0;
  /// It has neither glide nor vibrato.
  bool steady_ = false;
  /// The pitch that `retune` gave the next chunk is not flat.
  bool sweeping_ = false;
  /// The voice has been changed since its bank was last filled, which will next be to glide.
  bool changed_ = false;
  float attacks_a_second_ = 0;
  double frame_seconds_ = 0;
  double octaves_a_frame_ = 0;
  double start_step_ = 0;
  double step_ = 0;
  double turns_ = 0;
  double carrier_turns_ = 0;
  double knot_position_ = 0;
  /// Of the noise in a bank that glides.
  [[no_unique_address]] LiveOnly<BandShape> gliding_band_{};
};

}  // namespace anima::detail::sound
