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

/// The pack that the first release made of `beacon.toml`.
inline Bytes fixture_pack() {
  const std::string text = read_file(source_path("tests/data/format1/beacon.pack"));
  const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

inline Library fixture_source() {
  return must_load(load_library(source_path("tests/data/format1/beacon.toml")));
}

}  // namespace anima::testing
