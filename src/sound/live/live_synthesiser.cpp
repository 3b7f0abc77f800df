#include "sound/live/live_synthesiser.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "core/spans.hpp"
#include "sound/grains.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {
namespace {

namespace ranges = voice_ranges;

/// A gain that an expression makes jump takes this long to cross its whole range.
constexpr double fastest_swell_seconds = 0.005;
/// How long the guard takes to give back a factor of e.
constexpr double guard_recovery_seconds = 0.5;

bool has_formula(const LiveDef& live, std::size_t band, Formula::Key key) {
  return spans::any_of(live.formulas, [&](const Formula& formula) {
    return formula.owner == Formula::Owner::band && formula.index == band && formula.key == key;
  });
}

}  // namespace

void LiveSynthesiser::Position::move(double by) {
  way += by;
  const auto passed = static_cast<std::uint32_t>(way);
  whole += passed;
  way -= passed;
}

void LiveSynthesiser::Crackles::gate(float rate, double frame_seconds, Chunk& envelope) {
  const auto cells_a_frame = static_cast<float>(rate * frame_seconds);
  for (float& level : envelope) {
    if (wait <= 0 && progress >= 1 && rate > 0) {
      const double length = crackle_length(1.0 / rate);
      progress = 0;
      step = static_cast<float>(frame_seconds / length);
      strength = next_strength;
      cell += 2;
      next_strength = crackle_strength(random_fraction(cell + 1));
      const float next_place = random_fraction(cell) * static_cast<float>(1 - length * rate);
      wait = 1 - place + next_place;
      place = next_place;
    }
    level *= progress < 1 ? crackle_shape(strength, progress) : 0;
    progress = std::min(progress + step, 1.f);
    wait -= cells_a_frame;
  }
}

LiveSynthesiser::LiveSynthesiser(const Controls& controls, int sample_rate)
    : voice_(&controls.voice()),
      frame_seconds_(1.0 / sample_rate),
      scale_(static_cast<float>(ceiling / std::max<double>(ceiling, voice_->live->peak))),
      loudness_(ceiling),
      attacks_a_second_(1 / ranges::attack.hold(voice_->attack)),
      glide_octaves_(log_two(double{glide_of(*voice_)})) {
  const LiveDef& live = *voice_->live;
  const double frames = std::round(double{ranges::duration.hold(voice_->duration)} * sample_rate);
  end_ = live.hold ? Controls::never : static_cast<std::int64_t>(frames);
  fade_frames_ = (live.hold ? ranges::release.hold(live.release) : end_fade_seconds) * sample_rate;
  glide_frames_ = std::max(frames, 1.0);

  const std::uint32_t key = noise_key(controls.seed());
  for (std::size_t i = 0; i < live.inputs.size(); ++i) variables_[i] = controls.input(i);
  for (std::uint32_t i = 0; i < live.lfos.size(); ++i) {
    lfos_[i].cycles.whole = scramble(key - 1 - i);
    variables_[live.inputs.size() + i] = lfo_value(i);
  }
  const VoiceSetting setting{*voice_, variables_};
  take_setting(setting);
  last_filter_def_ = filter_def_;
  for (std::size_t i = 0; i < voice_->partials.size(); ++i) {
    PartialState& partial = partials_[i];
    partial.level.gain = partial.level.wanted;
    partial.last_ratio = partial.ratio;
    partial.delay = ranges::delay.hold(setting.partials[i].delay);
  }
  for (std::uint32_t i = 0; i < band_count(); ++i) {
    BandState& band = bands_[i];
    band.level.gain = band.level.wanted;
    band.last_shape = band.shape;
    band.knots.whole = i == 0 ? key : scramble(key + i);
    band.crackles.cell = ~band.knots.whole;
    band.crackling = band.grains > 0 || has_formula(live, i, Formula::Key::grains);
  }
}

