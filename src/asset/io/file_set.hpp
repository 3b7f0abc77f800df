#pragma once

// Every file that Anima writes goes through here. Its bytes are first staged under a temporary
// name beside it; a commit then puts one or many staged files in place, all of them or none.
//
//     FileSet files;
//     Result<FileChange> image = files.stage("hero.png", pixels);
//     Result<FileChange> data = files.stage("hero.json", text);
//     if (image && data) return files.commit({*image, *data, FileChange::removal("hero-2.png")});
//
// It does not know whose a file is: the caller names only what the user named, or Anima wrote.

#include <anima/core/result.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "asset/io/temporary_files.hpp"

namespace anima::detail {

/// Where a file's bytes go. It returns false once there is no point in going on.
using Sink = std::function<bool(std::string_view bytes)>;
/// Gives a whole file to a sink, piece by piece.
using Writer = std::function<Result<void>(const Sink& sink)>;

/// One step of a commit.
struct FileChange {
  enum class Kind : unsigned char { replace, remove, already_written };

  [[nodiscard]] static FileChange removal(const std::filesystem::path& path) {
    return {Kind::remove, path, {}};
  }

  Kind kind = Kind::replace;
  std::filesystem::path path;
  /// The temporary file that holds the new bytes.
  std::filesystem::path staged;
};

/// Refuses a folder, a read-only file, and a symbolic link that leads nowhere.
Result<void> check_replaceable(const std::filesystem::path& path);

/// Whether anything has that name, be it only a link that leads nowhere.
[[nodiscard]] bool name_is_taken(const std::filesystem::path& path);

class FileSet {
 public:
  /// With `durable`, the bytes reach the disk before their names do.
  explicit FileSet(bool durable = false) : durable_(durable) {}
  FileSet(const FileSet&) = delete;
  FileSet& operator=(const FileSet&) = delete;
  /// Leaves nothing of what was not committed, not even the folders made for it.
  ~FileSet();

  /// Any thread may stage. A device or a pipe is written at once.
  [[nodiscard]] Result<FileChange> stage(const std::filesystem::path& path, const Writer& writer);
  [[nodiscard]] Result<FileChange> stage(const std::filesystem::path& path, std::string_view bytes);

  /// Waits until no other set, in any process, has locked `folder`, and keeps it locked while this
  /// set lives. Call it once, before looking at the files that decide what the commit may replace.
  Result<void> lock(const std::filesystem::path& folder);

  /// Makes the changes in order, and undoes them all if one fails. A symbolic link is written
  /// through. A file with several hard links is overwritten in place, so that all its names change.
  Result<void> commit(const std::vector<FileChange>& changes);

 private:
  Result<TemporaryFiles*> temporaries_beside(const std::filesystem::path& file);

  bool durable_;
  /// The oldest first, which made the folders that later ones lie in.
  std::vector<TemporaryFiles::Pointer> temporaries_;
  std::map<std::filesystem::path, TemporaryFiles*> by_folder_;
};

}  // namespace anima::detail
