#pragma once

// Puts a gallery's files on disk, whatever their names are. It replaces or removes only what an
// earlier gallery wrote, which it knows from a manifest in the folder.

#include <anima/core/result.hpp>

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "asset/io/file_set.hpp"

namespace anima::studio {

/// Until `publish` succeeds, the folder shows what it showed before.
class GalleryFolder {
 public:
  explicit GalleryFolder(std::filesystem::path path) : path_(std::move(path)) {}

  /// Refuses, before any work is done, a folder whose index.html `publish` would refuse.
  Result<void> check() const;

  /// `name` is relative and has forward slashes, such as "data/moth.js". A name that was added
  /// before keeps its first bytes. Any thread may call it.
  Result<void> add(const std::string& name, std::string_view bytes);

  /// Puts all the files in place, index.html last, and removes the rest of the earlier gallery.
  /// Changes nothing if a file in the way is not a gallery's, or has been edited.
  Result<void> publish();

 private:
  std::filesystem::path path_;
  detail::FileSet files_;
  std::mutex mutex_;
  /// Of the files added, by name.
  std::map<std::string, std::string> checksums_;
  std::vector<detail::FileChange> changes_;
};

}  // namespace anima::studio
