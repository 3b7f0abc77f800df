#include "shape/untangle/trapezoids.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/sort.hpp"

namespace anima::detail {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t max_trapezoids = 250'000;
/// Sides nearer than this, in pixels, count as one line.
constexpr float touching = 1.F / 512;

bool is_inside(Trapezoids::Inside inside, int winding) {
  if (inside == Trapezoids::Inside::odd) return winding % 2 != 0;
  return inside == Trapezoids::Inside::clockwise ? winding > 0 : winding != 0;
}

}  // namespace

bool Trapezoids::cut(const Polygons& polygons, Inside inside, float coarsest_step,
                     std::size_t budget) {
  float step = finest_step;
  while (step <= coarsest_step) {
    collect_sides(polygons, step);
    if (sweep(inside, step, budget)) return true;
    step *= 8;
  }
  trapezoids_.clear();
  return false;
}

void Trapezoids::collect_sides(const Polygons& polygons, float step) {
  sides_.clear();
  for_each_side(polygons.ends, [&](std::uint32_t from, std::uint32_t to) {
    const bool rises = polygons.points[to].y < polygons.points[from].y;
    if (rises) std::swap(from, to);
    const Vec2 top{polygons.points[from].x, round_to(polygons.points[from].y, step)};
    const Vec2 bottom{polygons.points[to].x, round_to(polygons.points[to].y, step)};
    if (top.y == bottom.y) return;
    const float slope = (bottom.x - top.x) / (bottom.y - top.y);
    sides_.push_back({top, bottom, from, to, slope, rises ? 1 : -1});
  });
  sort_items(std::span{sides_}, [](const Side& a, const Side& b) { return a.top.y < b.top.y; });
}

bool Trapezoids::sweep(Inside inside, float step, std::size_t budget) {
  const auto leftward = [](const Active& a, const Active& b) { return a.x < b.x; };
  trapezoids_.clear();
  active_.clear();
  std::uint32_t next = 0;
  std::size_t work = 0;
  float top = 0;
  while (next < sides_.size() || !active_.empty()) {
    if (active_.empty()) top = sides_[next].top.y;
    for (; next < sides_.size() && sides_[next].top.y <= top; ++next) {
      active_.push_back({0, next, none});
    }
    float bottom = next < sides_.size() ? sides_[next].top.y : std::numeric_limits<float>::max();
    for (Active& active : active_) {
      const Side& side = sides_[active.side];
      active.x = side.top.x + (top - side.top.y + step / 2) * side.slope;
      bottom = std::min(bottom, side.bottom.y);
    }
    if (!std::is_sorted(active_.begin(), active_.end(), leftward)) {
      sort_items(std::span{active_}, leftward);
    }
    bottom = first_crossing(top, bottom, step);
    add_slab(inside, top, bottom);

    work += active_.size();
    if (work > budget || trapezoids_.size() > max_trapezoids) return false;
    top = bottom;
    std::erase_if(active_, [&](const Active& a) { return sides_[a.side].bottom.y <= top; });
  }
  return true;
}

/// The height at which two sides first change places, or `bottom`; at least a step below `top`.
float Trapezoids::first_crossing(float top, float bottom, float step) const {
  for (std::size_t i = 1; i < active_.size(); ++i) {
    const Side& left = sides_[active_[i - 1].side];
    const Side& right = sides_[active_[i].side];
    const float overlap = left.x_at(bottom) - right.x_at(bottom);
    if (overlap <= touching) continue;
    const float gap = std::max(right.x_at(top) - left.x_at(top), 0.F);
    const float crossing = top + (bottom - top) * gap / (gap + overlap);
    bottom = std::min(bottom, std::max(round_to(crossing, step), top + step));
  }
  return bottom;
}

/// Adds what is inside between two heights. A trapezoid above with the same sides grows instead.
void Trapezoids::add_slab(Inside inside, float top, float bottom) {
  int winding = 0;
  Active* left = nullptr;
  for (std::size_t i = 0; i < active_.size(); ++i) {
    const Side& side = sides_[active_[i].side];
    winding += side.winding;
    if (i + 1 < active_.size() && active_[i + 1].x - active_[i].x <= touching &&
        std::abs(sides_[active_[i + 1].side].x_at(bottom) - side.x_at(bottom)) <= touching) {
      continue;
    }
    if (is_inside(inside, winding)) {
      if (left == nullptr) left = &active_[i];
    } else if (left != nullptr) {
      Trapezoid* above = left->trapezoid == none ? nullptr : &trapezoids_[left->trapezoid];
      if (above != nullptr && above->right == active_[i].side && above->bottom == top) {
        above->bottom = bottom;
      } else {
        left->trapezoid = static_cast<std::uint32_t>(trapezoids_.size());
        trapezoids_.push_back({left->side, active_[i].side, top, bottom});
      }
      left = nullptr;
    }
  }
}

std::uint32_t Trapezoids::side_of(std::uint32_t piece) const {
  return piece % 2 == 0 ? trapezoids_[piece / 2].left : trapezoids_[piece / 2].right;
}

// Clockwise, the border runs up a trapezoid's left and down its right.
Trapezoids::Corner Trapezoids::start_of(std::uint32_t piece) const {
  const float y = piece % 2 == 0 ? trapezoids_[piece / 2].bottom : trapezoids_[piece / 2].top;
  return {{sides_[side_of(piece)].x_at(y), y}, piece};
}

Trapezoids::Corner Trapezoids::end_of(std::uint32_t piece) const {
  const float y = start_of(piece ^ 1).at.y;
  return {{sides_[side_of(piece)].x_at(y), y}, piece};
}

/// At any height as many pieces end as start, and from left to right the k-th to end leads, along
/// a level stretch of border or none, to the k-th to start.
void Trapezoids::link_pieces() {
  const auto count = static_cast<std::uint32_t>(2 * trapezoids_.size());
  corners_.resize(2 * count);
  for (std::uint32_t piece = 0; piece < count; ++piece) {
    corners_[piece] = end_of(piece);
    corners_[count + piece] = start_of(piece);
  }
  const auto reading_order = [](const Corner& a, const Corner& b) {
    if (a.at.y != b.at.y) return a.at.y < b.at.y;
    return a.at.x != b.at.x ? a.at.x < b.at.x : a.piece < b.piece;
  };
  sort_items(std::span{corners_}.first(count), reading_order);
  sort_items(std::span{corners_}.subspan(count), reading_order);
  next_piece_.resize(count);
  for (std::uint32_t k = 0; k < count; ++k) {
    next_piece_[corners_[k].piece] = corners_[count + k].piece;
  }
}

void Trapezoids::trace(Polygons& out) {
  link_pieces();
  out.clear();
  for (std::uint32_t first = 0; first < next_piece_.size(); ++first) {
    for (std::uint32_t piece = first; next_piece_[piece] != none;) {
      const std::uint32_t next = next_piece_[piece];
      next_piece_[piece] = none;
      if (side_of(next) != side_of(piece) || next % 2 != piece % 2) {
        const Vec2 end = end_of(piece).at;
        const Vec2 start = start_of(next).at;
        out.points.push_back(end);
        if (start != end) out.points.push_back(start);
      }
      piece = next;
    }
    out.close();
  }
}

}  // namespace anima::detail
