#include "render/kernels/dither.hpp"

namespace anima::detail {

void widen_plain(const std::uint8_t* bits, int count, std::uint8_t* greys) {
  for (int i = 0; i < count; ++i) {
    const int byte = bits[i];
    for (int x = 0; x < 8; ++x) *greys++ = (byte << x & 0x80) != 0 ? 255 : 0;
  }
}

void dither_plain(const std::uint8_t* greys, int count, int y, std::uint8_t* bits) {
  for (int i = 0; i < count; ++i) {
    int byte = 0;
    for (const int threshold : dither_thresholds[y % 8]) {
      byte = 2 * byte + (*greys++ >= threshold ? 1 : 0);
    }
    bits[i] = static_cast<std::uint8_t>(byte);
  }
}

}  // namespace anima::detail
