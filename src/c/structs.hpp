#pragma once

// The C API's structs: their defaults, reading and writing one that may be of an earlier or a later
// release, and the engine's value for each.

#include <anima/core/placement.hpp>
#include <anima/shape/stroke.hpp>

#include <bit>
#include <cstddef>
#include <optional>

#include "c/context.hpp"

namespace anima::c {

/// Where a struct has a pointer that Anima follows, or 0.
template <class T>
inline constexpr std::size_t pointer_of = 0;
template <>
inline constexpr std::size_t pointer_of<anima_layer_options> = offsetof(anima_layer_options, mask);
template <>
inline constexpr std::size_t pointer_of<anima_stroke> = offsetof(anima_stroke, dash);
template <>
inline constexpr std::size_t pointer_of<anima_gradient> = offsetof(anima_gradient, stops);
template <>
inline constexpr std::size_t pointer_of<anima_draw_style> = offsetof(anima_draw_style, gradient);
template <>
inline constexpr std::size_t pointer_of<anima_surface> = offsetof(anima_surface, pixels);
template <>
inline constexpr std::size_t pointer_of<anima_sound_options> = offsetof(anima_sound_options, bus);

/// Copies what both structs have, but for `size` itself, and never half of the pointer at
/// `pointer`. False, with the error set, if the caller's size cannot be right.
bool copy_fields(Context* cx, void* to, const void* from, const void* callers, std::size_t our_size,
                 std::size_t pointer);

/// What every `_init` does.
void init_fields(void* target, std::size_t size, const void* defaults, std::size_t our_size,
                 std::size_t pointer);

template <class T>
void init(T* target, std::size_t size, const T& defaults = {}) {
  init_fields(target, size, &defaults, sizeof(T), pointer_of<T>);
}

/// Fills `whole` from the caller's struct, which may be null, over the defaults that `init` gives.
template <class T>
bool read(Context* cx, const T* given, void (*init)(T*, std::size_t), T& whole) {
  init(&whole, sizeof whole);
  return given == nullptr || copy_fields(cx, &whole, given, given, sizeof(T), pointer_of<T>);
}

template <class T>
bool write(Context* cx, T* target, const char* name, const T& whole) {
  return cx->given(target, name) &&
         copy_fields(cx, target, &whole, target, sizeof(T), pointer_of<T>);
}

/// For a struct that never grows, and that the engine lays out the same way.
template <class T, class Value>
bool put(Context* cx, T* target, const char* name, const Value& value) {
  if (!cx->given(target, name)) return false;
  *target = std::bit_cast<T>(value);
  return true;
}

[[nodiscard]] inline Color color_of(const anima_color& color) {
  return std::bit_cast<Color>(color);
}
[[nodiscard]] inline Affine affine_of(const anima_affine& m) { return std::bit_cast<Affine>(m); }
[[nodiscard]] inline Vec2 vec2_of(const anima_vec2& point) { return {point.x, point.y}; }

// Each gives nothing, with the error set, for a struct that is wrong.
[[nodiscard]] std::optional<Placement> placement_of(Context* cx, const anima_placement* given);
[[nodiscard]] std::optional<Stroke> stroke_of(Context* cx, const anima_stroke* given);

}  // namespace anima::c
