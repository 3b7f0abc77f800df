// What is made of a `Stroker`'s edges: an outline, or the winding around one point.

#include <anima/shape/path.hpp>

#include <algorithm>
#include <array>
#include <vector>

#include "shape/path/frame_outline.hpp"
#include "shape/path/path_access.hpp"
#include "shape/path/winding.hpp"
#include "shape/stroke/stroker.hpp"

namespace anima {
namespace detail {
namespace {

/// How far edges may stray: in pixels, and in widths at most and at least.
constexpr float pixel_error = 0.03F;
constexpr float most_error = 5e-3F;
constexpr float least_error = 1e-4F;

/// Keeps the contours, in the form of `OutlineData::curves`.
class CurveTracer {
 public:
  class Edge {
   public:
    explicit Edge(std::vector<Vec2>& points) : points_(points) {}

    void start(Vec2 point) {
      count_ = 0;
      first_ = at_ = point;
    }

    void move_start(Vec2 point) {
      if (count_ > 0) {
        points_[1] = points_[1] == first_ ? point : points_[1] + (point - first_);
        points_[0] = point;
      }
      first_ = point;
    }

    void line_to(Vec2 point) {
      if (point != at_) cubic_to(at_, point, point);
    }

    void cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) {
      if (count_ + 3 > points_.size()) points_.resize(2 * count_ + 192);
      Vec2* const next = points_.data() + count_;
      next[0] = at_;
      next[1] = leave;
      next[2] = arrive;
      count_ += 3;
      at_ = point;
    }

    [[nodiscard]] Vec2 first() const { return first_; }
    [[nodiscard]] Vec2 at() const { return at_; }
    /// All but the last.
    [[nodiscard]] std::span<const Vec2> points() const { return {points_.data(), count_}; }

   private:
    std::vector<Vec2>& points_;
    std::size_t count_ = 0;
    Vec2 first_;
    Vec2 at_;
  };

  explicit CurveTracer(PathScratch& scratch)
      : edges{Edge(scratch.edges[0]), Edge(scratch.edges[1]), Edge(scratch.edges[2]),
              Edge(scratch.edges[3])},
        curves_(scratch.curves),
        ends_(scratch.curve_ends) {
    curves_.clear();
    ends_.clear();
  }

  void add(const Edge& edge) {
    curves_.insert(curves_.end(), edge.points().begin(), edge.points().end());
  }

  void add_reversed(const Edge& edge) {
    if (edge.points().empty()) return;
    curves_.push_back(edge.at());
    curves_.insert(curves_.end(), edge.points().rbegin(), edge.points().rend() - 1);
  }

  void close() {
    const auto end = static_cast<std::uint32_t>(curves_.size());
    if (end > (ends_.empty() ? 0 : ends_.back())) ends_.push_back(end);
  }

  std::array<Edge, 4> edges;

 private:
  std::vector<Vec2>& curves_;
  std::vector<std::uint32_t>& ends_;
};

/// Keeps only how often the contours wind around a point.
struct WindingTracer {
  class Edge {
   public:
    explicit Edge(Vec2 probe) : probe_(probe) {}

    void start(Vec2 point) {
      winding_ = 0;
      first_ = at_ = point;
    }
    void move_start(Vec2 point) {
      winding_ += winding_of(point, first_, probe_);
      first_ = point;
    }
    void line_to(Vec2 point) { cubic_to(at_, point, point); }
    void cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) {
      winding_ += winding_of(Cubic{at_, leave, arrive, point}, probe_);
      at_ = point;
    }

    [[nodiscard]] Vec2 first() const { return first_; }
    [[nodiscard]] Vec2 at() const { return at_; }
    [[nodiscard]] int winding() const { return winding_; }

   private:
    Vec2 probe_;
    Vec2 first_;
    Vec2 at_;
    int winding_ = 0;
  };

  explicit WindingTracer(Vec2 probe) : edges{Edge(probe), Edge(probe), Edge(probe), Edge(probe)} {}

  void add(const Edge& edge) { winding += edge.winding(); }
  void add_reversed(const Edge& edge) { winding -= edge.winding(); }
  static void close() {}

  std::array<Edge, 4> edges;
  int winding = 0;
};

template <class Tracer>
void trace(const PathData& path, const Stroke& stroke, float tolerance, Tracer& tracer) {
  if (!(stroke.width > 1e-18F && stroke.width < 1e18F)) return;
  Stroker<Tracer> stroker(
      stroke, confine(tolerance, least_error * stroke.width, most_error * stroke.width), tracer);
  cut(path, stroke, stroker);
}

}  // namespace

OutlineData stroke_outline(const PathData& path, const Stroke& stroke, float scale,
                           PathScratch& scratch) {
  CurveTracer tracer(scratch);
  trace(path, stroke, pixel_error / scale, tracer);
  return finish_outline(FillRule::nonzero, scale, scratch);
}

}  // namespace detail

Outline Path::stroked(const Stroke& stroke) const {
  detail::PathScratch scratch;
  detail::CurveTracer tracer(scratch);
  // That is a tenth of a pixel on a stroke that is 200 wide.
  detail::trace(data(), stroke, 5e-4F * stroke.width, tracer);
  return detail::PathAccess::borrow({scratch.curves, scratch.curve_ends}).filled();
}

bool Path::stroke_contains(const Stroke& stroke, Vec2 point) const {
  detail::WindingTracer tracer(point);
  detail::trace(data(), stroke, stroke.width, tracer);
  return tracer.winding != 0;
}

}  // namespace anima
