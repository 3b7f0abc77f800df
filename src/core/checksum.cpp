#include "core/checksum.hpp"

#include <array>

#include "core/tuning.hpp"

namespace anima::detail {

std::uint32_t crc32(std::span<const std::byte> bytes) {
  constexpr int bits = tuned_for_crowds ? 8 : 4;
  static constexpr auto table = [] {
    std::array<std::uint32_t, 1 << bits> remainders{};
    for (std::uint32_t index = 0; index < remainders.size(); ++index) {
      std::uint32_t value = index;
      for (int bit = 0; bit < bits; ++bit)
        value = value >> 1 ^ ((value & 1) != 0 ? 0xedb88320U : 0);
      remainders[index] = value;
    }
    return remainders;
  }();
  std::uint32_t sum = 0xffffffffU;
  for (const std::byte byte : bytes) {
    sum ^= std::to_integer<std::uint32_t>(byte);
    for (int done = 0; done < 8; done += bits) sum = sum >> bits ^ table[sum % table.size()];
  }
  return ~sum;
}

}  // namespace anima::detail
