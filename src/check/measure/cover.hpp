#pragma once

// What the opaque parts in front hide, as `hidden_parts` walks a frame from front to back.

#include <anima/core/geometry.hpp>

#include <vector>

#include "check/measure/region.hpp"

namespace anima::check {

/// A union of regions that grows a piece at a time. Each line has a list of its own, so adding a
/// piece, or asking about one, takes time by that piece's size and not by the whole's.
class Cover {
 public:
  /// Empty. It keeps only the lines that cross `box`; `spacing` is that of the regions it is given.
  void reset(const Bounds& box, double spacing);

  void add(const Region& region);
  /// Whether nothing that lies in `box` could show.
  [[nodiscard]] bool hides(const Bounds& box) const;
  [[nodiscard]] double area_left_of(const Region& region) const;

 private:
  struct Span {
    float from;
    float to;
  };
  /// From the left; none touches another.
  using Line = std::vector<Span>;

  /// The index of the first line at `y` or below it, or the count of lines.
  [[nodiscard]] std::size_t line_from(double y) const;
  [[nodiscard]] bool has_line(double y) const;

  double spacing_ = 1;
  /// In spacings from the origin.
  double first_line_ = 0;
  std::vector<Line> lines_;
};

}  // namespace anima::check
