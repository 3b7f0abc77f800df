#pragma once

// Part of the sampler (item_tracks.hpp): a vector file has one order of layers for all its frames.

#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace anima::exports {

/// Finds one order for tracks, numbered from 0, that agrees with every frame. No frame need hold
/// them all, so it is pieced together from which track was seen directly behind which.
class PaintOrder {
 public:
  void begin_frame() { behind_.reset(); }
  /// Whether a track that was added before can come next in this frame, and every frame still
  /// agree.
  [[nodiscard]] bool allows(std::size_t track);
  /// A frame's tracks are added back to front.
  void add(std::size_t track);

  /// Where frames disagree, the track that was seen first goes behind.
  [[nodiscard]] std::vector<std::size_t> back_to_front() const;

 private:
  std::vector<std::vector<std::size_t>> in_front_;
  std::optional<std::size_t> behind_;
  /// Pairs of which the first is known to lie behind the second, though not directly.
  std::set<std::pair<std::size_t, std::size_t>> further_behind_;
};

}  // namespace anima::exports
