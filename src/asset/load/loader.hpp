#pragma once

// TOML files, folders and packs, over the built-in library, as definitions.
//
//     Loader loader{paths};
//     std::shared_ptr<const Loaded> loaded = loader.load();
//     if (loaded->ok) LibraryAccess::assign(library, loaded->listed, loaded->fallback());
//     else show(format(loaded->diagnostics));

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "asset/diagnostics/diagnostic.hpp"
#include "asset/load/source_map.hpp"
#include "library/contents.hpp"

namespace anima::detail {

/// The outcome of one load. It never changes, so any thread may read it.
struct Loaded {
  /// With an error, `listed` is empty; `sources.files()` is not.
  bool ok = false;
  /// Errors and warnings, by file and line.
  std::vector<Diagnostic> diagnostics;
  /// The user's assets and what they need; with no files, the built-in library.
  Contents listed;
  SourceMap sources;

  /// The built-in library, which this call may have to read, if it lies under the user's files.
  [[nodiscard]] const Contents& fallback() const;
};

class Loader {
 public:
  /// Files, folders and packs. With none, and no override, it gives the built-in library.
  explicit Loader(std::vector<std::filesystem::path> paths = {});
  Loader(Loader&& other) noexcept;
  Loader& operator=(Loader&& other) noexcept;
  ~Loader();

  /// Looks at the disk and reads what has changed. If nothing has, it gives the pointer that it
  /// gave last, so it can be polled. A definition that says what it said in the last good load
  /// keeps its pointer too.
  [[nodiscard]] std::shared_ptr<const Loaded> load();

  /// Later loads take `text` for the file of that `SourceFile::name`, whatever is on disk. A name
  /// that no file has adds one.
  void set_override(const std::string& name, std::string text);
  void clear_override(const std::string& name);
  void clear_overrides();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace anima::detail
