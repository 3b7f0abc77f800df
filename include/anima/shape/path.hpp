#pragma once

// Lines and curves, open or closed: to stroke, to morph, or to fill anew each frame. A `DrawList`
// takes one with `add_stroke` or `add_fill`. For a filled shape that never changes, an `Outline` is
// quicker to draw.

#include <anima/core/geometry.hpp>
#include <anima/core/result.hpp>
#include <anima/shape/outline.hpp>
#include <anima/shape/stroke.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace anima {

namespace detail {

/// A path's two arrays, as `Path::points` and `Path::contour_ends` describe them.
struct PathData {
  std::span<const Vec2> points;
  std::span<const std::uint32_t> ends;
};

#if defined(ANIMA_WITHOUT_STROKES) && defined(ANIMA_WITHOUT_MORPHS)
struct PathScratch {};
#else
/// Room to make one outline from a path in.
struct PathScratch {
  std::vector<Vec2> curves;
  std::vector<std::uint32_t> curve_ends;
  std::vector<Vec2> points;
  std::vector<std::uint32_t> point_ends;
  /// The edges of a stroke that are being traced.
  std::array<std::vector<Vec2>, 4> edges;
};
#endif

struct PathAccess;

}  // namespace detail

/// Keep one and `clear` it to draw it anew: it keeps its memory. A path with a number that is not
/// finite draws nothing.
class Path {
 public:
  Path() = default;
  Path(const Path& other);
  Path(Path&& other) noexcept = default;
  Path& operator=(const Path& other);
  Path& operator=(Path&& other) noexcept = default;
  ~Path() = default;

  /// From SVG path data, the whole grammar.
  [[nodiscard]] static Result<Path> parse(std::string_view data);
  /// The edge of an outline. Each contour starts at its top, or in the middle of a flat top, and
  /// runs clockwise; a hole runs the other way.
  [[nodiscard]] static Path around(const Outline& outline);

  void clear();

  /// Starts a contour. Without it, one starts at the origin, or where a closed one did.
  Path& move_to(Vec2 point);
  Path& line_to(Vec2 point);
  Path& quad_to(Vec2 control, Vec2 point);
  Path& cubic_to(Vec2 leave, Vec2 arrive, Vec2 point);
  /// Joins the contour to its start.
  Path& close();

  /// These two add a closed contour that starts in the middle of its top and runs clockwise. Every
  /// rectangle has the same nine curves, whatever its size and corners.
  Path& add_circle(Vec2 centre, float radius);
  Path& add_rectangle(Bounds box, float corner_radius = 0);

  void transform(const Affine& matrix);

  /// Makes this the pieces of another path that a stroke's dashes and trim leave.
  void set_cut(const Path& whole, const Stroke& stroke);

  /// Makes this `base + Σ weight · (form − base)`. A form is left out if it has no weight, or if
  /// its contours and curves do not pair with the base's; `match_paths` makes them pair.
  void set_morph(const Path& base, std::span<const Path> forms, std::span<const float> weights);

  /// The inside, with every contour closed, and the area of a stroke. They take memory, and time
  /// that makes them quicker to draw: call them at set-up.
  [[nodiscard]] Outline filled(FillRule rule = FillRule::nonzero) const;
  [[nodiscard]] Outline stroked(const Stroke& stroke) const;

  /// Whether the stroke would cover a point. It takes no memory.
  [[nodiscard]] bool stroke_contains(const Stroke& stroke, Vec2 point) const;
  /// Of all contours together.
  [[nodiscard]] float length() const;

  /// Cubic Béziers of three points each (start, control, control), each ending on the point that
  /// follows. A straight one has its controls on its ends. A closed contour ends on its first
  /// point, so it has a multiple of three; an open one has its end as one point more.
  [[nodiscard]] std::span<const Vec2> points() const { return data().points; }
  /// One past each contour's last point.
  [[nodiscard]] std::span<const std::uint32_t> contour_ends() const { return data().ends; }

 private:
  friend struct detail::PathAccess;

  [[nodiscard]] detail::PathData data() const {
    return ends_.empty() ? borrowed_ : detail::PathData{points_, ends_};
  }

  std::vector<Vec2> points_;
  std::vector<std::uint32_t> ends_;
  /// The arrays of a path that lies in a pack or in a draw list.
  detail::PathData borrowed_;
  /// Where the next curve starts, and whether it adds to the last contour.
  Vec2 at_;
  bool drawing_ = false;
  /// Nothing has been drawn since `move_to`.
  bool fresh_ = false;
};

/// Gives paths the same contours and curves, so that they can be morphed; none changes its shape.
/// The first is the base, which keeps its start and its direction. Those that already pair with it
/// do so point by point, and the others are turned so that they do not twist. It fails, and changes
/// nothing, if a path is empty or if an open contour would have to pair with a closed one.
[[nodiscard]] Result<void> match_paths(std::span<Path> paths);

}  // namespace anima
