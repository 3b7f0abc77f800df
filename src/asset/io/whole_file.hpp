#pragma once

// Reads or writes one file in one call. For several files that belong together, see file_set.hpp.

#include <anima/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace anima::detail {

/// The file appears whole or not at all, and missing folders are made. Links, permissions and the
/// owner are kept; a read-only file and a link that leads nowhere are refused. With `durable`, the
/// bytes reach the disk before the name does.
Result<void> write_whole_file(const std::filesystem::path& path, std::string_view bytes,
                              bool durable = false);

/// Refuses what is not a regular file, or is over `max_bytes`. A file that is replaced meanwhile
/// gives all of its old bytes, or all of its new ones.
[[nodiscard]] Result<std::string> read_whole_file(const std::filesystem::path& path,
                                                  std::size_t max_bytes);

}  // namespace anima::detail
