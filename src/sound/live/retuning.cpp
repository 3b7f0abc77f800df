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
void Synthesiser::advance_glide(const OscillatorBank& bank, GlidePlace& place) {
  place.turns = turns_;
  place.step = step_;
  if (!bank.has_noise) return;
  const double step = gliding_band_->centre(step_);
  const double pace = gliding_band_->pace(step);
  const auto knot = static_cast<std::int32_t>(knot_position_);
  place.carrier_turns = static_cast<float>(fraction(carrier_turns_));
  place.carrier_step = static_cast<float>(step);
  place.knot_pace = static_cast<float>(pace);
  place.spline = {key_ + static_cast<std::uint32_t>(knot),
                  static_cast<float>(knot_position_ - knot)};
  carrier_turns_ += step * chunk_frames;
  knot_position_ += pace * chunk_frames;
}

void Synthesiser::plan_glide(const OscillatorBank& bank, std::size_t frames, Controls& controls,
                             BankRun& run) {
  const std::size_t most = controls.flat() ? std::min(frames / chunk_frames, run.glides.size()) : 0;
  const std::int32_t end = bank_end(bank);
  const double most_seconds = frame_seconds_ * (1 + Controls::widest_flat_step);
  std::size_t chunks = 0;
  for (; chunks < most && frame_ < end; frame_ += chunk_frames) {
    if (controls.pitch_reached() * most_seconds > bank.fastest_step) break;
    changed_ = changed_ || controls.moving();
    GlidePlace& place = run.glides[chunks++];
    place.gains = controls.advance();
    start_step_ = step_ = controls.pitch().first * frame_seconds_;
    advance_glide(bank, place);
    turns_ += step_ * chunk_frames;
  }
  run.chunks = chunks;
}

}  // namespace anima::detail::sound
