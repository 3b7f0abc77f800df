#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/load/loader.hpp"
#include "studio/edit/draft.hpp"

namespace anima::studio {

/// The values of one file that are not saved yet.
struct Unsaved {
  std::string file;
  /// The file has changed on disk, so they are neither shown nor saved.
  bool stale = false;
  std::vector<Edit> edits;
};

/// A library on disk, with the values that have been changed in the studio laid over it. It is for
/// one thread at a time.
class Workbench {
 public:
  /// With no path it is the built-in library, whose values can be tried but not saved.
  explicit Workbench(const std::optional<std::filesystem::path>& path);

  /// Looks at the disk, and says whether anything has changed.
  bool refresh();

  /// The files as they are, errors and all.
  [[nodiscard]] const std::shared_ptr<const detail::Loaded>& latest() const { return latest_; }
  [[nodiscard]] std::vector<Unsaved> unsaved() const;

  /// A value that the loader refuses changes nothing.
  Result<void> edit(const Edit& edit);
  /// Writes no file unless all of them are TOML inside the path, and as they were when read.
  Result<void> save();
  /// Forgets every unsaved value, or only the stale ones.
  void discard(bool only_stale = false);

 private:
  struct File {
    Draft draft;
    bool stale = false;
  };

  void lay_over(const std::string& name, const File& file);
  [[nodiscard]] Result<void> check_writable(const std::string& name, const File& file) const;

  std::optional<std::filesystem::path> path_;
  detail::Loader loader_;
  std::shared_ptr<const detail::Loaded> latest_;
  std::map<std::string, File> files_;
};

/// Null if it lists none of that name.
[[nodiscard]] std::shared_ptr<const detail::FigureDef> listed_figure(const detail::Loaded& loaded,
                                                                     std::string_view name);

}  // namespace anima::studio
