#pragma once

// What a voice's numbers may be. The loader refuses others; the synthesiser holds them to these.

namespace anima::detail::voice_ranges {

struct Range {
  float low;
  float high;

  [[nodiscard]] constexpr bool contains(double value) const {
    return value >= low && value <= high;
  }
  /// NaN gives `low`.
  [[nodiscard]] constexpr float hold(float value) const {
    return value > low ? (value < high ? value : high) : low;
  }
};

inline constexpr Range duration{0, 10};
inline constexpr Range attack{0.001f, 10};
inline constexpr Range glide{0.94f, 16};
inline constexpr Range falling_glide{1.f / 16, 16};
inline constexpr Range vibrato_hz{0, 40};
inline constexpr Range vibrato_cents{0, 1200};

inline constexpr Range ratio{0.01f, 100};
inline constexpr Range gain{0, 100};
inline constexpr Range decay{0, 1000};
inline constexpr Range detune{-2400, 2400};
inline constexpr Range delay{0, 10};
inline constexpr Range q{0.25f, 200};
inline constexpr Range grains{0, 2000};

inline constexpr Range release{0.005f, 10};
inline constexpr Range lfo_rate{0, 40};
inline constexpr Range filter_q{0.5f, 20};
inline constexpr Range vary_pitch{0.25f, 4};
inline constexpr Range vary_gain{0, 4};

inline constexpr int most_voices = 4096;
inline constexpr Range play_gain{0, 16};
inline constexpr Range pan{-1, 1};
inline constexpr Range share{0, 1};
inline constexpr Range pitch{20, 20'000};
inline constexpr Range sample_rate{8000, 384'000};

}  // namespace anima::detail::voice_ranges
