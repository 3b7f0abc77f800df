#pragma once

// The files that a TOML file names by path, such as fonts and artwork. A reader opens them through
// here, so that a live library can tell when the TOML file has to be read again.

#include <anima/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "asset/io/find_files.hpp"

namespace anima::detail {

struct SideFile {
  /// Its path from where the program runs, in UTF-8.
  std::string name;
  std::shared_ptr<const std::string> bytes;
  /// Of the bytes.
  std::uint64_t hash = 0;
};

/// Only the thread that loads may use it.
class SideFiles {
 public:
  /// `owner` is the name of the TOML file.
  explicit SideFiles(std::string_view owner);

  /// `path` is UTF-8, and starts from the owner's folder. One that fails is followed too.
  [[nodiscard]] Result<SideFile> open(std::string_view path, std::size_t max_bytes);

  /// A hash of what has been opened since the last call; zero if nothing has.
  [[nodiscard]] std::uint64_t take_hash();
  /// Frees the bytes that no reader has kept.
  void finish_reading();

  /// Whether opening one of them now would give other bytes, or another error.
  [[nodiscard]] bool changed();

 private:
  struct Followed {
    std::size_t max_bytes = 0;
    /// Of its bytes, or of why there were none.
    std::uint64_t hash = 0;
    /// While the disk gives this, the file has not changed.
    std::optional<Stamp> stamp{};
    std::shared_ptr<const std::string> bytes{};
  };

  [[nodiscard]] static Result<std::string> read(const std::filesystem::path& path, Followed& file);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, Followed> followed_;
  std::size_t total_bytes_ = 0;
  std::uint64_t pending_hash_ = 0;
};

}  // namespace anima::detail
