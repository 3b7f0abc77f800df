#pragma once

// What an update of a player or an animator reports: the cues of its clips that it went past.

#include <anima/figure/figure.hpp>
#include <anima/sound/cue.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace anima {

namespace detail {

class AnimatorData;
struct StateCue;

/// The cues that one stretch of one clip crosses.
struct CueRun {
  /// Null for the cues of an animator's states.
  const ClipData* clip;
  /// Ticks: the clip's time at the start, and how far its owner had travelled in the step by then.
  std::int64_t from;
  std::int64_t travelled;
  /// The first cue met, numbered on through the laps.
  std::int64_t first;
  std::int64_t count;
  /// How fast the clip runs against its owner; below zero, backward.
  float rate;
  std::int32_t layer;
  /// How many cues its owner had sent before it.
  std::uint32_t sent = 0;
};

}  // namespace detail

/// The cues that one update crossed, in order. It works them out as it is read, so it takes no
/// memory however many there are, and the player may be changed meanwhile. An animator's are valid
/// until its next update.
class Cues {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Cue;
    using difference_type = std::ptrdiff_t;
    using pointer = const Cue*;
    using reference = const Cue&;

    const Cue& operator*() const { return cue_; }
    const Cue* operator->() const { return &cue_; }
    Iterator& operator++() {
      advance();
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(const Iterator& a, const Iterator& b) {
      return a.run_ == b.run_ && a.passed_ == b.passed_;
    }

   private:
    friend class Cues;
    void advance();

    const Cues* cues_ = nullptr;
    int run_ = 0;
    std::int64_t passed_ = 0;
    Cue cue_;
  };

  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const {
    Iterator past;
    past.run_ = run_count_;
    return past;
  }
  [[nodiscard]] bool empty() const { return run_count_ == 0; }
  [[nodiscard]] std::int64_t size() const;

 private:
  friend class Player;
  friend class detail::AnimatorData;

  void add(const detail::CueRun& run) {
    if (run.count > 0) own_runs_[run_count_++] = run;
  }
  [[nodiscard]] const detail::CueRun& run(int index) const {
    return borrowed_runs_ != nullptr ? borrowed_runs_[index] : own_runs_[index];
  }
  [[nodiscard]] Cue cue(int index, std::int64_t passed) const;

  /// A player's: the clip that was playing, a full queue, and the idle.
  std::array<detail::CueRun, 6> own_runs_{};
  /// An animator's, in order of time within each layer.
  const detail::CueRun* borrowed_runs_ = nullptr;
  const detail::StateCue* state_cues_ = nullptr;
  int run_count_ = 0;
  const detail::FigureData* figure_ = nullptr;
  Time step_;
  /// Above zero.
  double speed_ = 1;
  std::uint32_t seed_ = 0;
};

}  // namespace anima
