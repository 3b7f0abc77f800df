#pragma once

// Leads from a definition back to its TOML, for the checks' messages and the studio's edits.

#include <anima/core/result.hpp>

#include <memory>
#include <span>
#include <vector>

#include "asset/expression/family.hpp"
#include "asset/toml/node.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

struct Catalog;
struct FontDef;

/// Where the definitions of one load were written, the built-in ones too. What came from a pack
/// has an empty origin. All that it gives is valid while it, or a copy of it, lives.
class SourceMap {
 public:
  SourceMap();
  explicit SourceMap(std::shared_ptr<const Catalog> catalog);

  /// For a member, its `[[family.member]]`.
  [[nodiscard]] Origin origin(const FigureDef& figure) const;
  [[nodiscard]] Origin origin(const ClipDef& clip) const;
  [[nodiscard]] Origin origin(const VoiceDef& voice) const;
  [[nodiscard]] Origin origin(const BurstDef& burst) const;
  [[nodiscard]] Origin origin(const HapticDef& haptic) const;
  [[nodiscard]] Origin origin(const MachineDef& machine) const;
  [[nodiscard]] Origin origin(const FontDef& font) const;
  /// The table that made `figure.parts[index]`; the copies of a repeated part share one. A part
  /// that only the figure's `art` has gives an empty origin.
  [[nodiscard]] Origin part(const FigureDef& figure, int index) const;
  [[nodiscard]] Origin track(const ClipDef& clip, int index) const;

  /// The families of the listed figures, by name.
  [[nodiscard]] std::span<const Family* const> families() const;
  /// Null unless the figure is a member.
  [[nodiscard]] const Family* family(const FigureDef& figure) const;
  [[nodiscard]] const Member* member(const FigureDef& figure) const;

  /// Each `[[font]]` that its parts name; none for a figure from a pack.
  [[nodiscard]] std::vector<std::shared_ptr<const FontDef>> fonts(const FigureDef& figure) const;

  /// What `member` would be with other knobs.
  [[nodiscard]] Result<std::shared_ptr<const FigureDef>> with_knobs(const FigureDef& member,
                                                                    const Knobs& knobs) const;

  /// The TOML files of the listed assets, by name.
  [[nodiscard]] std::vector<const SourceFile*> files() const;

  [[nodiscard]] const std::shared_ptr<const Catalog>& catalog() const { return catalog_; }

 private:
  std::shared_ptr<const Catalog> catalog_;
};

}  // namespace anima::detail
