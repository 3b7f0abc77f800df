#pragma once

// The constants of the pack. docs/packs.md describes its bytes.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace anima::detail::pack {

static_assert(std::endian::native == std::endian::little, "a pack's arrays are used in place");

inline constexpr std::array<unsigned char, 8> magic{0x89, 'A', 'N', 'I', 'M', 'A', '\r', '\n'};
inline constexpr std::uint32_t version = 1;

/// Where the header's words are. The checksum covers all that follows it.
inline constexpr std::size_t checksum_at = 8;
inline constexpr std::size_t written_version_at = 12;
inline constexpr std::size_t needed_version_at = 16;
inline constexpr std::size_t size_at = 20;
inline constexpr std::size_t header_size = 24;

[[nodiscard]] constexpr std::uint32_t tag(const char (&letters)[5]) {
  std::uint32_t word = 0;
  for (int i = 3; i >= 0; --i) word = word << 8 | static_cast<std::uint32_t>(letters[i]);
  return word;
}

/// In the order of the pack, in which each refers only to those before it.
enum Section : std::uint8_t { outlines, clips, voices, haptics, bursts, figures };
inline constexpr std::array<std::uint32_t, 6> section_tags{tag("OUTL"), tag("CLIP"), tag("VOIC"),
                                                           tag("HAPT"), tag("BRST"), tag("FIGR")};

/// An index that refers to nothing.
inline constexpr std::uint32_t none = 0xffff'ffff;

/// The asset format's limits.
inline constexpr std::size_t max_figures = 100'000;
inline constexpr std::size_t max_parts = 4096;
inline constexpr std::size_t max_levels = 256;
inline constexpr std::size_t max_keys = 100'000;
inline constexpr std::size_t max_partials = 256;
inline constexpr std::size_t max_particles = 4096;

/// Writes the size and then the checksum into a pack's header.
void seal(std::span<std::byte> bytes);

}  // namespace anima::detail::pack
