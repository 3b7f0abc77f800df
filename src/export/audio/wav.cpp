#include "export/audio/wav.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace anima::detail {

Result<void> write_wav(std::span<const float> samples, int sample_rate, const exports::Sink& sink) {
  constexpr std::size_t piece_bytes = 1U << 16U;
  constexpr int sample_bytes = 2;
  const auto data_bytes = static_cast<std::int64_t>(samples.size()) * sample_bytes;
  std::string bytes;
  const auto put = [&](std::int64_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>((value >> (8 * i)) & 0xff);
  };

  bytes += "RIFF";
  put(36 + data_bytes, 4);
  bytes += "WAVEfmt ";
  put(16, 4);
  put(1, 2);  // PCM
  put(1, 2);  // channels
  put(sample_rate, 4);
  put(sample_rate * sample_bytes, 4);
  put(sample_bytes, 2);
  put(8 * sample_bytes, 2);
  bytes += "data";
  put(data_bytes, 4);
  if (!sink(bytes)) return exports::write_failed();
  while (!samples.empty()) {
    const std::size_t count = std::min(samples.size(), piece_bytes / sample_bytes);
    bytes.resize(count * sample_bytes);
    char* at = bytes.data();
    for (const float sample : samples.first(count)) {
      const double exact = std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.f, 32767.f);
      const auto level = static_cast<int>(exact + std::copysign(0.5, exact));
      *at++ = static_cast<char>(level & 0xff);
      *at++ = static_cast<char>(level >> 8 & 0xff);
    }
    if (!sink(bytes)) return exports::write_failed();
    samples = samples.subspan(count);
  }
  return {};
}

std::string wav_bytes(std::span<const float> samples, int sample_rate) {
  std::string bytes;
  static_cast<void>(write_wav(samples, sample_rate, [&](std::string_view piece) {
    bytes += piece;
    return true;
  }));
  return bytes;
}

}  // namespace anima::detail
