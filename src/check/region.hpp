#pragma once

#include <anima/render/draw_list.hpp>

#include <span>
#include <vector>

namespace anima::check {

/// An area of the plane, as the stretches that it covers on evenly spaced level lines.
///
/// The spacing is a power of two, so the lines of a coarser region are among those of a finer one,
/// and any two can be compared at one scale.
class Region {
 public:
  /// Empty, with lines at most `spacing` apart.
  explicit Region(double spacing = 1);

  /// Adds what the items' outlines enclose, whatever their fills.
  void include(std::span<const DrawItem> items);
  /// The two must have one spacing.
  void include(const Region& other);

  [[nodiscard]] double area() const { return length_ * spacing_; }
  /// The area in both. The two must have one spacing.
  [[nodiscard]] double shared_area(const Region& other) const;

  /// Intersection over union; 1 for two empty regions. Once it is sure to fall below `floor`, it
  /// gives up with zero.
  friend double overlap(const Region& a, const Region& b, double floor);

 private:
  struct Stretch {
    /// The line's y, which a float holds exactly.
    float y;
    float from;
    float to;
  };

  void slice(const DrawItem& item);
  void merge();
  [[nodiscard]] Region thinned(double spacing) const;
  [[nodiscard]] double shared_length(const Region& other, double most_missed) const;

  double spacing_;
  double length_ = 0;
  /// By line, then from the left; none touches another.
  std::vector<Stretch> stretches_;
};

double overlap(const Region& a, const Region& b, double floor = 0);

}  // namespace anima::check
