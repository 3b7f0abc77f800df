// The part of `Synthesiser` that follows a sound's `Controls` while they move.

#include <algorithm>
#include <array>

#include "sound/live/controls.hpp"
#include "sound/synthesiser.hpp"

namespace anima::detail::sound {

void Synthesiser::retune(double first, double last, SynthesiserCache& cache) {
  if (scale_ == 0) return;
  start_step_ = first * frame_seconds_;
  step_ = steady_ ? start_step_ : step_at(frame_);
  start_step_ = last * frame_seconds_;
  sweeping_ = first != last;
  changed_ = true;
  const OscillatorBank* const bank = cache.bank();
  if (bank != nullptr && (sweeping_ || !bank->glides || step_ > bank->fastest_step)) cache.clear();
}

/// Where the pitch and the noise are in this chunk. The noise then moves on to the next.
void Synthesiser::advance_glide(OscillatorBank& bank, GlidingChunk& chunk) {
  chunk.bank = &bank;
  chunk.turns = turns_;
  chunk.step = step_;
  if (!bank.has_noise) return;
  const double step = gliding_band_->centre(step_);
  const double pace = gliding_band_->pace(step);
  chunk.carrier_turns = nearest_phase(carrier_turns_);
  chunk.carrier_step = static_cast<float>(step);
  chunk.knot_pace = static_cast<float>(pace);
  chunk.spline = advance_noise(step * chunk_frames, pace * chunk_frames);
}

std::size_t Synthesiser::plan_glide(OscillatorBank& bank, Controls& controls, Channels out,
                                    std::span<GlidingChunk> chunks) {
  if (!controls.flat()) return 0;
  changed_ = changed_ || controls.moving();
  const double seconds = frame_seconds_;
  const double most_seconds = seconds * (1 + Controls::widest_flat_step);
  std::size_t count = 0;
  for (; count < chunks.size(); ++count) {
    if (controls.pitch_reached() * most_seconds > bank.fastest_step) break;
    GlidingChunk& chunk = chunks[count];
    controls.advance();
    chunk.out = out.from(count * chunk_frames);
    chunk.panning = controls.panning();
    const double step = step_ = controls.mean_pitch() * seconds;
    advance_glide(bank, chunk);
    turns_ += step * chunk_frames;
  }
  start_step_ = step_;
  frame_ += static_cast<std::int32_t>(count) * chunk_frames;
  return count;
}

}  // namespace anima::detail::sound
