#pragma once

#include <anima/figure/figure.hpp>
#include <anima/sound/cue.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace anima {

/// The cues that one `Player::update` crossed, in order. It works them out as it is read, so it
/// takes no memory however many there are, and the player may be changed meanwhile.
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
    Iterator& operator++();
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    friend bool operator==(const Iterator& a, const Iterator& b) {
      return a.leg_ == b.leg_ && a.passed_ == b.passed_;
    }

   private:
    friend class Cues;
    const Cues* cues_ = nullptr;
    int leg_ = 0;
    std::int64_t passed_ = 0;
    Cue cue_;
  };

  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const {
    Iterator past;
    past.leg_ = leg_count_;
    return past;
  }
  [[nodiscard]] bool empty() const { return leg_count_ == 0; }
  [[nodiscard]] std::int64_t size() const;

 private:
  friend class Player;

  /// A stretch of one clip that holds a cue or more.
  struct Leg {
    const detail::ClipData* clip;
    /// Ticks: the clip's time at the start, and how far the player had travelled by then.
    std::int64_t from;
    std::int64_t travelled;
    /// The first cue met, numbered on through the laps.
    std::int64_t first;
    std::int64_t count;
  };

  void add(Clip clip, Time from, Time distance, Time travelled);
  [[nodiscard]] Cue cue(int leg, std::int64_t passed) const;

  /// The clip that was playing, a full queue, and the idle.
  std::array<Leg, 6> legs_{};
  int leg_count_ = 0;
  const detail::FigureData* figure_ = nullptr;
  Time step_;
  double speed_ = 1;
  std::uint32_t seed_ = 0;
};

}  // namespace anima
