#pragma once

// Finds where the sides of polygons cross, which is the first step of `Untangler`. Sides that
// follow each other lie near each other, so a tree of boxes over them in their own order rules out
// most pairs with no sorting.

#include <anima/core/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace anima::detail {

/// It keeps its memory from one use to the next.
class Crossings {
 public:
  /// A side that has a length. Sides are numbered along their contours.
  struct Side {
    Vec2 from;
    Vec2 to;
    std::uint32_t next = 0;

    /// Positive when `p` lies clockwise of this side, and zero on its line.
    [[nodiscard]] double turn(Vec2 p) const {
      return (double{to.x} - from.x) * (double{p.y} - from.y) -
             (double{to.y} - from.y) * (double{p.x} - from.x);
    }
  };

  struct Crossing {
    std::array<std::uint32_t, 2> sides;
    /// How far along each side it lies, from 0 to 1.
    std::array<float, 2> shares;
    Vec2 at;
    /// What passing it adds to the winding beside the first side, and takes from the second's.
    int step = 0;
  };

  /// When to give up.
  struct Limits {
    std::size_t crossings = 0;
    /// In tests of two sides, or of two boxes.
    std::size_t work = 0;
  };

  /// Takes in the polygons and finds their crossings. False if that passes a limit, or if a point
  /// is not finite.
  [[nodiscard]] bool find(std::span<const Vec2> points, std::span<const std::uint32_t> ends,
                          const Limits& limits);

  [[nodiscard]] std::span<const Side> sides() const { return sides_; }
  [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }
  /// Whether two sides meet without crossing cleanly: at a corner, or along a line.
  [[nodiscard]] bool any_touch() const { return any_touch_; }
  [[nodiscard]] bool over_limits() const {
    return work_ > limits_.work || crossings_.size() > limits_.crossings;
  }

  /// How many times the sides wind clockwise around `point`, leaving out those from `first` to
  /// `last`. It counts toward the limit on work.
  [[nodiscard]] int winding(Vec2 point, std::uint32_t first, std::uint32_t last) {
    return winding_in(1, point, first, last);
  }

 private:
  [[nodiscard]] bool collect_sides(std::span<const Vec2> points,
                                   std::span<const std::uint32_t> ends);
  void build_boxes();
  void search(std::size_t a, std::size_t b);
  [[nodiscard]] bool run_one_way(std::uint32_t first, std::uint32_t end) const;
  void search_leaves(std::size_t a, std::size_t b);
  void test(std::uint32_t a, std::uint32_t b);
  [[nodiscard]] int winding_in(std::size_t node, Vec2 point, std::uint32_t first,
                               std::uint32_t last);
  /// The first side of a leaf, and one past its last.
  [[nodiscard]] std::array<std::uint32_t, 2> sides_in(std::size_t leaf) const;

  std::vector<Side> sides_;
  /// Node 1 is the root, and node n has children 2n and 2n + 1. The second half are the leaves.
  std::vector<Bounds> boxes_;
  std::vector<Crossing> crossings_;
  Limits limits_;
  std::size_t work_ = 0;
  bool any_touch_ = false;
};

}  // namespace anima::detail
