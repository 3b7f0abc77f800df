#pragma once

#include <anima/library/library.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// Assets whose names are unique within a kind. A figure also holds what it needs by pointer, and
/// that need not be here: a built-in figure keeps its own clip when a user's takes the name.
struct Contents {
  std::vector<std::shared_ptr<const FigureDef>> figures;
  std::vector<std::shared_ptr<const ClipDef>> clips;
  std::vector<std::shared_ptr<const VoiceDef>> voices;
  std::vector<std::shared_ptr<const BurstDef>> bursts;
  std::vector<std::shared_ptr<const HapticDef>> haptics;
};

/// The engine's own way into a library.
struct LibraryAccess {
  /// Makes `library` hold `listed`, and find a name in `fallback` when `listed` lacks it. Handles
  /// given out earlier follow their names to the new data, and one whose name has gone keeps the
  /// old. A definition that the library holds already, by pointer, is not built again.
  static void assign(Library& library, Contents listed, const Contents& fallback = {});

  /// The library must not have been moved from.
  [[nodiscard]] static const Contents& listed(const Library& library);
};

/// `contents`, and all that its figures need, as a pack.
[[nodiscard]] std::vector<std::byte> write_pack(const Contents& contents);

/// Whether `bytes` begin as a pack does.
[[nodiscard]] bool is_pack(std::span<const std::byte> bytes);

/// The definitions borrow `bytes`.
[[nodiscard]] Result<Contents> read_pack(std::span<const std::byte> bytes);

}  // namespace anima::detail
