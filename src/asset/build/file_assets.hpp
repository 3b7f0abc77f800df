#pragma once

// What one TOML file or pack holds, read and checked on its own. Linking joins these into a
// library.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "asset/read/blueprint.hpp"
#include "library/contents.hpp"

namespace anima::detail {

template <class Def>
struct Entry {
  std::shared_ptr<const Def> def;
  /// Empty in a pack.
  Origin origin{};
  /// Of its TOML.
  std::uint64_t fingerprint = 0;
};

template <class Def>
using Entries = std::vector<Entry<Def>>;

/// An asset that a file's `needs` lists.
struct Need {
  /// The `noun` of its `AssetKind`.
  std::string_view kind;
  Reference asset;
};

/// All that can be read from one file without looking at another. It points into itself.
struct FileAssets {
  explicit FileAssets(SourceFile file) : source(std::move(file)) {}
  FileAssets(const FileAssets&) = delete;
  FileAssets& operator=(const FileAssets&) = delete;

  template <class Def>
  [[nodiscard]] const Entries<Def>& entries() const {
    return std::get<Entries<Def>>(assets);
  }

  /// A pack's has a name and no text.
  SourceFile source;
  bool is_pack = false;
  Document document;
  Report report;
  /// False if it may hold assets that could not be read, so that a missing name proves nothing.
  bool complete = false;
  /// Its figures' parts are counted as written.
  Cost cost;

  std::vector<Blueprint> blueprints;
  /// Only a pack has figures here: those of TOML are built from the blueprints.
  PerKind<Entries> assets;
  std::vector<Need> needs;
};

using SharedFile = std::shared_ptr<const FileAssets>;

[[nodiscard]] SharedFile read_toml_file(SourceFile source);
[[nodiscard]] SharedFile read_pack_file(std::string name, std::string bytes);

}  // namespace anima::detail
