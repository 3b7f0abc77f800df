#pragma once

// What a figure's looks mean for the figure as a whole, worked out when it is baked: which parts
// show, which masks and groups hold each one, and the order that they are drawn in.

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "figure/look/look_def.hpp"
#include "figure/model/figure_data.hpp"

namespace anima::detail {

/// One thing of a figure's that is drawn at a part's depth.
struct Layering {
  enum class Kind : std::uint8_t { body, attachment, highlight };

  std::uint16_t part = 0;
  /// In the figure's `bodies` or `highlights`.
  std::uint16_t index = 0;
  Kind kind = Kind::body;
};

struct LookData {
  /// Each number is that of the part itself or of its nearest such ancestor, or -1.
  struct Lineage {
    std::int16_t group = -1;
    /// One that has a mask or is a group.
    std::int16_t enclosure = -1;
    /// Its own place in the figure's `bodies`, or -1.
    std::int16_t body = -1;
    bool hidden = false;
  };

  /// What a draw list borrows of a body that is at rest, besides its outline. A live library points
  /// these at copies that outlast a reload.
  struct Edge {
    const Path* path = nullptr;
    const Outline* stroke = nullptr;
  };

  std::vector<Lineage> parts;
  /// Beside the figure's `bodies`.
  std::vector<Edge> edges;
  /// For each part; empty if all are zero.
  std::vector<Vec2> pivots;
  /// Back to front, at rest.
  std::vector<Layering> order;
  bool skews = false;
};

/// Gives a figure whose definition has looks or texts its `looks`, and its rest pose their part.
/// It has its `rests`, `bodies` and `highlights`.
void bake_looks(FigureData& figure);

/// Whether the figure can be drawn and hit from its outlines and fills alone.
[[nodiscard]] inline bool is_plain(const FigureData& figure, LookChannels moving) {
  return !built_with_looks || (!figure.has_looks() && (moving & ~warp_channels) == 0);
}

/// The outlines that count toward such a figure's reach.
[[nodiscard]] std::vector<Body> bodies_in_sight(const FigureData& figure);

/// Any figure's bodies and highlights, in no order.
void list_layerings(const FigureData& figure, std::vector<Layering>& into);

/// For any figure; the root's parent is -1.
[[nodiscard]] inline LookData::Lineage lineage_of(const FigureData& figure, int part) {
  return part >= 0 && figure.has_looks() ? figure.looks->parts[part] : LookData::Lineage{};
}

[[nodiscard]] inline LookData::Lineage lineage_above(const FigureData& figure, int part) {
  return lineage_of(figure, figure.skeleton->bones[part].parent);
}

/// The order of drawing. A group is one thing at its own depth, and highlights come last in theirs.
template <class DepthOf>
[[nodiscard]] bool is_behind(const FigureData& figure, Layering a, Layering b,
                             const DepthOf& depth_of) {
  int a_group = lineage_of(figure, a.part).group;
  int b_group = lineage_of(figure, b.part).group;
  const auto leave = [&](Layering& thing, int& group) {
    thing = {static_cast<std::uint16_t>(group)};
    group = lineage_above(figure, group).group;
  };
  // Of two parts, the later in the tree is no ancestor of the other.
  const auto rank = [&](int group) {
    return group < 0 ? -1 : figure.skeleton->bones[group].tree_begin;
  };
  while (a_group != b_group) rank(a_group) > rank(b_group) ? leave(a, a_group) : leave(b, b_group);

  const auto is_last = [](Layering thing) { return thing.kind == Layering::Kind::highlight; };
  if (is_last(a) != is_last(b)) return is_last(b);
  if (a.part == b.part) return a.kind < b.kind;
  return std::pair{depth_of(a.part), a.part} < std::pair{depth_of(b.part), b.part};
}

/// Calls `visit(part)` for each part whose area makes the mask of `masked`.
template <class Visit>
void for_each_in_mask(const FigureData& figure, int masked, const Visit& visit) {
  const Skeleton& skeleton = *figure.skeleton;
  for (const std::uint32_t part : skeleton.subtree(look_of(*figure.def, masked)->mask)) {
    if (figure.def->parts[part].outline < 0) continue;
    if (!skeleton.bones[masked].carries(skeleton.bones[part])) visit(static_cast<int>(part));
  }
}

}  // namespace anima::detail
