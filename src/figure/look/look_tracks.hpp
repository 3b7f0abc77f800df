#pragma once

// Which parts a track on a channel of a look moves, and how late. Unlike the first six channels,
// a part may lack such a channel, and then counts as one that the track does not match.

#include <array>
#include <cstdint>

#include "figure/model/figure_data.hpp"

namespace anima::detail {

/// Whether the part has the track's channel, whatever its name.
[[nodiscard]] bool has_channel(const FigureDef& figure, int part, const TrackDef& track);

/// Works out staggers. It counts on from the part that it last counted to, so that going through a
/// figure in order takes linear time.
class Staggers {
 public:
  explicit Staggers(const FigureData& figure) : figure_(&figure) {}

  /// How late the stagger of one of `group`'s tracks makes it for a part that the group matches.
  [[nodiscard]] Time of(const TrackGroup& group, const Track& track, int part) {
    return track.stagger == Time{} ? Time{} : track.stagger * rank(group, track, part);
  }

 private:
  /// `track` moves `rank` of the parts before `part`.
  struct Count {
    const Track* track = nullptr;
    int part = 0;
    int rank = 0;
  };

  [[nodiscard]] int rank(const TrackGroup& group, const Track& track, int part);

  const FigureData* figure_;
  std::array<Count, 8> counts_{};
};

/// When a one-shot's tracks on the channels of looks are over, with lag and stagger.
[[nodiscard]] Time length_of_looks(const FigureData& figure, const ClipData& clip,
                                   const Binding* binding);

}  // namespace anima::detail
