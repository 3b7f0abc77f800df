#pragma once

// Eases from the text that C gives, for `anima_ease` and for tweens.

#include <anima/ease/ease.hpp>

#include "c/context.hpp"

namespace anima::c {

/// Null text is linear. The ease works for as long as the context lives, and the pointer until the
/// next call. Null, with the error set, for text that is no ease.
[[nodiscard]] const Ease* ease_of(Context* cx, const char* text);

}  // namespace anima::c
