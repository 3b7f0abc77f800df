#pragma once

// Turns a voice and a pitch into chunks of mono samples. It works out what each partial does in a
// chunk, and the kernels fill in the frames. The mixer and `render_voice` both use it.

#include <cstdint>

#include "sound/kernels.hpp"
#include "sound/voice_def.hpp"

namespace anima::detail::sound {

/// One voice being sounded at one pitch. Each partial is worked out from the time and the phase of
/// the pitch, so this is the same few bytes however many partials there are.
class Synthesiser {
 public:
  Synthesiser() = default;

  /// `voice` must outlive it. A pitch that is not positive and finite gives silence, and a sample
  /// rate out of range no frames at all.
  Synthesiser(const VoiceDef& voice, float pitch, int sample_rate, std::uint32_t seed);

  [[nodiscard]] std::int32_t frames_left() const { return frames_ - frame_; }

  /// Makes the next chunk, and returns how many of its frames belong to the voice.
  int next(const Kernels& kernels, Chunk& out);

  /// A bound on every sample still to come.
  [[nodiscard]] float loudness() const;

 private:
  /// What the partials and the noise of one chunk share. Steps are turns of the pitch a frame.
  struct ChunkClock {
    double time;
    double first_step;
    double last_step;
  };

  [[nodiscard]] double step_at(std::int32_t frame) const;
  [[nodiscard]] Decay decay_of(float gain, float decay, double age) const;
  [[nodiscard]] Attack attack_at(double age) const;
  void add_partial(const PartialDef& partial, const ChunkClock& clock, const Kernels& kernels,
                   Chunk& out) const;
  void add_noise(const NoiseDef& noise, const ChunkClock& clock, const Kernels& kernels,
                 Chunk& out);
  void fade_end(Chunk& out) const;

  const VoiceDef* voice_ = nullptr;
  std::int32_t frames_ = 0;
  std::int32_t frame_ = 0;
  std::uint32_t key_ = 0;
  /// What keeps the peak at or under 0.5.
  float scale_ = 0;
  float attacks_a_second_ = 0;
  double frame_seconds_ = 0;
  double octaves_a_frame_ = 0;
  double start_step_ = 0;
  double step_ = 0;
  double turns_ = 0;
  double carrier_turns_ = 0;
  double knot_position_ = 0;
};

}  // namespace anima::detail::sound
