#pragma once

// From the text of a Lottie file to an `Animation`.

#include <string>
#include <string_view>

#include "asset/import/lottie/model/animation.hpp"
#include "asset/io/source_file.hpp"

namespace anima::detail::art::lottie {

/// Throws a `Refusal`.
[[nodiscard]] Animation read_animation(const SourceFile& file);

/// The id of the animation that the manifest of a .lottie opens with; empty if it does not say.
[[nodiscard]] std::string first_in_manifest(std::string_view manifest);

}  // namespace anima::detail::art::lottie
