#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "asset/read/blueprint.hpp"
#include "asset/read/cost.hpp"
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

/// All that can be read from one file without looking at another. It points into itself.
struct FileAssets {
  explicit FileAssets(SourceFile file) : source(std::move(file)) {}
  FileAssets(const FileAssets&) = delete;
  FileAssets& operator=(const FileAssets&) = delete;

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
  std::vector<Entry<FigureDef>> packed_figures;
  std::vector<Entry<ClipDef>> clips;
  std::vector<Entry<VoiceDef>> voices;
  std::vector<Entry<BurstDef>> bursts;
  std::vector<Entry<HapticDef>> haptics;
};

using SharedFile = std::shared_ptr<const FileAssets>;

[[nodiscard]] SharedFile read_toml_file(SourceFile source);
[[nodiscard]] SharedFile read_pack_file(std::string name, std::string bytes);

}  // namespace anima::detail
