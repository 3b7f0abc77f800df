#pragma once

// What the game can change of one sound: its gain, pan, pitch and inputs, and when it is released.
// They move once a chunk, by the sound's own clock, so the size of the blocks does not matter.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "sound/kernels/kernels.hpp"
#include "sound/live/live_def.hpp"
#include "sound/live/ramp.hpp"

namespace anima::detail::sound {

/// In Hz, at the two ends of a chunk.
struct PitchSpan {
  double first = 0;
  double last = 0;
};

/// How a sound is played.
struct Start {
  const VoiceDef* voice = nullptr;
  float pitch = 0;
  float gain = 0;
  float pan = 0;
  std::uint32_t seed = 0;
};

/// It belongs to the audio thread.
class alignas(64) Controls {
 public:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
  /// A pitch that moves by less than 8 cents in a chunk keeps its mean all through it, which the
  /// quick kernels need. The phase is the same at the chunk's end, and at 1 kHz the sidebands that
  /// this makes are 50 dB down.
  static constexpr double widest_flat_step = 0.0046;

  Controls() = default;
  explicit Controls(const Start& start);

  // Each of these gets there in so many chunks. With none it jumps, which is only for a sound that
  // has not begun.
  void set_gain(float gain, std::int64_t chunks);
  void set_pan(float pan, std::int64_t chunks);
  void set_pitch(float pitch, std::int64_t chunks);
  void set_input(std::size_t input, float value, std::int64_t chunks) {
    inputs_[input].aim(value, chunks);
  }
  /// At that frame of the sound, or at the first chunk after it.
  void release_at(std::int64_t frame) { release_frame_ = frame; }

  /// Whether `advance` would change the gains or the pitch.
  [[nodiscard]] bool moving() const { return gains_moving_ || pitch_moving_; }

  /// Whether the pitch is flat in each chunk to come, and so within `widest_flat_step` of the last.
  [[nodiscard]] bool flat() const { return std::abs(pitch_factor_ - 1) < widest_flat_step; }
  /// In Hz, at the end of the chunk.
  [[nodiscard]] double pitch_reached() const { return pitch_; }

  /// Moves the gains and the pitch on to the next chunk.
  void advance() {
    if (pitch_moving_) advance_pitch();
    if (gains_moving_) advance_gains();
  }
  /// Moves an input on to the end of the next chunk.
  float advance_input(std::size_t input) {
    inputs_[input].advance();
    return inputs_[input].value();
  }

  // Of the chunk that it has been moved to.
  [[nodiscard]] const Panning& panning() const { return panning_; }
  [[nodiscard]] GainRamp gains() const;
  [[nodiscard]] double mean_pitch() const { return (pitch_before_ + pitch_) / 2; }
  [[nodiscard]] PitchSpan pitch() const {
    return flat() ? PitchSpan{mean_pitch(), mean_pitch()} : PitchSpan{pitch_before_, pitch_};
  }
  [[nodiscard]] float input(std::size_t input) const { return inputs_[input].value(); }

  [[nodiscard]] const VoiceDef& voice() const { return *voice_; }
  [[nodiscard]] std::uint32_t seed() const { return seed_; }
  [[nodiscard]] std::int64_t release_frame() const { return release_frame_; }
  [[nodiscard]] bool holding() const {
    return voice_->live && voice_->live->hold && release_frame_ == never;
  }
  /// The most gain that it has, or is on its way to.
  [[nodiscard]] float greatest_gain() const { return std::max(gain_.value(), gain_.target()); }

 private:
  void advance_gains() {
    gains_moving_ = gain_.moving() || pan_.moving();
    gain_.advance();
    pan_.advance();
    panning_ = {{panning_.gains[1], gain_.value()}, {panning_.pans[1], pan_.value()}};
  }

  void advance_pitch() {
    pitch_before_ = pitch_;
    pitch_moving_ = pitch_chunks_ > 0;
    if (pitch_moving_) {
      pitch_ = --pitch_chunks_ > 0 ? pitch_ * pitch_factor_ : pitch_target_;
    } else {
      pitch_factor_ = 1;
    }
  }

  // Each stays true for one chunk after its ramps have arrived, which is the first steady one.
  bool gains_moving_ = false;
  bool pitch_moving_ = false;
  std::uint32_t seed_ = 0;
  Ramp gain_;
  Ramp pan_;
  Panning panning_{};
  /// It moves evenly in octaves.
  double pitch_ = 0;
  double pitch_before_ = 0;
  double pitch_factor_ = 1;
  double pitch_target_ = 0;
  std::int64_t pitch_chunks_ = 0;
  const VoiceDef* voice_ = nullptr;
  std::int64_t release_frame_ = never;
  std::array<Ramp, max_voice_inputs> inputs_;
};

}  // namespace anima::detail::sound
