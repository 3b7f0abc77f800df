#pragma once

// What the plain curves and their SIMD twins share. `data_of(ease)` shows an ease's kind and
// numbers, and an `EaseData` converts back to an `Ease`.

#include <anima/ease/ease.hpp>

#include <cmath>
#include <span>

namespace anima::detail {

/// The pairs of t and value of a CSS `linear()`; empty for any other curve.
[[nodiscard]] inline std::span<const float> stops_of(const EaseData& data) {
  const float* first = data.kind == EaseKind::borrowed_stops ? data.borrowed : data.numbers;
  return {first, std::size_t{2} * data.stop_count};
}

/// Swings in the length of an elastic curve, or in each half of `in_out_elastic`.
[[nodiscard]] constexpr float elastic_swings(EaseMode mode) {
  return mode == EaseMode::in_out ? 1 / 0.45f : 1 / 0.3f;
}

/// The logistic function at −5, where `sigmoid` starts.
inline constexpr float sigmoid_floor = 0.00669285092f;

/// Keeps a t that is a rounding error short of a step's edge from falling on the step before.
inline constexpr float step_nudge = 1 + 0x1p-21f;

/// A spring's swing shrinks as e^(−decay·t), which leaves at most a thousandth of it at t = 1.
inline constexpr float spring_decay = 9.25f;

/// In radians. It is never zero, so that the critically damped spring needs no formula of its own.
[[nodiscard]] inline float spring_frequency(float bounce) {
  return spring_decay * std::sqrt(bounce * (2 - bounce)) / (1 - bounce) + 1e-3f;
}

/// The spring's position before it is scaled to end on 1.
[[nodiscard]] float spring_response(float frequency, float t);

}  // namespace anima::detail
