#pragma once

// What an Ease is made of.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>

namespace anima {
class Ease;
}

namespace anima::detail {

enum class EaseKind : std::uint8_t {
  linear,
  quadratic,  // Newlib defines `quad` as a macro.
  cubic,
  quart,
  quint,
  sine,
  expo,
  circ,
  back,  // numbers: k
  elastic,
  bounce,
  poly,    // numbers: n
  settle,  // numbers: decay
  sigmoid,
  hold,
  spring,          // numbers: bounce
  bezier,          // numbers: x1, y1, x2, y2
  steps,           // numbers: how many levels, jumps at the start, jumps in all
  stops,           // numbers: t and value, `stop_count` times
  borrowed_stops,  // the same, at `borrowed`
  function,
};

/// `out` mirrors a kind's curve, and `in_out` joins the two. Kinds after `poly` are always `in`.
enum class EaseMode : std::uint8_t { in, out, in_out };

inline constexpr std::size_t inline_stops = 12;
inline constexpr float back_pull = 1.70158f;
inline constexpr float largest_ease_argument = 1e6f;

struct WrappedEase {
  float (*call)(const void* function, float t);
  alignas(double) unsigned char function[88];
};

struct EaseData {
  EaseKind kind = EaseKind::linear;
  EaseMode mode = EaseMode::in;
  std::uint32_t stop_count = 0;
  union {
    float numbers[2 * inline_stops] = {};
    const float* borrowed;
    WrappedEase wrapped;
  };
};

constexpr const EaseData& data_of(const Ease& ease);

/// NaN counts as zero.
constexpr float ease_argument(float value, float least = -largest_ease_argument,
                              float most = largest_ease_argument) {
  const float number = value < 0 || value > 0 ? value : 0;
  return number < least ? least : number > most ? most : number;
}

constexpr EaseData ease_in(EaseKind kind, float argument = 0) {
  return {.kind = kind, .mode = EaseMode::in, .numbers = {argument}};
}
constexpr EaseData ease_out(EaseKind kind, float argument = 0) {
  return {.kind = kind, .mode = EaseMode::out, .numbers = {argument}};
}
constexpr EaseData ease_in_out(EaseKind kind, float argument = 0) {
  return {.kind = kind, .mode = EaseMode::in_out, .numbers = {argument}};
}

template <class F>
concept EaseFunction = std::is_invocable_r_v<float, const F&, float> ||
                       std::is_invocable_r_v<float, const F&, float, float, float, float>;

template <class F>
EaseData wrap_ease(const F& function) {
  static_assert(std::is_trivially_copyable_v<F> && sizeof(F) <= sizeof(WrappedEase::function) &&
                    alignof(F) <= alignof(double),
                "an Ease copies its function: capture only a few numbers or pointers");
  EaseData data{.kind = EaseKind::function, .wrapped = {}};
  if constexpr (!std::is_empty_v<F>) {
    std::memcpy(data.wrapped.function, static_cast<const void*>(&function), sizeof(F));
  }
  data.wrapped.call = [](const void* stored, float t) {
    const F& f = *std::launder(static_cast<const F*>(stored));
    if constexpr (std::is_invocable_v<const F&, float>) {
      return static_cast<float>(f(t));
    } else {
      return static_cast<float>(f(t, 0.f, 1.f, 1.f));
    }
  };
  return data;
}

}  // namespace anima::detail
