#pragma once

// The areas that the checks measure and compare: silhouettes, and what shows of a part.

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
  struct Stretch {
    /// The line's y, which a float holds exactly.
    float y;
    float from;
    float to;
  };

  /// Empty, with lines at most `spacing` apart.
  explicit Region(double spacing = 1);

  /// Adds what the items' outlines enclose, whatever their fills.
  void include(std::span<const DrawItem> items);
  /// These two take a region of the same spacing. `cut` keeps what lies inside it, or `outside`.
  void include(const Region& other);
  void cut(const Region& mask, bool outside);
  /// What `include` of that item would cost a budget.
  [[nodiscard]] double steps_to_include(const DrawItem& item) const;

  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] double area() const { return length_ * spacing_; }
  /// By line, then from the left; none touches another.
  [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }

  /// Intersection over union; 1 for two empty regions.
  friend double overlap(const Region& a, const Region& b);

 private:
  void slice(const DrawItem& item);
  void merge();
  [[nodiscard]] Region thinned(double spacing) const;
  [[nodiscard]] double shared_length(const Region& other) const;

  double spacing_;
  double length_ = 0;
  std::vector<Stretch> stretches_;
};

double overlap(const Region& a, const Region& b);

/// What `overlap` costs a budget.
[[nodiscard]] double steps_to_compare(const Region& a, const Region& b);

}  // namespace anima::check
