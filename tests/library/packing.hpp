#pragma once

#include <cstring>
#include <vector>

#include "figure/rig.hpp"
#include "library/contents.hpp"
#include "support/files.hpp"

namespace anima::testing {

using Bytes = std::vector<std::byte>;

inline Bytes pack_of(const Library& library) {
  return detail::write_pack(detail::LibraryAccess::listed(library));
}

inline std::string refusal_of(std::span<const std::byte> bytes) {
  return Library::from_pack(bytes).error().message();
}

inline std::uint32_t word_at(const Bytes& bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < 4; ++i) word |= static_cast<std::uint32_t>(bytes.at(at + i)) << 8 * i;
  return word;
}

inline void put_word(Bytes& bytes, std::size_t at, std::uint32_t word) {
  for (std::size_t i = 0; i < 4; ++i) bytes.at(at + i) = static_cast<std::byte>(word >> 8 * i);
}

inline std::size_t find_text(const Bytes& bytes, std::string_view text) {
  return std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()}.find(text);
}

inline Bytes stored_pack(const std::string& name) {
  const std::string text = read_file(source_path("tests/data/" + name));
  const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

/// The pack that the first release made of `beacon.toml`.
inline Bytes fixture_pack() { return stored_pack("format1/beacon.pack"); }

inline Library fixture_source() {
  return must_load(load_library(source_path("tests/data/format1/beacon.toml")));
}

}  // namespace anima::testing
