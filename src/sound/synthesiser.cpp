#include "sound/synthesiser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/maths.hpp"
#include "core/spans.hpp"
#include "sound/grains.hpp"
#include "sound/timbre.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {
namespace {

namespace ranges = voice_ranges;

double remaining(float decay, double age) {
  return age > 0 ? two_to_the(decay_slope(decay) * age) : 1;
}

/// The sum of the envelopes at `time`, attacks aside, of what starts no later than `until`.
double envelope_sum(const VoiceDef& voice, double time, double until) {
  double sum = 0;
  for (const PartialDef& partial : voice.partials) {
    const float delay = ranges::delay.hold(partial.delay);
    if (delay > until || delay >= voice.duration) continue;
    sum += ranges::gain.hold(partial.gain) * waveform_of(partial.wave).peak *
           remaining(partial.decay, time - delay);
  }
  if (voice.noise) {
    sum += ranges::gain.hold(voice.noise->gain) * noise_size * remaining(voice.noise->decay, time);
  }
  return sum;
}

/// Of a sine that moves by `step` turns a frame.
Rotation rotation_of(double step, Decay decay) {
  const double fall = two_to_the(double{decay.slope} * chunk_frames);
  const Direction turn =
      step == 0 ? Direction{1, 0} : direction_of(360 * fraction(step * chunk_frames));
  return {static_cast<float>(fall * turn.cosine), static_cast<float>(fall * turn.sine)};
}

}  // namespace

/// Envelopes only fall, so their sum is greatest at some partial's start.
double peak_bound(const VoiceDef& voice) {
  double bound = envelope_sum(voice, 0, 0);
  for (const PartialDef& partial : voice.partials) {
    const float delay = ranges::delay.hold(partial.delay);
    if (delay > 0) bound = std::max(bound, envelope_sum(voice, delay, delay));
  }
  return bound;
}

Synthesiser::Synthesiser(const VoiceDef& voice, float pitch, int sample_rate, std::uint32_t seed)
    : voice_(&voice), key_(noise_key(seed)) {
  if (!ranges::sample_rate.contains(sample_rate)) return;
  const double frames = std::round(double{ranges::duration.hold(voice.duration)} * sample_rate);
  if (frames < 1) return;
  frames_ = static_cast<std::int32_t>(frames);
  frame_seconds_ = 1.0 / sample_rate;
  fade_frames_ = static_cast<std::int32_t>(end_fade_seconds * sample_rate) + 1;
  if (!(pitch > 0) || !std::isfinite(pitch)) return;

  const float glide = glide_of(voice);
  scale_ = static_cast<float>(ceiling / std::max(ceiling, peak_bound(voice)));
  attacks_a_second_ = 1 / ranges::attack.hold(voice.attack);
  octaves_a_frame_ = glide == 1 ? 0 : log_two(double{glide}) / frames;
  start_step_ = step_ = pitch * frame_seconds_;
  const auto delayed = [](const PartialDef& partial) { return partial.delay > 0; };
  if (tuned_for_crowds && spans::none_of(voice.partials, delayed)) {
    shared_attack_frames_ =
        static_cast<std::int32_t>(double{ranges::attack.hold(voice.attack)} * sample_rate) + 1;
  }
  steady_ = glide == 1 && ranges::vibrato_cents.hold(voice.vibrato_cents) == 0;
}

int Synthesiser::next(const Kernels& kernels, SynthesiserCache& cache, Chunk& out) {
  const auto count = static_cast<int>(std::min<std::int32_t>(chunk_frames, frames_left()));
  const bool steady = steady_ && !(built_with_live_sound && std::exchange(sweeping_, false));
  OscillatorBank* const bank = steady && kernels.add_bank != nullptr ? cache.bank() : nullptr;
  if (bank != nullptr && frame_ >= bank->expires) {
    // What still sounds enters again as this chunk is made.
    bank->partials = bank->sines = 0;
    bank->has_noise = bank->complete = false;
    bank->has_knots = bank->has_knots && frame_ > 0;
    bank->glides = built_with_live_sound && std::exchange(changed_, false);
    bank->fastest_step = std::numeric_limits<double>::infinity();
    bank->expires = frame_ + OscillatorBank::life_frames;
  }
  const double last_step = steady || scale_ == 0 ? step_ : step_at(frame_ + chunk_frames);
  add_unbanked({frame_ * frame_seconds_, step_, last_step, bank}, kernels, out);
  if (bank != nullptr) add_bank(kernels, *bank, out);
  if (tuned_for_crowds && frame_ < shared_attack_frames_) apply_attack(kernels, out);
  if (frames_left() - chunk_frames < fade_frames_) fade_end(out);
  turns_ += travel(step_, last_step);
  step_ = last_step;
  frame_ += count;
  return count;
}

