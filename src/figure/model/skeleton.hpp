#pragma once

// What posing needs of a figure besides its numbers: names, parents, lags and pins. Figures that
// agree in these share one skeleton, and with it the bindings of their clips.

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "figure/model/figure_def.hpp"

namespace anima::detail {

struct Bone {
  /// Whether `other` is this part or one of its descendants.
  [[nodiscard]] bool carries(const Bone& other) const {
    return other.tree_begin >= tree_begin && other.tree_begin < tree_end;
  }

  std::string_view name;
  /// Without `.copy`; the same as `name` if it is not repeated.
  std::string_view bare_name;
  Time lag;
  /// The most by which any part reads this one's tracks late: the largest sum of lags from this
  /// part, its own included, down to a tip.
  Time longest_lag;
  std::int32_t parent = -1;
  /// In the skeleton's `nodes`, if it has any: this part at its own lag.
  std::uint32_t node = 0;
  /// Where it and its descendants stand in the skeleton's `depth_first`.
  std::uint16_t tree_begin = 0;
  std::uint16_t tree_end = 1;
  /// The pinned part whose shift it has, which is itself or an ancestor, or -1.
  std::int16_t nearest_pin = -1;
  /// Set only where it changes anything: with a parent, and with lag.
  bool pin = false;
};

/// A part at one of the delays at which it is needed: a lagging part needs all its ancestors as
/// they were a moment ago. Each stage of a pose works on a row of nodes.
struct PoseNode {
  /// Its own lag included.
  Time delay;
  std::int32_t part = 0;
  /// Where its joint and its parent's go. The joint of a part at its own lag has the part's number.
  std::int32_t joint = 0;
  std::int32_t parent_joint = -1;
};

struct Skeleton {
  explicit Skeleton(std::shared_ptr<const FigureDef> from);

  [[nodiscard]] static std::uint32_t hash(const FigureDef& figure);
  [[nodiscard]] bool fits(const FigureDef& figure) const;

  /// A part, and then its descendants, each after its parent.
  [[nodiscard]] std::span<const std::uint32_t> subtree(int part) const {
    return {depth_first.data() + bones[part].tree_begin, depth_first.data() + bones[part].tree_end};
  }

  /// The names point into it.
  std::shared_ptr<const FigureDef> def;
  std::vector<Bone> bones;
  /// Every part, each followed by its descendants.
  std::vector<std::uint32_t> depth_first;
  /// Parents first. Deep lag can need every ancestor anew for every part: then this is empty, and
  /// each part walks up to the root instead.
  std::vector<PoseNode> nodes;
  bool has_pins = false;
};

[[nodiscard]] std::string_view bare_name(const PartDef& part);

}  // namespace anima::detail
