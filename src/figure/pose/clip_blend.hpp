#pragma once

// What moves a `Player`: one clip, or a crossfade of several. It is made on the stack from the
// player's clocks whenever a pose is wanted.

#include <anima/figure/detail/playback_state.hpp>

#include <array>

#include "figure/pose/sample.hpp"

namespace anima::detail {

class ClipBlend final : public ChannelSource {
 public:
  /// The rest pose, until a clip is added.
  explicit ClipBlend(const FigureData& figure, bool reduced = false)
      : ChannelSource(figure), reduced_(reduced) {}

  /// Adds up to `max_outgoing + 1` clips, oldest first, whose weights come to 1.
  void add(const ClipState& state, float weight = 1, TurnOrigin origin = {});

  void fill(const LocalPose& out) const override;
  void mix_looks(LookMix& mix) const override;

 private:
  struct Entry {
    Matcher tracks;
    Time time;
    Time mark;
    float weight = 1;
    TurnOrigin origin;
  };

  [[nodiscard]] float angle_of(const Entry& entry, int part, Time time) const;
  [[nodiscard]] float turns_of(int part) const;

  bool reduced_;
  int count_ = 0;
  std::array<Entry, max_outgoing + 1> entries_;
};

}  // namespace anima::detail
