#pragma once

// The constants that the pack's reader and writer share. docs/packs.md describes its bytes.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::detail {
struct Contents;
}  // namespace anima::detail

namespace anima::detail::pack {

static_assert(std::endian::native == std::endian::little, "a pack's arrays are used in place");

inline constexpr std::array<unsigned char, 8> magic{0x89, 'A', 'N', 'I', 'M', 'A', '\r', '\n'};

/// Where the header's words are. The checksum covers all that follows it.
inline constexpr std::size_t checksum_at = 8;
inline constexpr std::size_t written_version_at = 12;
inline constexpr std::size_t needed_version_at = 16;
inline constexpr std::size_t size_at = 20;
inline constexpr std::size_t header_size = 24;

/// Four letters as the word that opens a section.
[[nodiscard]] constexpr std::uint32_t tag(const char* letters) {
  std::uint32_t word = 0;
  for (int i = 3; i >= 0; --i) word = word << 8 | static_cast<std::uint32_t>(letters[i]);
  return word;
}

/// The first section. One for each of `asset_kinds` follows it.
inline constexpr std::uint32_t outlines_tag = tag("OUTL");

/// An index that refers to nothing.
inline constexpr std::uint32_t none = 0xffff'ffff;

/// `write_pack`, but a pack that would be over `most_bytes` takes no memory and comes back empty.
[[nodiscard]] std::vector<std::byte> write_within(const Contents& contents, std::size_t most_bytes);

/// Writes the size and then the checksum into a pack's header.
void seal(std::span<std::byte> bytes);

}  // namespace anima::detail::pack
