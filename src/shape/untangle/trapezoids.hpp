#pragma once

// The sure way to untangle polygons, whatever their sides do: `Untangler` is quicker, but gives up
// where sides touch.

#include <anima/shape/outline.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shape/polygons.hpp"

namespace anima::detail {

/// Cuts the inside of any polygons, however they cross, into trapezoids with level tops and
/// bottoms, by sweeping a line down them. It keeps its memory from one use to the next.
class Trapezoids {
 public:
  enum class Inside : std::uint8_t { nonzero, odd, clockwise };

  /// Heights are rounded to a step: this one, unless that is too much work.
  static constexpr float finest_step = 1.F / 256;

  /// A side of the polygons that is not level.
  struct Side {
    Vec2 top;
    Vec2 bottom;
    /// The indices of those two points.
    std::uint32_t top_point = 0;
    std::uint32_t bottom_point = 0;
    float slope = 0;
    /// What crossing it from left to right adds to the winding.
    int winding = 0;

    [[nodiscard]] float x_at(float y) const {
      return y == bottom.y ? bottom.x : top.x + (y - top.y) * slope;
    }
  };

  struct Trapezoid {
    /// Indices into `sides`.
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    float top = 0;
    float bottom = 0;
  };

  /// The points must be finite. Time and memory are bounded: a dense tangle is cut with coarser
  /// steps, and this returns false if even `coarsest_step` is too much work.
  bool cut(const Polygons& polygons, Inside inside, float coarsest_step) {
    return cut(polygons, inside, coarsest_step, budget_for(polygons.points.size()));
  }
  /// The same under a fill rule. `budget` is how many times a sweep may look at a side.
  bool cut(const Polygons& polygons, FillRule rule, float coarsest_step, std::size_t budget) {
    return cut(polygons, inside_of(rule), coarsest_step, budget);
  }

  /// The budget when none is given. A sweep spends it in some tens of milliseconds.
  [[nodiscard]] static std::size_t budget_for(std::size_t points) {
    return 2'000'000 + 16 * points;
  }
  [[nodiscard]] static Inside inside_of(FillRule rule) {
    return rule == FillRule::evenodd ? Inside::odd : Inside::nonzero;
  }

  [[nodiscard]] std::span<const Trapezoid> trapezoids() const { return trapezoids_; }
  [[nodiscard]] std::span<const Side> sides() const { return sides_; }

  /// Replaces `out` with the trapezoids' joint border: contours that do not cross, clockwise around
  /// the inside.
  void trace(Polygons& out);

 private:
  /// A side that the sweeping line is on.
  struct Active {
    float x = 0;
    std::uint32_t side = 0;
    /// The last trapezoid that it was the left of.
    std::uint32_t trapezoid = 0;
  };

  /// Where a piece of the border begins or ends. Trapezoid i has pieces 2i (left) and 2i + 1.
  struct Corner {
    Vec2 at;
    std::uint32_t piece = 0;
  };

  bool cut(const Polygons& polygons, Inside inside, float coarsest_step, std::size_t budget);
  void collect_sides(const Polygons& polygons, float step);
  bool sweep(Inside inside, float step, std::size_t budget);
  [[nodiscard]] float first_crossing(float top, float bottom, float step) const;
  void add_slab(Inside inside, float top, float bottom);
  [[nodiscard]] std::uint32_t side_of(std::uint32_t piece) const;
  [[nodiscard]] Corner start_of(std::uint32_t piece) const;
  [[nodiscard]] Corner end_of(std::uint32_t piece) const;
  void link_pieces();

  std::vector<Side> sides_;
  std::vector<Active> active_;
  std::vector<Trapezoid> trapezoids_;
  std::vector<Corner> corners_;
  std::vector<std::uint32_t> next_piece_;
};

}  // namespace anima::detail
