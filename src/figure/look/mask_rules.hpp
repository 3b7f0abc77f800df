#pragma once

// What a figure's masks and groups must keep to, whether it comes from TOML or from a pack.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "figure/look/look_def.hpp"

namespace anima::detail {

/// Masks and groups, one within another. A draw list holds 64, which leaves some for the game.
inline constexpr int max_enclosures = 48;
/// Each masked part counts its mask and that one's descendants, since each is listed for it.
inline constexpr std::size_t max_mask_parts = 250'000;

struct MaskFault {
  enum class Kind : std::uint8_t { own_mask, too_deep, too_many };

  Kind kind;
  int part;
};

/// The first, in order of part. The parents of `parts` must make a tree.
[[nodiscard]] std::optional<MaskFault> find_mask_fault(std::span<const PartDef> parts,
                                                       std::span<const LookDef> looks);

}  // namespace anima::detail
