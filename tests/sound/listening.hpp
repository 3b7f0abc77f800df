#pragma once

// Measures of a sound, and voices to take them of.

#include <anima/library/library.hpp>
#include <anima/sound/mixer.hpp>

#include <span>
#include <string>
#include <vector>

#include "core/access.hpp"
#include "sound/render_voice.hpp"

namespace anima::testing {

using Samples = std::vector<float>;

/// A voice with a handle to it, as a library would give.
class HeldVoice {
 public:
  explicit HeldVoice(detail::VoiceDef voice) : def_(std::move(voice)) {}
  HeldVoice(const HeldVoice&) = delete;
  HeldVoice& operator=(const HeldVoice&) = delete;

  operator Voice() const { return detail::Access::handle<Voice>(&slot_); }

 private:
  detail::VoiceDef def_;
  const detail::VoiceDef* slot_ = &def_;
};

/// A voice that is loaded from the keys of its table, but for its name.
class WrittenVoice {
 public:
  explicit WrittenVoice(const std::string& keys);

  operator Voice() const { return library_.voice("written"); }

 private:
  Library library_;
};

detail::VoiceDef tone_voice(float duration, const detail::PartialDef& partial);
detail::VoiceDef noise_voice(float duration, const detail::NoiseDef& noise);

/// Uses every key.
detail::VoiceDef rich_voice();

struct Stereo {
  Samples left;
  Samples right;
};

Stereo listen(Mixer& mixer, std::size_t frames, std::size_t block = 256);

void append(Samples& to, const Samples& more);
void append(Stereo& to, const Stereo& more);

/// From one time to another, in seconds.
std::span<const float> slice(const Samples& samples, int rate, double from, double to);

/// NaN if any sample is.
double peak(std::span<const float> samples);
double mean(std::span<const float> samples);
double rms(std::span<const float> samples);
double largest_step(std::span<const float> samples);
/// The largest second difference, which shows a step far smaller than a wave's own slope.
double largest_kink(std::span<const float> samples);
/// That of a pure sine.
double kink_of_sine(double size, double hz, int rate);
/// Infinite if the lengths differ.
double largest_difference(std::span<const float> a, std::span<const float> b);

/// From the first and last rising zero crossings.
double frequency(std::span<const float> samples, int rate);

/// The size of the sine at `hz`.
double amplitude_at(std::span<const float> samples, int rate, double hz);

/// The share of the power in each bin from 0 Hz to half the rate.
struct Spectrum {
  std::vector<double> shares;
  double bin_hz = 0;

  [[nodiscard]] double share_between(double low_hz, double high_hz) const;
  [[nodiscard]] double centroid() const;
  [[nodiscard]] double strongest() const;
  /// In Hz: the width of a flat band that has the same entropy.
  [[nodiscard]] double width() const;
};

Spectrum spectrum(std::span<const float> samples, int rate);

}  // namespace anima::testing
