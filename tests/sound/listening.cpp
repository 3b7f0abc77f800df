#include "listening.hpp"

#include <anima/asset.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <numeric>

namespace anima::testing {
namespace {

constexpr double turn = 2 * std::numbers::pi;
using Complex = std::complex<double>;

std::vector<Complex> fourier(const std::vector<Complex>& values) {
  const std::size_t half = values.size() / 2;
  if (half == 0) return values;
  std::vector<Complex> even(half);
  std::vector<Complex> odd(half);
  for (std::size_t i = 0; i < half; ++i) {
    even[i] = values[2 * i];
    odd[i] = values[2 * i + 1];
  }
  even = fourier(even);
  odd = fourier(odd);
  std::vector<Complex> bins(values.size());
  const Complex step = std::polar(1.0, -turn / static_cast<double>(values.size()));
  Complex twist = 1;
  for (std::size_t i = 0; i < half; ++i, twist *= step) {
    bins[i] = even[i] + twist * odd[i];
    bins[i + half] = even[i] - twist * odd[i];
  }
  return bins;
}

}  // namespace

detail::VoiceDef tone_voice(float duration, const detail::PartialDef& partial) {
  detail::VoiceDef voice;
  voice.duration = duration;
  voice.partials = {partial};
  return voice;
}

detail::VoiceDef noise_voice(float duration, const detail::NoiseDef& noise) {
  detail::VoiceDef voice;
  voice.duration = duration;
  voice.noise = noise;
  return voice;
}

detail::VoiceDef rich_voice() {
  using detail::Wave;
  return {.name = "rich",
          .duration = 0.25f,
          .attack = 0.01f,
          .glide = 1.5f,
          .vibrato_hz = 9,
          .vibrato_cents = 40,
          .partials = {{.decay = 6},
                       {.ratio = 2.76f, .gain = 0.5f, .decay = 12, .detune = 9, .delay = 0.03f},
                       {.ratio = 0.5f, .gain = 0.4f, .decay = 3, .wave = Wave::saw},
                       {.ratio = 1.5f, .gain = 0.3f, .delay = 0.1f, .wave = Wave::square},
                       {.ratio = 3, .gain = 0.3f, .decay = 5, .wave = Wave::triangle}},
          .noise = detail::NoiseDef{.gain = 0.6f, .ratio = 6, .q = 1.5f, .decay = 4, .grains = 70}};
}

WrittenVoice::WrittenVoice(const std::string& keys) {
  Result<Library> library = parse_library("[[voice]]\nname = 'written'\n" + keys);
  if (library) {
    library_ = std::move(*library);
  } else {
    ADD_FAILURE() << library.error().message();
  }
}

void append(Samples& to, const Samples& more) { to.insert(to.end(), more.begin(), more.end()); }

void append(Stereo& to, const Stereo& more) {
  append(to.left, more.left);
  append(to.right, more.right);
}

Stereo listen(Mixer& mixer, std::size_t frames, std::size_t block) {
  Samples both(2 * frames, 9);
  for (std::size_t done = 0; done < frames; done += block) {
    mixer.render(std::span{both}.subspan(2 * done, 2 * std::min(block, frames - done)));
  }
  Stereo stereo;
  for (std::size_t i = 0; i < frames; ++i) {
    stereo.left.push_back(both[2 * i]);
    stereo.right.push_back(both[2 * i + 1]);
  }
  return stereo;
}

std::span<const float> slice(const Samples& samples, int rate, double from, double to) {
  const auto frame = [&](double time) {
    return std::min(static_cast<std::size_t>(std::lround(time * rate)), samples.size());
  };
  return std::span{samples}.subspan(frame(from), frame(to) - frame(from));
}

double peak(std::span<const float> samples) {
  float most = 0;
  for (const float sample : samples) {
    if (std::isnan(sample)) return sample;
    most = std::max(most, std::abs(sample));
  }
  return most;
}

double mean(std::span<const float> samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double rms(std::span<const float> samples) {
  return std::sqrt(std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0) /
                   static_cast<double>(samples.size()));
}

double largest_step(std::span<const float> samples) {
  return largest_difference(samples.first(samples.size() - 1), samples.subspan(1));
}

double largest_kink(std::span<const float> samples) {
  Samples kinks(samples.size());
  for (std::size_t i = 2; i < samples.size(); ++i) {
    kinks[i] = (samples[i] - samples[i - 1]) - (samples[i - 1] - samples[i - 2]);
  }
  return peak(kinks);
}

double kink_of_sine(double size, double hz, int rate) {
  return size * std::pow(2 * std::sin(std::numbers::pi * hz / rate), 2);
}

double largest_difference(std::span<const float> a, std::span<const float> b) {
  if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
  Samples difference(a.size());
  std::transform(a.begin(), a.end(), b.begin(), difference.begin(), std::minus{});
  return peak(difference);
}

double frequency(std::span<const float> samples, int rate) {
  std::vector<double> crossings;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] < 0 && samples[i] >= 0) {
      crossings.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
    }
  }
  if (crossings.size() < 2) return 0;
  return rate * static_cast<double>(crossings.size() - 1) / (crossings.back() - crossings.front());
}

double amplitude_at(std::span<const float> samples, int rate, double hz) {
  const auto count = static_cast<double>(samples.size());
  Complex sum;
  double i = 0;
  for (const float sample : samples) {
    sum += sample * (1 - std::cos(turn * i / count)) * std::polar(1.0, turn * hz * i / rate);
    ++i;
  }
  return 2 * std::abs(sum) / count;
}

double Spectrum::share_between(double low_hz, double high_hz) const {
  double sum = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const double hz = static_cast<double>(i) * bin_hz;
    if (hz >= low_hz && hz <= high_hz) sum += shares[i];
  }
  return sum;
}

double Spectrum::centroid() const {
  double sum = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) sum += shares[i] * static_cast<double>(i);
  return sum * bin_hz;
}

double Spectrum::strongest() const {
  const auto bin = std::max_element(shares.begin(), shares.end()) - shares.begin();
  return static_cast<double>(bin) * bin_hz;
}

double Spectrum::width() const {
  double entropy = 0;
  for (const double share : shares) entropy -= share > 0 ? share * std::log(share) : 0;
  return std::exp(entropy) * bin_hz;
}

Spectrum spectrum(std::span<const float> samples, int rate) {
  std::vector<Complex> padded(samples.begin(), samples.end());
  padded.resize(std::bit_ceil(samples.size()));
  const std::vector<Complex> bins = fourier(padded);
  Spectrum result{{}, rate / static_cast<double>(bins.size())};
  for (std::size_t i = 0; i <= bins.size() / 2; ++i) result.shares.push_back(std::norm(bins[i]));
  const double total = std::accumulate(result.shares.begin(), result.shares.end(), 0.0);
  for (double& share : result.shares) share /= total;
  return result;
}

}  // namespace anima::testing
