#include "sound/live/controls.hpp"

#include "core/maths.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {
namespace {

/// What `from` is multiplied by in each of `steps` to reach `to`.
double factor_between(double from, double to, double steps) {
  const double x = (to - from) / (to + from);
  if (std::abs(x) > 0.03) return two_to_the(log_two(to / from) / steps);
  // A game that sets a pitch in every frame moves it by less than a semitone. Then this is half the
  // logarithm, and the power is a ratio, within a thirtieth of a cent.
  const double half = x + x * x * x / 3;
  return (steps + half) / (steps - half);
}

}  // namespace

Controls::Controls(const Start& start)
    : seed_(start.seed),
      gain_(start.gain),
      pan_(std::isnan(start.pan) ? 0 : voice_ranges::pan.hold(start.pan)),
      panning_{{start.gain, start.gain}, {pan_.value(), pan_.value()}},
      pitch_(start.pitch),
      pitch_before_(pitch_),
      voice_(start.voice) {
  if (!voice_->live) return;
  for (std::size_t i = 0; i < voice_->live->inputs.size(); ++i) {
    inputs_[i] = Ramp{voice_->live->inputs[i].initial};
  }
}

GainRamp Controls::gains() const {
  constexpr float a_frame = 1.f / chunk_frames;
  const Gains from = panned(panning_.gains[0], panning_.pans[0]);
  const Gains to = panned(panning_.gains[1], panning_.pans[1]);
  return {from, {(to.left - from.left) * a_frame, (to.right - from.right) * a_frame}};
}

void Controls::set_gain(float gain, std::int64_t chunks) {
  gain_.aim(gain, chunks);
  if (chunks == 0) panning_.gains[1] = gain;
  gains_moving_ = true;
}

void Controls::set_pan(float pan, std::int64_t chunks) {
  pan_.aim(pan, chunks);
  if (chunks == 0) panning_.pans[1] = pan;
  gains_moving_ = true;
}

void Controls::set_pitch(float pitch, std::int64_t chunks) {
  // `play` takes any pitch, but the kernels cannot sweep from one that is absurd.
  pitch_ = chunks == 0 ? pitch : std::clamp(pitch_, 1.0, 1e5);
  pitch_target_ = pitch;
  pitch_chunks_ = pitch_ == pitch_target_ ? 0 : chunks;
  pitch_factor_ =
      pitch_chunks_ == 0 ? 1 : factor_between(pitch_, pitch, static_cast<double>(chunks));
  pitch_moving_ = true;
}

}  // namespace anima::detail::sound
