#pragma once

// Finding things by the names that C gives. A name that is null or is not there sets an error that
// suggests the nearest, and gives an empty handle or -1.

#include <anima/shape/text.hpp>

#include <span>
#include <string_view>

#include "c/objects.hpp"

namespace anima::c {

/// `owner` has no `noun` called `name`.
Failure fail_name(Context* cx, std::string_view owner, const char* noun, const char* name,
                  std::span<const std::string_view> names);
/// The same among the animator's names of that kind, such as `ANIMA_PARTS`.
Failure fail_name(Context* cx, const AnimatorObject& object, std::int32_t kind, const char* name);

[[nodiscard]] Figure find_figure(Context* cx, const LibraryObject& object, const char* name);
[[nodiscard]] Voice find_voice(Context* cx, const LibraryObject& object, const char* name);
[[nodiscard]] Font find_font(Context* cx, const LibraryObject& object, const char* name);

/// The figure's own, or else its library's.
[[nodiscard]] Clip find_clip(Context* cx, const AnimatorObject& object, const char* name);
[[nodiscard]] int find_part(Context* cx, const AnimatorObject& object, const char* name);
/// With no name, the first.
[[nodiscard]] Layer find_layer(Context* cx, AnimatorObject& object, const char* name);

}  // namespace anima::c
