#pragma once

// Turns the paths that a user gives into the list of files to load. Every poll of a live library
// starts here.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "asset/diagnostics/report.hpp"

namespace anima::detail {

/// What the disk says of a file without its being read.
struct Stamp {
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written{};

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// That of a missing file is like no other's.
[[nodiscard]] Stamp stamp_of(const std::filesystem::path& path);

/// A disk's clock ticks coarsely, so a file that was written just now may be written again with
/// the same stamp. It is settled once that cannot happen.
[[nodiscard]] bool is_settled(const Stamp& stamp);

struct FoundFile {
  std::filesystem::path path;
  /// The same, in UTF-8.
  std::string name;
  Stamp stamp;
};

/// The files among `paths` and the `*.toml` files under the folders among them, by name. A file
/// that can be reached in several ways is there once. Hidden and backup files are left out.
[[nodiscard]] std::vector<FoundFile> find_files(std::span<const std::filesystem::path> paths,
                                                Report& report);

}  // namespace anima::detail
