#pragma once

// The checksum that guards packs and save slots.

#include <cstddef>
#include <cstdint>
#include <span>

namespace anima::detail {

/// The CRC-32 of zlib and PNG.
[[nodiscard]] std::uint32_t crc32(std::span<const std::byte> bytes);

}  // namespace anima::detail
