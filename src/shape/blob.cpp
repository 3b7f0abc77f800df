// A blob's edge is where its lobes' pulls add up to one. A lobe pulls with exactly one on its own
// rim, and not at all beyond `blend` of its radius further out: so a lone lobe is a true disc, and
// neighbours melt together. Marching squares finds the edge, and cubics are fitted to it.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "shape/cubic.hpp"
#include "shape/pen.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

constexpr float blend = 0.6f;
constexpr float most_cells = 160;

struct Pull {
  /// The sum less one, so positive inside.
  float excess = -1;
  Vec2 slope;
};

Pull pull_at(std::span<const Lobe> lobes, Vec2 point) {
  Pull pull;
  for (const Lobe& lobe : lobes) {
    const Vec2 offset = point - lobe.centre;
    const float limit = lobe.radius * (1 + blend);
    if (dot(offset, offset) >= limit * limit) continue;
    const float distance = length(offset);
    const float range = blend * lobe.radius;
    const float depth = (limit - distance) / range;
    pull.excess += depth * depth * depth;
    if (distance > 0) pull.slope -= offset * (3 * depth * depth / (range * distance));
  }
  return pull;
}

struct EdgePoint {
  Vec2 at;
  /// One unit along the edge, with the inside on its right.
  Vec2 along;
};

EdgePoint find_edge(std::span<const Lobe> lobes, Vec2 inside, Vec2 outside) {
  for (int i = 0; i < 14; ++i) {
    const Vec2 middle = (inside + outside) / 2;
    (pull_at(lobes, middle).excess > 0 ? inside : outside) = middle;
  }
  const Vec2 slope = pull_at(lobes, inside).slope;
  return {inside, Vec2{slope.y, -slope.x} / std::max(length(slope), 1e-20f)};
}

Cubic join(const EdgePoint& from, const EdgePoint& to) {
  // The handle of a circular arc that turns as far.
  const float half_turn_cosine = std::sqrt(std::max(0.f, (1 + dot(from.along, to.along)) / 2));
  const float handle = length(to.at - from.at) * 2 / (3 * (1 + half_turn_cosine));
  return {from.at, from.at + from.along * handle, to.at - to.along * handle, to.at};
}

/// Joins the points by as few cubics as stay within `tolerance` of the edge.
void draw_loop(Pen& pen, std::span<const Lobe> lobes, std::span<const EdgePoint> loop,
               float tolerance) {
  const auto fits = [&](std::size_t from, std::size_t to) {
    const EdgePoint& end = loop[to % loop.size()];
    if (dot(loop[from].along, end.along) < 0.3f) return false;
    const Cubic curve = join(loop[from], end);
    for (const float t : {0.15f, 0.32f, 0.5f, 0.68f, 0.85f}) {
      const Pull pull = pull_at(lobes, curve.at(t));
      if (!(std::abs(pull.excess) <= tolerance * length(pull.slope))) return false;
    }
    return true;
  };
  pen.move_to(loop[0].at);
  for (std::size_t from = 0; from < loop.size();) {
    std::size_t to = from + 1;
    while (to < loop.size() && fits(from, to + 1)) ++to;
    const Cubic curve = join(loop[from], loop[to % loop.size()]);
    pen.cubic_to(curve.leave, curve.arrive, curve.end);
    from = to;
  }
}

/// Which corners of a square grid are inside. Its border is outside.
class Grid {
 public:
  Grid(std::span<const Lobe> lobes, Bounds box, float cell)
      : lobes_(lobes),
        origin_(box.min - Vec2{cell, cell}),
        cell_(cell),
        columns_(static_cast<int>((box.max.x - box.min.x) / cell) + 4),
        marks_(static_cast<std::size_t>(columns_) *
               static_cast<std::size_t>((box.max.y - box.min.y) / cell + 4)) {
    const int count = static_cast<int>(marks_.size());
    for (int i = columns_; i < count - columns_; ++i) {
      const bool border = i % columns_ == 0 || i % columns_ == columns_ - 1;
      if (!border && pull_at(lobes, place(i)).excess > 0) mark(i) = inside_mark;
    }
  }

  /// Calls `visit` with the points of each loop of the edge.
  template <class Visit>
  void trace(Visit visit) {
    const std::array<int, 4> steps{-columns_, 1, columns_, -1};
    for (int start = 0; start < static_cast<int>(marks_.size()); ++start) {
      if (!inside(start) || inside(start - columns_) || (mark(start) & traced_mark) != 0) continue;
      // Walk the edge clockwise, standing on an inside corner and facing an outside one.
      std::vector<EdgePoint> loop;
      int at = start;
      std::size_t facing = 0;
      do {
        const int outside = at + steps[facing];
        if (facing == 0) mark(at) |= traced_mark;
        loop.push_back(find_edge(lobes_, place(at), place(outside)));
        const int onward = steps[(facing + 1) % 4];
        if (!inside(at + onward)) {
          facing = (facing + 1) % 4;
        } else if (!inside(outside + onward)) {
          at += onward;
        } else {
          at = outside + onward;
          facing = (facing + 3) % 4;
        }
      } while (at != start || facing != 0);
      visit(loop);
    }
  }

 private:
  static constexpr std::uint8_t inside_mark = 1;
  static constexpr std::uint8_t traced_mark = 2;

  std::uint8_t& mark(int corner) { return marks_[static_cast<std::size_t>(corner)]; }
  bool inside(int corner) { return mark(corner) != 0; }

  [[nodiscard]] Vec2 place(int corner) const {
    const int row = corner / columns_;
    return origin_ + Vec2{static_cast<float>(corner % columns_), static_cast<float>(row)} * cell_;
  }

  std::span<const Lobe> lobes_;
  Vec2 origin_;
  float cell_;
  int columns_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

Outline make_blob(std::span<const Lobe> lobes) {
  Bounds box{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  float smallest = INFINITY;
  for (const Lobe& lobe : lobes) {
    if (!(lobe.radius > 0)) continue;
    const float limit = lobe.radius * (1 + blend);
    box.min = {std::min(box.min.x, lobe.centre.x - limit),
               std::min(box.min.y, lobe.centre.y - limit)};
    box.max = {std::max(box.max.x, lobe.centre.x + limit),
               std::max(box.max.y, lobe.centre.y + limit)};
    smallest = std::min(smallest, lobe.radius);
  }
  const float size = std::max(box.max.x - box.min.x, box.max.y - box.min.y);
  if (!(size > 1e-12f && size < 1e15f)) return {};
  const float cell = std::max(smallest / 5, size / most_cells);

  Pen pen;
  std::vector<Lobe> melting;
  for (const Lobe& lobe : lobes) {
    // One that the grid could miss stays a plain disc.
    if (lobe.radius > 1.5f * cell) {
      melting.push_back(lobe);
    } else if (lobe.radius > 0) {
      pen.circle(lobe.centre, lobe.radius);
    }
  }
  Grid(melting, box, cell).trace([&](std::span<const EdgePoint> loop) {
    draw_loop(pen, melting, loop, size * 1e-4f);
  });
  return pen.finish(Pen::Sampling::as_needed);
}

}  // namespace anima::detail
