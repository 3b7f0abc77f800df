#pragma once

// Turns polygons that cross into ones that do not and that enclose the same area, which the quick
// fill kernel and the mesh need. Sides are cut at their crossings; the pieces that have the inside
// on one hand only are kept, and joined into contours. It leaves to `Trapezoids`, which is several
// times slower, the polygons whose sides touch without crossing.

#include <anima/shape/outline.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "shape/polygons.hpp"
#include "shape/untangle/crossings.hpp"

namespace anima::detail {

/// What untangling does to a contour that meets no other.
enum class Fate : std::uint8_t { kept, reversed, dropped };

/// It keeps its memory from one use to the next.
class Untangler {
 public:
  enum class Verdict : std::uint8_t {
    /// No sides meet, and all that they enclose is wound once, the same way. Both fill rules then
    /// agree, and signed area gives exact coverage.
    simple,
    untangled,
    /// Sides meet at a corner or along a line, or three cross at one place.
    touching,
    /// A limit was passed.
    dense,
  };

  /// With the verdict `untangled`, `out` is replaced by contours that run clockwise around the
  /// inside, and meet at most at corners.
  [[nodiscard]] Verdict untangle(std::span<const Vec2> points, std::span<const std::uint32_t> ends,
                                 FillRule rule, const Crossings::Limits& limits, Polygons& out);

  /// After the verdict `untangled`, if no sides crossed: what became of each contour that has a
  /// side. Otherwise it is empty.
  [[nodiscard]] std::vector<Fate> fates() const;

 private:
  /// A stretch of a side from a corner or a crossing to the next. Pieces are in the sides' order.
  struct Piece {
    Vec2 from;
    Vec2 to;
    /// The winding on its left hand. On its right it is one more.
    int winding = 0;
    /// The piece after it in the result.
    std::uint32_t next = 0;
  };

  /// One of the two places where a crossing cuts a side.
  struct Cut {
    float share = 0;
    /// Twice the crossing's index, plus one on its second side.
    std::uint32_t place = 0;
  };

  void sort_cuts();
  [[nodiscard]] bool cut_contour(std::uint32_t first, std::uint32_t last);
  [[nodiscard]] bool turn_at_crossings();
  void trace(Polygons& out);
  [[nodiscard]] bool is_inside(int winding) const {
    return (rule_ == FillRule::evenodd ? winding % 2 : winding) != 0;
  }
  [[nodiscard]] bool is_border(std::uint32_t piece) const {
    return is_inside(pieces_[piece].winding) != is_inside(pieces_[piece].winding + 1);
  }
  /// Whether the result follows a piece the way that its side runs.
  [[nodiscard]] bool runs_forward(std::uint32_t piece) const {
    return !is_inside(pieces_[piece].winding);
  }

  Crossings crossings_;
  FillRule rule_ = FillRule::nonzero;
  /// By side, then along it. Side i has those from `first_cuts_[i]` up to `first_cuts_[i + 1]`.
  std::vector<Cut> cuts_;
  std::vector<std::uint32_t> first_cuts_;
  /// For each `Cut::place`, the piece that starts there.
  std::vector<std::uint32_t> piece_after_;
  std::vector<Piece> pieces_;
};

}  // namespace anima::detail
