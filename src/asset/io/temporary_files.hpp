#pragma once

// The hidden files that exist only while a `FileSet` is being written. None outlasts its purpose:
// its owner removes it, an interrupted program removes it with `abandon_writes`, and after a crash
// the next program to write into that folder does.

#include <anima/core/result.hpp>

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "asset/io/stream.hpp"

namespace anima::detail {

/// A locked file in one folder, `.anima-N-N`, and the temporary files named after it,
/// `.anima-N-N.N`. The system frees the lock when its process dies, which is how another process
/// tells leftovers from files in use.
class TemporaryFiles {
 public:
  using Pointer = std::unique_ptr<TemporaryFiles>;

  /// Makes the folder if it is missing. An error is the system's reason alone.
  [[nodiscard]] static Result<Pointer> in(const std::filesystem::path& folder);
  /// The same under the name `.anima-lock`, so it waits for whoever has that.
  [[nodiscard]] static Result<Pointer> exclusively_in(const std::filesystem::path& folder);

  TemporaryFiles(const TemporaryFiles&) = delete;
  TemporaryFiles& operator=(const TemporaryFiles&) = delete;
  /// Removes the files, and the folders that it made if nothing else has been put in them.
  ~TemporaryFiles();

  /// A name that no file has. Call it, and make the file, under `hold_off_abandoning`.
  [[nodiscard]] std::filesystem::path next_name();

 private:
  TemporaryFiles() = default;
  static Result<Pointer> claim(const std::filesystem::path& folder, bool exclusive);
  void remove_all();
  friend void abandon_writes();

  std::filesystem::path lock_path_;
  Stream lock_;
  unsigned count_ = 0;
  /// The deepest first.
  std::vector<std::filesystem::path> made_folders_;
};

/// While this is held, `abandon_writes` waits, and so does every other thread that asks for it.
[[nodiscard]] std::unique_lock<std::recursive_mutex> hold_off_abandoning();

/// For a program that is about to end: lets a commit in progress finish, removes every temporary
/// file, and blocks all later writes. Call it from a thread, not from a signal handler.
void abandon_writes();

}  // namespace anima::detail
