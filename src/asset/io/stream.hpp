#pragma once

// An open file, and the few things that reading and writing whole files ask of the operating
// system. All that differs between Windows and POSIX is in stream.cpp.

#include <anima/core/result.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace anima::detail {

/// A call that returns false leaves its reason in `errno`.
class Stream {
 public:
  Stream() = default;
  /// `mode` is that of `fopen`.
  Stream(const std::filesystem::path& path, std::string_view mode);

  explicit operator bool() const { return file_ != nullptr; }
  [[nodiscard]] std::FILE* get() const { return file_.get(); }

  /// The size of the file that was opened, whatever has taken its name since.
  [[nodiscard]] std::optional<std::uintmax_t> size() const;

  bool write(std::string_view bytes);
  /// Ends the file after `size` bytes.
  bool truncate(std::uintmax_t size);
  /// Returns once the bytes are on the disk.
  bool sync();
  bool close();

  /// Locks the file against every other `Stream` until this one is closed, or its process dies.
  /// False only while another holds the lock: a file system without locks counts as free.
  bool try_lock();
  void wait_for_lock();
  /// False once the file has been removed from `path`, or replaced there.
  [[nodiscard]] bool is_at(const std::filesystem::path& path) const;

  /// Gives the file the permissions of `model` and, where this user may, its owner and group.
  void copy_access_from(const std::filesystem::path& model);

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Closer> file_;
};

/// Whether the file is closed to this user, or marked read-only, which binds root too. One that
/// another run removes meanwhile is not.
[[nodiscard]] bool is_read_only(const std::filesystem::path& path);

/// Makes the renames in a folder survive a power cut, where the file system allows it.
void sync_folder(const std::filesystem::path& folder);

/// "cannot VERB PATH: REASON".
[[nodiscard]] Error cannot(std::string_view verb, const std::filesystem::path& path,
                           std::string_view reason);

[[nodiscard]] std::error_code last_error();

}  // namespace anima::detail
