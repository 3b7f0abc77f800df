#pragma once

// Keeps drafts on disk, outside the user's assets, so that they outlast the studio. All of one
// user's studios share the folder, so two that follow the same file work on the same draft.
//
// A draft is one file: the line `anima draft 1`, a line with four sizes in bytes, and then the
// edited file's path, its time of last change, the base and the edited text, each with a line
// break.

#include <anima/core/result.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "asset/io/find_files.hpp"
#include "studio/draft/draft.hpp"

namespace anima::studio {

/// `anima/drafts` under `$XDG_STATE_HOME`, or else under `~/.local/state`. Empty with no home.
[[nodiscard]] std::filesystem::path usual_draft_folder();

/// It is for one thread at a time.
class DraftStore {
 public:
  /// By the absolute path of the edited file. A draft that has not changed keeps its pointer.
  using Drafts = std::map<std::string, std::shared_ptr<const Draft>>;

  /// Keeps other studios from changing any draft while it lives.
  class Lock {
   public:
    explicit Lock(const std::filesystem::path& folder);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int descriptor_;
  };

  explicit DraftStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Makes the folder if need be.
  [[nodiscard]] Lock lock() const;

  /// Looks at the folder, and gives every draft.
  [[nodiscard]] Drafts read();

  /// A draft with no edits is removed. If the disk refuses, the change is held in memory, `read`
  /// gives it all the same, and `retry` can write it later.
  void write(const std::string& path, Draft draft);
  void retry();
  [[nodiscard]] bool has_unwritten() const { return !unwritten_.empty(); }

  /// Whether `file` was last changed at the very time that the file of the draft at `path` was. A
  /// move keeps that time, and a copy does not.
  [[nodiscard]] bool has_time_of(const std::string& path, const std::string& file) const;

  /// Why a draft could not be written or read; empty if all is well.
  [[nodiscard]] std::string trouble() const;

 private:
  /// A file of the folder, as it was last read.
  struct Entry {
    /// While the disk gives this, the file has not changed.
    std::optional<detail::Stamp> stamp;
    std::string path;
    std::string file_time;
    /// Null if the file is not a draft that this program can read.
    std::shared_ptr<const Draft> draft;
  };

  static void read_entry(const std::filesystem::path& file, Entry& entry);
  Result<void> put_on_disk(const std::string& path, const Draft& draft);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, Entry> entries_;
  Drafts unwritten_;
  std::string write_error_;
};

}  // namespace anima::studio
