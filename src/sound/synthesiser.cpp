#include "sound/synthesiser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/maths.hpp"
#include "sound/grains.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {
namespace {

namespace ranges = voice_ranges;

/// Just under 0.5, which leaves room for rounding.
constexpr double ceiling = 0.49995;
constexpr double end_fade_seconds = 0.006;
constexpr int most_harmonics = 128;
/// What has decayed by this many halvings is not worth making.
constexpr float faded_exponent = -24;

/// A cubic B-spline through unit knots has 151/315 of their power; this makes up for it.
constexpr float noise_size = 1.44433f;
/// The band's half-power width, and how far from its centre it is 50 dB down, in knots a second.
constexpr double band_width = 0.455;
constexpr double band_reach = 0.8;
constexpr double lowest_band_hz = 20;
constexpr double highest_band_step = 0.4;

/// How a wave is made of sines, and the highest that any number of its first harmonics reach.
struct Waveform {
  float fundamental;
  float peak;
  Harmonics harmonics;
};

constexpr Waveform waveform_of(Wave wave) {
  constexpr float pi = std::numbers::pi_v<float>;
  switch (wave) {
    case Wave::triangle:
      return {8 / (pi * pi), 1, {.last = most_harmonics, .stride = 2, .triangle = true}};
    case Wave::square:
      return {4 / pi, 4 / pi, {.last = most_harmonics, .stride = 2}};
    case Wave::saw:
      return {2 / pi, 1.179f, {.last = most_harmonics}};
    default:
      return {1, 1, {}};
  }
}

/// Of a number that is not negative.
double fraction(double value) {
  return value - (value < 0x1p31 ? static_cast<std::int32_t>(value) : std::floor(value));
}

Chirp chirp(double start, double first_step, double last_step) {
  return {static_cast<float>(start), static_cast<float>(first_step),
          static_cast<float>((last_step - first_step) / (2 * chunk_frames))};
}

double travel(double first_step, double last_step) {
  return (first_step + last_step) * (chunk_frames / 2.0);
}

double remaining(float decay, double age) {
  return age > 0 ? two_to_the(-std::numbers::log2e * ranges::decay.hold(decay) * age) : 1;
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

/// Envelopes only fall, so their sum is greatest at some partial's start.
double peak_bound(const VoiceDef& voice) {
  double bound = envelope_sum(voice, 0, 0);
  for (const PartialDef& partial : voice.partials) {
    const float delay = ranges::delay.hold(partial.delay);
    if (delay > 0) bound = std::max(bound, envelope_sum(voice, delay, delay));
  }
  return bound;
}

}  // namespace

Synthesiser::Synthesiser(const VoiceDef& voice, float pitch, int sample_rate, std::uint32_t seed)
    : voice_(&voice), key_(scramble(seed + 0x9e3779b9u)) {
  if (!ranges::sample_rate.contains(sample_rate)) return;
  const double frames = std::round(double{ranges::duration.hold(voice.duration)} * sample_rate);
  if (frames < 1) return;
  frames_ = static_cast<std::int32_t>(frames);
  frame_seconds_ = 1.0 / sample_rate;
  fade_frames_ = static_cast<std::int32_t>(end_fade_seconds * sample_rate) + 1;
  if (!(pitch > 0) || !std::isfinite(pitch)) return;

  const float glide = (voice.allow_fall ? ranges::falling_glide : ranges::glide).hold(voice.glide);
  scale_ = static_cast<float>(ceiling / std::max(ceiling, peak_bound(voice)));
  attacks_a_second_ = 1 / ranges::attack.hold(voice.attack);
  octaves_a_frame_ = log_two(double{glide}) / frames;
  start_step_ = step_ = pitch * frame_seconds_;
  const auto delayed = [](const PartialDef& partial) { return partial.delay > 0; };
  if (tuned_for_crowds && std::ranges::none_of(voice.partials, delayed)) {
    shared_attack_frames_ =
        static_cast<std::int32_t>(double{ranges::attack.hold(voice.attack)} * sample_rate) + 1;
  }
  steady_ = glide == 1 && ranges::vibrato_cents.hold(voice.vibrato_cents) == 0;
}

int Synthesiser::next(const Kernels& kernels, SynthesiserCache& cache, Chunk& out) {
  const auto count = static_cast<int>(std::min<std::int32_t>(chunk_frames, frames_left()));
  OscillatorBank* const bank = steady_ && kernels.add_bank != nullptr ? cache.bank() : nullptr;
  if (bank != nullptr && frame_ >= bank->expires) {
    // What still sounds enters again as this chunk is made.
    bank->partials = bank->sines = 0;
    bank->has_noise = bank->complete = false;
    bank->has_knots = bank->has_knots && frame_ > 0;
    bank->expires = frame_ + OscillatorBank::life_frames;
  }
  const double last_step = steady_ || scale_ == 0 ? step_ : step_at(frame_ + chunk_frames);
  add_unbanked({frame_ * frame_seconds_, step_, last_step, bank}, kernels, out);
  if (bank != nullptr) kernels.add_bank(*bank, advance_noise(*bank), out);
  if (tuned_for_crowds && frame_ < shared_attack_frames_) apply_attack(kernels, out);
  if (frames_left() - chunk_frames < fade_frames_) fade_end(out);
  turns_ += travel(step_, last_step);
  step_ = last_step;
  frame_ += count;
  return count;
}

std::size_t Synthesiser::mix(const Kernels& kernels, SynthesiserCache& cache, std::size_t frames,
                             Gains gains, float* left, float* right) {
  OscillatorBank* const bank = cache.bank();
  if (bank == nullptr || !bank->complete || frame_ < shared_attack_frames_) return 0;
  std::array<SplinePlace, most_bank_chunks> places;
  std::size_t chunks = 0;
  const std::size_t most = std::min(frames / chunk_frames, places.size());
  const std::int32_t end = std::min(bank->expires, frames_ - chunk_frames - fade_frames_);
  for (; chunks < most && frame_ < end; frame_ += chunk_frames) {
    places[chunks++] = advance_noise(*bank);
    turns_ += travel(step_, step_);
  }
  if (chunks > 0) kernels.mix_bank(*bank, std::span{places}.first(chunks), gains, left, right);
  return chunks * chunk_frames;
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

/// Where the spline of the bank's noise is in this chunk. The noise then moves on to the next.
SplinePlace Synthesiser::advance_noise(const OscillatorBank& bank) {
  if (!bank.has_noise) return {};
  const auto knot = static_cast<std::int32_t>(knot_position_);
  const auto way = static_cast<float>(knot_position_ - knot);
  carrier_turns_ += bank.carrier_travel;
  knot_position_ += bank.knot_travel;
  return {key_ + static_cast<std::uint32_t>(knot), way};
}

/// Makes the bank expire by the time that a new sine in it has died away, and returns its rotation.
Rotation Synthesiser::enter_bank(OscillatorBank& bank, double step, Decay decay) const {
  const double left = faded_exponent - decay.exponent;
  if (decay.slope * static_cast<double>(bank.expires - frame_) < left) {
    bank.expires = frame_ + static_cast<std::int32_t>(left / decay.slope) + 1;
  }
  const double fall = two_to_the(double{decay.slope} * chunk_frames);
  const Direction turn = direction_of(360 * fraction(step * chunk_frames));
  return {static_cast<float>(fall * turn.cosine), static_cast<float>(fall * turn.sine)};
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
  const double slope = -std::numbers::log2e * ranges::decay.hold(decay);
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
  if (decay.exponent < faded_exponent || decay.gain < 1e-9f) return false;

  double ratio = ranges::ratio.hold(partial.ratio);
  if (partial.detune != 0) ratio *= two_to_the(ranges::detune.hold(partial.detune) * (1.0 / 1200));
  const double first_step = ratio * clock.first_step;
  const double last_step = ratio * clock.last_step;
  const double slowest = std::min(first_step, last_step);
  const double fastest = std::max(first_step, last_step);
  if (slowest >= nyquist_step) return !steady_;

  const Chirp phase = chirp(fraction(ratio * turns_), first_step, last_step);
  const Attack attack = shared_attack_frames_ > 0 ? Attack{} : attack_at(age);
  if (partial.wave == Wave::sine && attack.start >= 1 && fastest <= fade_step) {
    OscillatorBank* const bank = clock.bank();
    if (bank == nullptr || bank->sines == OscillatorBank::most_sines || index >= 64) {
      kernels.add_sine(phase, decay, out);
      return true;
    }
    kernels.tabulate(phase, decay, bank->oscillators[bank->sines]);
    bank->rotations[bank->sines++] = enter_bank(*bank, first_step, decay);
    bank->partials |= std::uint64_t{1} << index;
    return false;
  }
  Waveform waveform = waveform_of(partial.wave);
  const double most = waveform.harmonics.last;
  waveform.harmonics.last = static_cast<int>(std::min(most, nyquist_step / slowest));
  waveform.harmonics.last_whole = static_cast<int>(std::min(most, fade_step / fastest));
  decay.gain *= waveform.fundamental;
  Chunk envelope;
  kernels.envelope(decay, attack, envelope);
  kernels.add_wave(phase, waveform.harmonics, envelope, out);
  return true;
}

bool Synthesiser::add_noise(const NoiseDef& noise, const ChunkClock& clock, const Kernels& kernels,
                            Chunk& out) {
  Decay decay = decay_of(noise.gain, noise.decay, clock.time);
  if (decay.exponent < faded_exponent || decay.gain < 1e-9f) return false;
  decay.gain *= noise_size;

  // A band that would cross the Nyquist frequency is narrowed and held under it.
  const auto centre = [&](double step) {
    return std::clamp(ranges::ratio.hold(noise.ratio) * step, lowest_band_hz * frame_seconds_,
                      highest_band_step);
  };
  const double knots_a_turn = 1 / (band_width * ranges::q.hold(noise.q));
  const auto pace = [&](double step) {
    return std::min(step * knots_a_turn, (nyquist_step - step) * (1 / band_reach));
  };
  const double first = centre(clock.first_step);
  const double last = centre(clock.last_step);
  const Chirp carrier = chirp(fraction(carrier_turns_), first, last);
  const Attack attack = shared_attack_frames_ > 0 ? Attack{} : attack_at(clock.time);
  const float grains = ranges::grains.hold(noise.grains);
  if (OscillatorBank* const bank = clock.bank(); bank != nullptr && grains == 0 &&
                                                 attack.start >= 1 &&
                                                 pace(first) <= OscillatorBank::fastest_knots) {
    kernels.tabulate(carrier, decay, bank->carrier);
    bank->has_noise = true;
    bank->knot_pace = static_cast<float>(pace(first));
    bank->carrier_rotation = enter_bank(*bank, first, decay);
    bank->carrier_travel = travel(first, first);
    bank->knot_travel = travel(pace(first), pace(first));
    return false;
  }

  Chunk envelope;
  kernels.envelope(decay, attack, envelope);
  if (grains > 0) cut_into_grains(grains, key_, clock.time, frame_seconds_, envelope);
  kernels.add_noise({carrier, chirp(fraction(knot_position_), pace(first), pace(last)),
                     key_ + static_cast<std::uint32_t>(knot_position_)},
                    envelope, out);
  carrier_turns_ += travel(first, last);
  knot_position_ += travel(pace(first), pace(last));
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