int LiveSynthesiser::next(const Kernels& kernels, Controls& controls, Chunk& out) {
  if (end_ == Controls::never && frame_ >= controls.release_frame()) {
    end_ = frame_ + static_cast<std::int64_t>(fade_frames_) + 1;
  }
  advance_variables(controls);
  const Steps steps = advance_pitch(controls.pitch());

  out.fill(0);
  loudness_ = 0;
  for (std::size_t i = 0; i < voice_->partials.size(); ++i) {
    add_partial(kernels, partials_[i], voice_->partials[i].wave, steps, out);
  }
  for (std::size_t i = 0; i < band_count(); ++i) add_band(kernels, bands_[i], steps, out);
  if (const auto& filter = voice_->live->filter) apply_filter(filter->kind, steps, out);
  hold_under_ceiling(out);
  if (static_cast<double>(end_ - frame_ - chunk_frames) < fade_frames_) fade_end(out);

  const auto count = static_cast<int>(std::min<std::int64_t>(chunk_frames, end_ - frame_));
  frame_ += count;
  return count;
}

float LiveSynthesiser::lfo_value(std::size_t index) const {
  const Position at = lfos_[index].cycles;
  const auto way = static_cast<float>(at.way);
  if (voice_->live->lfos[index].wave == LfoWave::sine) {
    return raised_cosine(2 * std::min(way, 1 - way));
  }
  const float from = random_fraction(at.whole);
  return from + (random_fraction(at.whole + 1) - from) * raised_cosine(way);
}

void LiveSynthesiser::take_setting(const VoiceSetting& setting) {
  const auto take_level = [&](const auto& numbers, Level& level) {
    level.wanted = scale_ * ranges::gain.hold(numbers.gain);
    level.slope = decay_slope(numbers.decay);
  };
  for (std::size_t i = 0; i < voice_->partials.size(); ++i) {
    take_level(setting.partials[i], partials_[i].level);
    partials_[i].ratio = detuned_ratio(setting.partials[i]);
  }
  for (std::size_t i = 0; i < band_count(); ++i) {
    take_level(setting.bands[i], bands_[i].level);
    bands_[i].shape = {setting.bands[i], frame_seconds_};
    bands_[i].grains = ranges::grains.hold(setting.bands[i].grains);
  }
  for (std::size_t i = 0; i < lfos_.size(); ++i) {
    lfos_[i].rate = ranges::lfo_rate.hold(setting.rates[i]);
  }
  filter_def_.ratio = ranges::ratio.hold(setting.filter.ratio);
  filter_def_.q = ranges::filter_q.hold(setting.filter.q);
}

/// Takes the numbers that the voice has at the end of this chunk.
void LiveSynthesiser::advance_variables(Controls& controls) {
  const LiveDef& live = *voice_->live;
  const VoiceVariables before = variables_;
  for (std::size_t i = 0; i < live.inputs.size(); ++i) variables_[i] = controls.advance_input(i);
  for (std::size_t i = 0; i < live.lfos.size(); ++i) {
    lfos_[i].cycles.move(lfos_[i].rate * frame_seconds_ * chunk_frames);
    variables_[live.inputs.size() + i] = lfo_value(i);
  }
  if (variables_ != before) take_setting({*voice_, variables_});
}

LiveSynthesiser::Steps LiveSynthesiser::advance_pitch(PitchSpan pitch) {
  const double glided = std::min(static_cast<double>(frame_ + chunk_frames) / glide_frames_, 1.0);
  vibrato_turns_ = fraction(vibrato_turns_ + ranges::vibrato_hz.hold(voice_->vibrato_hz) *
                                                 frame_seconds_ * chunk_frames);
  const double octaves =
      glide_octaves_ * glided + ranges::vibrato_cents.hold(voice_->vibrato_cents) / 1200.0 *
                                    sine(static_cast<float>(vibrato_turns_));
  const double first_bend = last_bend_;
  last_bend_ = octaves == 0 ? 1 : two_to_the(octaves);
  return {pitch.first * first_bend * frame_seconds_, pitch.last * last_bend_ * frame_seconds_};
}

