#pragma once

// The file or folder that a studio follows. It turns the loader's names for its files into the
// absolute paths that drafts are kept under, and is the only way by which the studio writes them.

#include <anima/core/result.hpp>

#include <filesystem>
#include <optional>
#include <string>

#include "asset/io/source_file.hpp"

namespace anima::studio {

class LibraryRoot {
 public:
  /// With no path it is the built-in library, which can be read but not written.
  explicit LibraryRoot(std::optional<std::filesystem::path> path);

  [[nodiscard]] bool builtin() const { return !path_; }
  /// The same from any working directory, and different for another library.
  [[nodiscard]] std::string identity() const { return detail::to_utf8(real_path_); }

  /// `name` is a `SourceFile::name` of the library.
  [[nodiscard]] std::string absolute_path(const std::string& name) const;
  [[nodiscard]] bool contains(const std::string& absolute_path) const;
  /// The other way round; nothing for a file that is not of the library. It searches the folder.
  [[nodiscard]] std::optional<std::string> name_at(const std::string& absolute_path) const;

  /// Nothing if the file is gone, or cannot be read.
  [[nodiscard]] std::optional<detail::SourceFile> read(const std::string& name) const;

  /// Whether it can take more files.
  [[nodiscard]] bool is_folder() const;
  /// The name of a file for an asset called `asset`; if the root is one file, that one's.
  [[nodiscard]] std::string name_for_new(std::string_view asset) const;
  /// Whether it is such a name, and nothing has it yet.
  [[nodiscard]] bool is_new_name(const std::string& name) const;

  /// Only a TOML file inside the root may be written, and not a read-only one.
  [[nodiscard]] Result<void> check_writable(const std::string& name) const;
  /// Writes `text` in the file's own encoding, unless the file has stopped holding `expected`.
  Result<void> write(const std::string& name, const std::string& expected,
                     const std::string& text) const;
  void remove(const std::string& name) const;

 private:
  std::optional<std::filesystem::path> path_;
  std::filesystem::path real_path_;
};

/// Whether there is certainly no file at a draft's absolute path.
[[nodiscard]] bool is_gone(const std::string& absolute_path);

}  // namespace anima::studio
