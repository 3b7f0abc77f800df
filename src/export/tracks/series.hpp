#pragma once

// How the sampler (item_tracks.hpp) stores one property of one item.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace anima::exports {

/// A value at every sample. Only the stretch from the first sample that was set to the last change
/// takes memory; before and after it the value holds.
template <class Value>
class Series {
 public:
  /// Samples are set in rising order. One that is skipped takes the nearer of its neighbours.
  void set(std::size_t sample, const Value& value) {
    if (values_.empty()) {
      first_ = sample;
      values_.push_back(value);
    } else if (!(value == values_.back())) {
      const std::size_t halfway = next_ + (sample - next_) / 2;
      const std::size_t size = sample - first_ + 1;
      // Doubling would leave up to half of a long clip's memory unused.
      if (size > values_.capacity()) values_.reserve(size + size / 4 + 8);
      values_.resize(halfway - first_, Value{values_.back()});
      values_.resize(size, value);
    }
    next_ = sample + 1;
  }

  /// Of a series in which some sample is set.
  [[nodiscard]] const Value& operator[](std::size_t sample) const {
    return values_[std::min(std::max(sample, first_) - first_, values_.size() - 1)];
  }

  /// The values that are stored, which begin at the sample `first()`.
  [[nodiscard]] std::span<const Value> stored() const { return values_; }
  [[nodiscard]] std::size_t first() const { return first_; }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] bool changes() const { return values_.size() > 1; }

 private:
  std::vector<Value> values_;
  std::size_t first_ = 0;
  /// The sample after the last one that was set.
  std::size_t next_ = 0;
};

}  // namespace anima::exports
