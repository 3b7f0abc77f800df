#pragma once

#include <anima/core/result.hpp>

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace anima::detail {

/// A file that appears whole or not at all. Bytes go to a temporary name beside the target, and
/// `commit` renames it; until then an earlier file is untouched.
class WholeFile {
 public:
  /// Makes the folders on the way. A symbolic link is written through, and a device or a pipe
  /// directly.
  [[nodiscard]] static Result<WholeFile> create(const std::filesystem::path& target);

  WholeFile(WholeFile&& other) noexcept;
  WholeFile& operator=(WholeFile&&) = delete;
  /// Removes the temporary file, unless it was committed.
  ~WholeFile();

  /// A failure is kept, and `commit` reports it.
  void write(std::string_view bytes);
  /// Hands the system what is buffered, so that `failed` shows a full disk before the commit.
  void flush();
  [[nodiscard]] bool failed() const { return error_ != 0; }

  /// With `durable`, the bytes reach the disk before the name does.
  Result<void> commit(bool durable = false);

  /// For a signal handler: removes the temporary files of every `WholeFile` now open.
  static void discard_all();

 private:
  WholeFile() = default;

  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
  int error_ = 0;
  int slot_ = -1;
};

Result<void> write_whole_file(const std::filesystem::path& target, std::string_view bytes,
                              bool durable = false);

/// Refuses what is not a regular file, or is over `max_bytes`.
[[nodiscard]] Result<std::string> read_whole_file(const std::filesystem::path& path,
                                                  std::size_t max_bytes);

}  // namespace anima::detail
