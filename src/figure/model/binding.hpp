#pragma once

// Which of a clip's tracks move which parts of a skeleton. The clips that a figure lists are bound
// when it is baked; any other is matched as it is sampled, with no memory taken.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "figure/model/clip_data.hpp"
#include "figure/model/skeleton.hpp"

namespace anima::detail {

/// A group of tracks that moves a part.
struct Match {
  const TrackGroup* group = nullptr;
  /// How many earlier parts the group moves. It need not be set unless the group has a stagger.
  std::uint32_t rank = 0;
};

struct Binding {
  Binding(const Skeleton& skeleton, const ClipData& clip);

  [[nodiscard]] std::span<const Match> of(std::size_t part) const {
    return {matches.data() + starts[part], matches.data() + starts[part + 1]};
  }

  /// For each part and one more, where its matches begin.
  std::vector<std::uint32_t> starts;
  std::vector<Match> matches;
  Time length;
  /// The furthest from its rest angle that the keys can turn any part.
  float widest_angle = 0;
  ReadList list;
};

/// How late a track runs for a node.
[[nodiscard]] inline Time lateness(const Track& track, std::uint32_t rank, Time delay) {
  return rank == 0 ? delay : delay + track.stagger * rank;
}

/// Whether a track's `part`, or an entry of a mask, names this part.
[[nodiscard]] bool selects(std::string_view pattern, const Bone& bone);

/// Finds the groups that move one part after another, from a binding if there is one. Without one
/// it searches the clip by name, and counts ranks on from the part that it last counted to.
class Matcher {
 public:
  Matcher() = default;
  Matcher(const Skeleton& skeleton, const ClipData& clip, const Binding* binding)
      : skeleton_(&skeleton), clip_(&clip), binding_(binding) {}

  /// Null for a matcher of nothing.
  [[nodiscard]] const ClipData* clip() const { return clip_; }
  [[nodiscard]] const Binding* binding() const { return binding_; }

  /// Calls `visit(track, late)` for each track that moves `part`, where `late` is `delay` and the
  /// track's stagger.
  template <class Visit>
  void for_each_track(std::size_t part, Time delay, const Visit& visit) const {
    std::size_t cursor = 0;
    for (Match match; next(part, cursor, match);) {
      for (const Track& track : match.group->tracks) {
        visit(track, lateness(track, match.rank, delay));
      }
    }
  }

  /// Gives the part's matches one by one. `cursor` starts at zero.
  [[nodiscard]] bool next(std::size_t part, std::size_t& cursor, Match& match) const {
    if (binding_ == nullptr) return search(part, cursor, match);
    const std::span<const Match> matches = binding_->of(part);
    if (cursor == matches.size()) return false;
    match = matches[cursor++];
    return true;
  }

  /// The furthest from its rest angle that the keys can turn `part`.
  [[nodiscard]] float widest_angle(std::size_t part) const;

 private:
  /// A starred group moves `rank` of the parts before `part`.
  struct Count {
    std::uint32_t starred = 0;
    std::uint16_t part = 0;
    std::uint16_t rank = 0;
  };

  [[nodiscard]] bool search(std::size_t part, std::size_t& cursor, Match& match) const;
  [[nodiscard]] std::uint32_t rank_of(std::size_t starred, std::size_t part) const;

  const Skeleton* skeleton_ = nullptr;
  const ClipData* clip_ = nullptr;
  const Binding* binding_ = nullptr;
  mutable std::array<Count, 4> counts_{};
};

/// A loop's duration, or when a one-shot is over: when the last of the parts that it moves, and of
/// their descendants, has read its end. It leaves out the channels of looks, and takes no memory.
[[nodiscard]] Time length_of(const Skeleton& skeleton, const ClipData& clip,
                             const Binding* binding = nullptr);

}  // namespace anima::detail