/// Moves `level` on by a chunk, and writes its course times `size`. False if that is silence.
bool LiveSynthesiser::make_envelope(const Kernels& kernels, Level& level, double age, float size,
                                    Chunk& out) {
  const double chunk_seconds = chunk_frames * frame_seconds_;
  const float from = level.gain;
  const float most = std::max({static_cast<float>(ceiling), from, level.wanted}) *
                     static_cast<float>(chunk_seconds / fastest_swell_seconds);
  level.gain = std::clamp(level.wanted, from - most, from + most);
  if (age + chunk_seconds <= 0) {
    loudness_ += level.gain;
    return false;
  }
  if (age <= 0) level.exponent = level.slope * age;
  if (level.exponent < faded_exponent) return false;
  const Decay decay{size, static_cast<float>(level.exponent),
                    static_cast<float>(level.slope * frame_seconds_)};
  level.exponent += level.slope * chunk_seconds;
  if (std::max(from, level.gain) < faintest_gain) return false;

  loudness_ += level.gain * two_to_the(static_cast<float>(level.exponent));
  const Attack attack{static_cast<float>(std::min(age * attacks_a_second_, 1.0)),
                      static_cast<float>(frame_seconds_ * attacks_a_second_)};
  kernels.envelope(decay, attack, out);
  const float step = (level.gain - from) / chunk_frames;
  for (int i = 0; i < chunk_frames; ++i) out[i] *= from + static_cast<float>(i) * step;
  return true;
}

void LiveSynthesiser::add_partial(const Kernels& kernels, PartialState& partial, Wave wave,
                                  Steps steps, Chunk& out) {
  const double first = partial.last_ratio * steps.first;
  const double last = partial.ratio * steps.last;
  const double turns = partial.turns;
  partial.turns = fraction(turns + travel(first, last));
  partial.last_ratio = partial.ratio;

  Waveform waveform = waveform_of(wave);
  const double age = static_cast<double>(frame_) * frame_seconds_ - partial.delay;
  Chunk envelope;
  if (!make_envelope(kernels, partial.level, age, waveform.fundamental, envelope)) return;
  if (std::min(first, last) >= nyquist_step) return;
  waveform.limit_band(std::min(first, last), std::max(first, last));
  kernels.add_wave(chirp(turns, first, last), waveform.harmonics, envelope, out);
}

void LiveSynthesiser::add_band(const Kernels& kernels, BandState& band, Steps steps, Chunk& out) {
  const double first = band.last_shape.centre(steps.first);
  const double last = band.shape.centre(steps.last);
  const double first_pace = band.last_shape.pace(first);
  const double last_pace = band.shape.pace(last);
  band.last_shape = band.shape;

  const double age = static_cast<double>(frame_) * frame_seconds_;
  Chunk envelope;
  if (!make_envelope(kernels, band.level, age, noise_size, envelope)) return;
  if (band.crackling) band.crackles.gate(band.grains, frame_seconds_, envelope);
  kernels.add_noise({chirp(band.turns, first, last), chirp(band.knots.way, first_pace, last_pace),
                     band.knots.whole},
                    envelope, out);
  band.turns = fraction(band.turns + travel(first, last));
  band.knots.move(travel(first_pace, last_pace));
}

void LiveSynthesiser::apply_filter(FilterKind kind, Steps steps, Chunk& out) {
  const auto tuning = [&](const FilterDef& def, double step) {
    return Filter::Tuning{std::max(def.ratio * step, lowest_band_hz * frame_seconds_), def.q};
  };
  filter_.process(kind, tuning(last_filter_def_, steps.first), tuning(filter_def_, steps.last),
                  out);
  last_filter_def_ = filter_def_;
}

/// The loader's search can miss a loud setting, and a filter can overshoot. Then the first crest
/// that would pass the ceiling is flattened there, and the voice stays turned down for a while.
void LiveSynthesiser::hold_under_ceiling(Chunk& out) {
  // Between the ceiling and 0.5, so that rounding does not trip it.
  constexpr float most = 0.49999f;
  if (guard_ == 1) {
    int loud = 0;
    for (const float sample : out) loud += std::abs(sample) > most ? 1 : 0;
    if (loud == 0) return;
  }
  const auto recovery = static_cast<float>(1 + frame_seconds_ / guard_recovery_seconds);
  for (float& sample : out) {
    guard_ = std::min(guard_ * recovery, 1.f);
    if (std::abs(sample) * guard_ > most) guard_ = most / std::abs(sample);
    sample *= guard_;
  }
}

void LiveSynthesiser::fade_end(Chunk& out) {
  const auto step = static_cast<float>(1 / fade_frames_);
  const auto left = static_cast<std::int32_t>(end_ - frame_ - 1);
  for (int i = 0; i < chunk_frames; ++i) {
    out[i] *= raised_cosine(static_cast<float>(left - i) * step);
  }
  loudness_ *= raised_cosine(static_cast<float>(left) * step);
}

}  // namespace anima::detail::sound
