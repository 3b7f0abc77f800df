#pragma once

// What posing needs of a figure besides its numbers: names, parents, lags and pins. Figures that
// agree in these share one skeleton, and with it the bindings of their clips.

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "figure/model/clip_data.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

struct Bone {
  std::string_view name;
  /// Without `.copy`; the same as `name` if it is not repeated.
  std::string_view bare_name;
  Time lag;
  /// The largest sum of lags from the root down through this part to a tip.
  Time longest_lag;
  std::int32_t parent = -1;
  /// Set only where it changes anything: with a parent, and with lag.
  bool pin = false;
  /// The pinned part whose shift it has, which is itself or an ancestor, or -1.
  std::int16_t nearest_pin = -1;
};

/// A part at one of the delays at which it is needed.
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

  /// How many joints posing it takes.
  [[nodiscard]] std::size_t joint_count() const {
    return nodes.empty() ? bones.size() : nodes.size();
  }

  /// The names point into it.
  std::shared_ptr<const FigureDef> def;
  std::vector<Bone> bones;
  std::vector<std::uint32_t> parents_first;
  /// Parents first. Deep lag can need every ancestor anew for every part: then this is empty, and
  /// each part walks up to the root instead.
  std::vector<PoseNode> nodes;
};

/// A group of tracks that moves a part, and how many of its matches come before that part.
struct Match {
  const TrackGroup* group = nullptr;
  std::uint32_t rank = 0;
};

/// Which of a clip's tracks move each part of a skeleton.
struct Binding {
  Binding(const Skeleton& skeleton, const ClipData& clip);

  [[nodiscard]] std::span<const Match> of(std::size_t part) const {
    return {matches.data() + starts[part], matches.data() + starts[part + 1]};
  }

  std::vector<std::uint32_t> starts;
  std::vector<Match> matches;
  Time length;
};

[[nodiscard]] bool moves(const TrackGroup& group, const Skeleton& skeleton, std::size_t part);

/// How many parts before `part` the group moves; zero if it has no stagger.
[[nodiscard]] std::uint32_t rank_of(const TrackGroup& group, const Skeleton& skeleton,
                                    std::size_t part);

/// A loop's duration, or when a one-shot is over. It takes no memory.
[[nodiscard]] Time length_of(const Skeleton& skeleton, const ClipData& clip);

}  // namespace anima::detail
