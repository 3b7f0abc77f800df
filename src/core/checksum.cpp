#include "core/checksum.hpp"

#include <array>

namespace anima::detail {

std::uint32_t crc32(std::span<const std::byte> bytes) {
  static constexpr std::array<std::uint32_t, 256> table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t value = byte;
      for (int bit = 0; bit < 8; ++bit) value = value >> 1 ^ ((value & 1) != 0 ? 0xedb88320U : 0);
      remainders[byte] = value;
    }
    return remainders;
  }();
  std::uint32_t sum = 0xffffffffU;
  for (const std::byte byte : bytes) {
    sum = sum >> 8 ^ table[(sum ^ std::to_integer<std::uint32_t>(byte)) & 255];
  }
  return ~sum;
}

}  // namespace anima::detail
