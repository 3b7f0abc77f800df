#pragma once

#include <span>
#include <string>

namespace anima::detail {

/// A 16-bit mono WAV file of samples from -1 to 1.
[[nodiscard]] std::string wav_bytes(std::span<const float> samples, int sample_rate);

}  // namespace anima::detail
