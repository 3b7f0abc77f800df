#pragma once

// Wraps the samples of a rendered voice as a file, for `anima sound` and the gallery.

#include <span>
#include <string>

#include "export/output/sink.hpp"

namespace anima::detail {

/// A 16-bit mono WAV file of samples from -1 to 1.
[[nodiscard]] std::string wav_bytes(std::span<const float> samples, int sample_rate);

/// The same bytes, a piece at a time.
Result<void> write_wav(std::span<const float> samples, int sample_rate, const exports::Sink& sink);

}  // namespace anima::detail
