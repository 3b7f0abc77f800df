#include <anima/stage/save_slots.hpp>

#include <cstdint>
#include <cstdlib>

#include "core/checksum.hpp"

namespace {

void check(std::span<const std::byte> bytes) {
  const anima::Result<anima::SaveSlots> slots = anima::SaveSlots::from_bytes(bytes);
  if (!slots) return;
  const anima::Result<anima::SaveSlots> again = anima::SaveSlots::from_bytes(slots->to_bytes());
  if (!again || *again != *slots) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::span<const std::byte> given = std::as_bytes(std::span(data, size));
  check(given);
  if (size < 4) return 0;
  // Again with the right checksum, to reach what lies behind it.
  std::vector<std::byte> mended(given.begin(), given.end());
  const std::uint32_t sum = anima::detail::crc32(given.first(size - 4));
  for (std::size_t i = 0; i < 4; ++i) mended[size - 4 + i] = static_cast<std::byte>(sum >> 8 * i);
  check(mended);
  return 0;
}
