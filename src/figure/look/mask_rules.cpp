#include "figure/look/mask_rules.hpp"

#include <algorithm>
#include <vector>

#include "core/spans.hpp"

namespace anima::detail {

std::optional<MaskFault> find_mask_fault(std::span<const PartDef> parts,
                                         std::span<const LookDef> looks) {
  const auto pushes = [](const LookDef& look) {
    return (look.mask >= 0 ? 1 : 0) + (look.group ? 1 : 0);
  };
  if (spans::none_of(looks, pushes)) return std::nullopt;
  const int count = static_cast<int>(parts.size());
  std::vector<std::size_t> tree_sizes(parts.size());
  for (int part = 0; part < count; ++part) {
    for (int at = part; at >= 0; at = parts[at].parent) ++tree_sizes[at];
  }

  std::size_t mask_parts = 0;
  for (int part = 0; part < count; ++part) {
    if (parts[part].look < 0 || pushes(looks[parts[part].look]) == 0) continue;
    int depth = 0;
    for (int at = part; at >= 0; at = parts[at].parent) {
      if (parts[at].look >= 0) depth += pushes(looks[parts[at].look]);
    }
    if (depth > max_enclosures) return MaskFault{MaskFault::Kind::too_deep, part};
    const int mask = looks[parts[part].look].mask;
    for (int at = mask; at >= 0; at = parts[at].parent) {
      if (at == part) return MaskFault{MaskFault::Kind::own_mask, part};
    }
    if (mask >= 0) mask_parts += tree_sizes[mask];
    if (mask_parts > max_mask_parts) return MaskFault{MaskFault::Kind::too_many, part};
  }
  return std::nullopt;
}

}  // namespace anima::detail
