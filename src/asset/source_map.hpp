#pragma once

#include <anima/core/result.hpp>

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "asset/family.hpp"
#include "asset/node.hpp"
#include "figure/figure_def.hpp"

namespace anima::detail {

struct FileAssets;
struct FigureEntry;

/// Where the definitions of one load were written, the built-in ones too. What came from a pack
/// has an empty origin. All that it gives is valid while it, or a copy of it, lives.
class SourceMap {
 public:
  /// For a member, its `[[family.member]]`.
  [[nodiscard]] Origin origin(const FigureDef& figure) const;
  [[nodiscard]] Origin origin(const ClipDef& clip) const { return find(&clip); }
  [[nodiscard]] Origin origin(const VoiceDef& voice) const { return find(&voice); }
  [[nodiscard]] Origin origin(const BurstDef& burst) const { return find(&burst); }
  [[nodiscard]] Origin origin(const HapticDef& haptic) const { return find(&haptic); }
  /// The table that made `figure.parts[index]`; the copies of a repeated part share one.
  [[nodiscard]] Origin part(const FigureDef& figure, int index) const;
  [[nodiscard]] Origin track(const ClipDef& clip, int index) const;

  /// The families of the listed figures, by name.
  [[nodiscard]] std::span<const Family* const> families() const { return families_; }
  /// Null unless the figure is a member.
  [[nodiscard]] const Family* family(const FigureDef& figure) const;
  [[nodiscard]] const Member* member(const FigureDef& figure) const;

  /// What `member` would be with other knobs.
  [[nodiscard]] Result<std::shared_ptr<const FigureDef>> with_knobs(const FigureDef& member,
                                                                    const Knobs& knobs) const;

  /// The TOML files of the listed assets, by name.
  [[nodiscard]] std::vector<const SourceFile*> files() const;

 private:
  friend class Linker;

  [[nodiscard]] Origin find(const void* definition) const;
  [[nodiscard]] const FigureEntry* entry(const FigureDef& figure) const;

  std::vector<std::shared_ptr<const FileAssets>> files_;
  std::vector<const Family*> families_;
  std::unordered_map<const FigureDef*, const FigureEntry*> figures_;
  std::unordered_map<const void*, Origin> others_;
  const SourceMap* builtin_ = nullptr;
};

}  // namespace anima::detail
