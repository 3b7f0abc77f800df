#pragma once

// Part of the sampler (item_tracks.hpp): a vector file has one order of layers for all its frames.

#include <cstddef>
#include <optional>
#include <vector>

namespace anima::exports {

/// Finds one order for tracks, numbered from 0, that agrees with every frame. No frame need hold
/// them all, so it is pieced together from which track was seen directly behind which.
class PaintOrder {
 public:
  void begin_frame() { behind_.reset(); }
  /// A frame's tracks are added back to front.
  void add(std::size_t track);

  /// Where frames disagree, the track that was seen first goes behind.
  [[nodiscard]] std::vector<std::size_t> back_to_front() const;

 private:
  std::vector<std::vector<std::size_t>> in_front_;
  std::optional<std::size_t> behind_;
};

}  // namespace anima::exports
