#include "asset/build/loudest_setting.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "asset/diagnostics/limits.hpp"
#include "sound/synthesiser.hpp"
#include "sound/timbre.hpp"

#ifndef ANIMA_WITHOUT_LIVE_SOUND

namespace anima::detail {
namespace {

/// How much a filter passes of each kind of source. It follows the pitch as they do, so this is the
/// same at every pitch.
class FilterResponse {
 public:
  explicit FilterResponse(const FilterDef& filter)
      : kind_(filter.kind),
        cutoff_(voice_ranges::ratio.hold(filter.ratio)),
        q_(voice_ranges::filter_q.hold(filter.q)) {}

  /// Its harmonics cannot add up to more than their sizes, nor can any wave overshoot by more than
  /// the area under the filter's ringing.
  [[nodiscard]] double of(const PartialDef& partial) const {
    const sound::Waveform wave = sound::waveform_of(partial.wave);
    const double ratio = sound::detuned_ratio(partial);
    double sum = 0;
    for (int k = 1; k <= wave.harmonics.last; k += wave.harmonics.stride) {
      sum += std::abs(wave.harmonics.weight(k)) * at(k * ratio);
    }
    const double ringing = 1 / std::tanh(std::numbers::pi / 2 / std::sqrt(4 * q_ * q_ - 0.999));
    return std::min(sum * wave.fundamental / wave.peak,
                    kind_ == FilterKind::highpass ? 1 + ringing : std::max(ringing, 1.3));
  }

  /// The most that it passes within the band's width.
  [[nodiscard]] double of(const NoiseDef& band) const {
    const double centre = voice_ranges::ratio.hold(band.ratio);
    const double reach = centre / (2 * voice_ranges::q.hold(band.q));
    const double low = std::max(centre - reach, 0.0);
    const double high = centre + reach;
    return std::max({at(low), at(high), at(std::clamp(cutoff_, low, high))});
  }

 private:
  [[nodiscard]] double at(double ratio) const {
    const double x = ratio / cutoff_;
    const double passed = kind_ == FilterKind::lowpass    ? 1
                          : kind_ == FilterKind::bandpass ? x / q_
                                                          : x * x;
    return passed / std::sqrt((1 - x * x) * (1 - x * x) + (x / q_) * (x / q_));
  }

  FilterKind kind_;
  double cutoff_;
  double q_;
};

class LoudestSearch {
 public:
  LoudestSearch(const VoiceDef& voice, Cost& cost)
      : voice_(voice), live_(*voice.live), cost_(cost) {
    for (const Formula& formula : live_.formulas) steps_ += formula.program.steps.size();
    for (const PartialDef& partial : voice.partials) {
      // It may be summed at the start of each of the others, and its harmonics are filtered.
      steps_ += 2 * voice.partials.size();
      if (live_.filter && partial.wave != Wave::sine) steps_ += sound::most_harmonics;
    }
  }

  /// Moves one variable at a time to wherever it is loudest, until none of them finds more.
  [[nodiscard]] LoudestSetting climb_from(float start) {
    constexpr int places = 16;
    constexpr int most_rounds = 3;
    const std::size_t count = live_.inputs.size() + live_.lfos.size();
    VoiceVariables best;
    best.fill(start);
    double loudest = peak_at(best);
    std::size_t settled = 0;
    for (std::size_t turn = 0; turn < most_rounds * count && settled < count; ++turn, ++settled) {
      VoiceVariables tried = best;
      for (int place = 0; place <= places && cost_.steps <= max_library_steps; ++place) {
        tried[turn % count] = static_cast<float>(place) / places;
        const double peak = peak_at(tried);
        if (peak <= loudest) continue;
        loudest = peak;
        best = tried;
        settled = 0;
      }
    }
    return {loudest, best};
  }

 private:
  /// Stands a plain voice in for the live one, with the filter's effect in its gains.
  double peak_at(const VoiceVariables& variables) {
    // Leaves room in the range of a gain for what the filter adds.
    constexpr double shrink = 1.0 / 128;
    cost_.steps += steps_;
    const VoiceSetting setting{voice_, variables};
    const FilterResponse response{setting.filter};
    const auto gain_of = [&](const auto& source) {
      const double passed = live_.filter ? response.of(source) : 1;
      return static_cast<float>(shrink * passed * voice_ranges::gain.hold(source.gain));
    };
    plain_.duration = live_.hold ? 2 * voice_ranges::delay.high : voice_.duration;
    plain_.partials.assign(setting.partials.begin(),
                           setting.partials.begin() + std::ssize(voice_.partials));
    for (PartialDef& partial : plain_.partials) partial.gain = gain_of(partial);
    for (std::size_t i = 0; i <= live_.bands.size(); ++i) {
      const NoiseDef& band = setting.bands[i];
      plain_.partials.push_back({.gain = sound::noise_size * gain_of(band), .decay = band.decay});
    }
    return sound::peak_bound(plain_) / shrink;
  }

  const VoiceDef& voice_;
  const LiveDef& live_;
  Cost& cost_;
  /// Of one setting.
  std::size_t steps_ = 50;
  VoiceDef plain_;
};

}  // namespace

LoudestSetting loudest_setting(const VoiceDef& voice, Cost& cost) {
  LoudestSearch search{voice, cost};
  // From the middle, no product of several inputs starts at zero.
  return std::ranges::max({search.climb_from(1), search.climb_from(0.5f), search.climb_from(0)}, {},
                          &LoudestSetting::peak);
}

}  // namespace anima::detail

#endif