void Synthesiser::add_bank(const Kernels& kernels, OscillatorBank& bank, Chunk& out) {
  if constexpr (built_with_live_sound) {
    if (bank.glides) {
      GlidingChunk chunk{};
      advance_glide(bank, chunk);
      return kernels.add_glide(chunk, out);
    }
  }
  kernels.add_bank({&bank, advance_noise(bank), {}, {}}, out);
}

void Synthesiser::bank_sine(const Kernels& kernels, OscillatorBank& bank, double ratio,
                            Decay decay) const {
  const auto index = static_cast<std::size_t>(bank.sines++);
  enter_bank(bank, decay);
  if (built_with_live_sound && bank.glides) {
    kernels.tabulate_glide(decay, index, bank.fadings);
    bank.ratios[index] = ratio;
    bank.fastest_step = std::min(bank.fastest_step, fade_step / ratio);
    return;
  }
  const double step = ratio * step_;
  Oscillator oscillator;
  kernels.tabulate(chirp(fraction(ratio * turns_), step, step), decay, oscillator);
  bank.oscillators[index] = oscillator;
  bank.rotations[index] = rotation_of(step, decay);
}

void Synthesiser::bank_noise(const Kernels& kernels, OscillatorBank& bank, const BandShape& shape,
                             Decay decay) {
  bank.has_noise = true;
  enter_bank(bank, decay);
  if constexpr (built_with_live_sound) {
    if (bank.glides) {
      // With no phase, the cosines of its rows and columns are their sizes.
      kernels.tabulate({}, decay, bank.carrier);
      bank.carrier_rotation = rotation_of(0, decay);
      bank.fastest_step =
          std::min(bank.fastest_step, shape.fastest_step(OscillatorBank::fastest_knots));
      *gliding_band_ = shape;
      return;
    }
  }
  const double step = shape.centre(step_);
  const double pace = shape.pace(step);
  kernels.tabulate(chirp(fraction(carrier_turns_), step, step), decay, bank.carrier);
  bank.knot_pace = static_cast<float>(pace);
  bank.carrier_rotation = rotation_of(step, decay);
  bank.carrier_travel = travel(step, step);
  bank.knot_travel = travel(pace, pace);
}

/// Writes to `out` what the bank does not make. Whatever has become fit for it enters it instead.
void Synthesiser::add_unbanked(const ChunkClock& clock, const Kernels& kernels, Chunk& out) {
  out.fill(0);
  if (scale_ == 0) return;
  OscillatorBank* const bank = clock.bank();
  std::uint64_t banked = bank != nullptr ? bank->partials : 0;
  bool complete = true;
  for (std::size_t i = 0; i < voice_->partials.size(); ++i, banked >>= 1) {
    if ((banked & 1) == 0 && add_partial(i, clock, kernels, out)) complete = false;
  }
  const bool noisy = voice_->noise && (bank == nullptr || !bank->has_noise);
  if (noisy && add_noise(*voice_->noise, clock, kernels, out)) complete = false;
  if (bank != nullptr) bank->complete = complete;
}

/// Makes the bank expire by the time that a new sine in it has died away.
void Synthesiser::enter_bank(OscillatorBank& bank, Decay decay) const {
  const double left = faded_exponent - decay.exponent;
  if (decay.slope * static_cast<double>(bank.expires - frame_) < left) {
    bank.expires = frame_ + static_cast<std::int32_t>(left / decay.slope) + 1;
  }
}

float Synthesiser::loudness() const {
  const double time = frame_ * frame_seconds_;
  return scale_ * static_cast<float>(envelope_sum(*voice_, time, ranges::delay.high));
}

double Synthesiser::step_at(std::int32_t frame) const {
  double octaves = octaves_a_frame_ * std::min(frame, frames_);
  if (const float cents = ranges::vibrato_cents.hold(voice_->vibrato_cents); cents > 0) {
    const double turns = ranges::vibrato_hz.hold(voice_->vibrato_hz) * (frame * frame_seconds_);
    octaves += cents / 1200.0 * sine(static_cast<float>(fraction(turns)));
  }
  return octaves == 0 ? start_step_ : start_step_ * two_to_the(octaves);
}

Decay Synthesiser::decay_of(float gain, float decay, double age) const {
  const double slope = decay_slope(decay);
  return {scale_ * ranges::gain.hold(gain), static_cast<float>(slope * age),
          static_cast<float>(slope * frame_seconds_)};
}

Attack Synthesiser::attack_at(double age) const {
  return {static_cast<float>(age * attacks_a_second_),
          static_cast<float>(frame_seconds_ * attacks_a_second_)};
}

/// This and `add_noise` return false once the part has entered the bank, or has died away.
bool Synthesiser::add_partial(std::size_t index, const ChunkClock& clock, const Kernels& kernels,
                              Chunk& out) const {
  const PartialDef& partial = voice_->partials[index];
  const double age = clock.time - ranges::delay.hold(partial.delay);
  Decay decay = decay_of(partial.gain, partial.decay, age);
  const bool started =
      age + chunk_frames * frame_seconds_ > 0 && !(partial.delay >= voice_->duration);
  if (!started) return true;
  if (decay.exponent < faded_exponent || decay.gain < faintest_gain) return false;

  const double ratio = detuned_ratio(partial);
  const double first_step = ratio * clock.first_step;
  const double last_step = ratio * clock.last_step;
  const double slowest = std::min(first_step, last_step);
  const double fastest = std::max(first_step, last_step);
  if (slowest >= nyquist_step) return !steady_ || (clock.bank() != nullptr && clock.bank()->glides);

  const Chirp phase = chirp(fraction(ratio * turns_), first_step, last_step);
  const Attack attack = shared_attack_frames_ > 0 ? Attack{} : attack_at(age);
  if (partial.wave == Wave::sine && attack.start >= 1 && fastest <= fade_step) {
    OscillatorBank* const bank = clock.bank();
    if (bank == nullptr || bank->sines == OscillatorBank::most_sines || index >= 64) {
      kernels.add_sine(phase, decay, out);
      return true;
    }
    bank_sine(kernels, *bank, ratio, decay);
    bank->partials |= std::uint64_t{1} << index;
    return false;
  }
  Waveform waveform = waveform_of(partial.wave);
  waveform.limit_band(slowest, fastest);
  decay.gain *= waveform.fundamental;
  Chunk envelope;
  kernels.envelope(decay, attack, envelope);
  kernels.add_wave(phase, waveform.harmonics, envelope, out);
  return true;
}

bool Synthesiser::add_noise(const NoiseDef& noise, const ChunkClock& clock, const Kernels& kernels,
                            Chunk& out) {
  Decay decay = decay_of(noise.gain, noise.decay, clock.time);
  if (decay.exponent < faded_exponent || decay.gain < faintest_gain) return false;
  decay.gain *= noise_size;

  const BandShape shape{noise, frame_seconds_};
  const double first = shape.centre(clock.first_step);
  const double last = shape.centre(clock.last_step);
  const double first_pace = shape.pace(first);
  const double last_pace = shape.pace(last);
  const Chirp carrier = chirp(fraction(carrier_turns_), first, last);
  const Attack attack = shared_attack_frames_ > 0 ? Attack{} : attack_at(clock.time);
  const float grains = ranges::grains.hold(noise.grains);
  if (OscillatorBank* const bank = clock.bank(); bank != nullptr && grains == 0 &&
                                                 attack.start >= 1 &&
                                                 first_pace <= OscillatorBank::fastest_knots) {
    bank_noise(kernels, *bank, shape, decay);
    return false;
  }

  Chunk envelope;
  kernels.envelope(decay, attack, envelope);
  if (grains > 0) cut_into_grains(grains, key_, clock.time, frame_seconds_, envelope);
  kernels.add_noise({carrier, chirp(fraction(knot_position_), first_pace, last_pace),
                     key_ + static_cast<std::uint32_t>(knot_position_)},
                    envelope, out);
  carrier_turns_ += travel(first, last);
  knot_position_ += travel(first_pace, last_pace);
  return true;
}

void Synthesiser::apply_attack(const Kernels& kernels, Chunk& out) const {
  Chunk envelope;
  kernels.envelope({.gain = 1}, attack_at(frame_ * frame_seconds_), envelope);
  for (int i = 0; i < chunk_frames; ++i) out[i] *= envelope[i];
}

void Synthesiser::fade_end(Chunk& out) const {
  const auto step = static_cast<float>(frame_seconds_ * (1 / end_fade_seconds));
  for (int i = 0; i < chunk_frames; ++i) {
    out[i] *= raised_cosine(static_cast<float>(frames_left() - 1 - i) * step);
  }
}

}  // namespace anima::detail::sound
