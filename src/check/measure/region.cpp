#include "check/measure/region.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace anima::check {
namespace {

struct Crossing {
  float y;
  float x;
  int direction;
};

/// No outline is cut by more lines than this to each side of the origin.
constexpr double most_lines = 1 << 14;

void add_crossings(Vec2 from, Vec2 to, double spacing, std::vector<Crossing>& crossings) {
  if (!std::isfinite(from.x + from.y + to.x + to.y)) return;
  const int direction = from.y < to.y ? 1 : -1;
  if (direction < 0) std::swap(from, to);
  const auto line_below = [&](double y) {
    return static_cast<int>(std::clamp(std::ceil(y / spacing), -most_lines, most_lines));
  };
  const double slope = (double{to.x} - from.x) / (double{to.y} - from.y);
  for (int line = line_below(from.y), end = line_below(to.y); line < end; ++line) {
    const double y = line * spacing;
    crossings.push_back(
        {static_cast<float>(y), static_cast<float>(from.x + (y - from.y) * slope), direction});
  }
}

}  // namespace

Region::Region(double spacing)
    : spacing_(std::exp2(std::floor(std::log2(spacing > 1e-30 ? std::min(spacing, 1e30) : 1)))) {}

void Region::include(std::span<const DrawItem> items) {
  for (const DrawItem& item : items) slice(item);
  merge();
}

void Region::include(const Region& other) {
  stretches_.insert(stretches_.end(), other.stretches_.begin(), other.stretches_.end());
  merge();
}

void Region::cut(const Region& mask, bool outside) {
  std::vector<Stretch> kept;
  const auto keep = [&](float y, float from, float to) {
    if (from < to) kept.push_back({y, from, to});
  };
  auto first = mask.stretches_.begin();
  const auto end = mask.stretches_.end();
  for (const auto& [y, from, to] : stretches_) {
    while (first != end && std::tie(first->y, first->to) <= std::tie(y, from)) ++first;
    float left = from;
    for (auto hole = first; hole != end && hole->y == y && hole->from < to; ++hole) {
      if (outside) keep(y, left, hole->from);
      if (!outside) keep(y, std::max(from, hole->from), std::min(to, hole->to));
      left = hole->to;
    }
    if (outside) keep(y, left, to);
  }
  stretches_ = std::move(kept);
  merge();
}

double Region::steps_to_include(const DrawItem& item) const {
  // Estimates: 15 steps to turn and test an edge, and 60 to sort a crossing and merge it.
  const std::span<const Vec2> points = item.outline->points();
  double travel = 0;
  for (std::size_t at = 1; at < points.size(); ++at) {
    const Vec2 edge = points[at] - points[at - 1];
    const double rise = std::abs(item.matrix.b * edge.x + item.matrix.d * edge.y) / spacing_;
    if (rise > 0) travel += std::min(rise, 2 * most_lines);
  }
  return 300 + 15.0 * static_cast<double>(points.size()) + 60 * travel;
}

void Region::slice(const DrawItem& item) {
  std::vector<Crossing> crossings;
  const std::span<const Vec2> points = item.outline->points();
  std::uint32_t begin = 0;
  for (const std::uint32_t end : item.outline->contour_ends()) {
    for (std::uint32_t at = begin, before = end - 1; at < end; before = at++) {
      add_crossings(item.matrix * points[before], item.matrix * points[at], spacing_, crossings);
    }
    begin = end;
  }
  std::ranges::sort(crossings, {}, [](const Crossing& c) { return std::tuple{c.y, c.x}; });

  const int inside = item.outline->rule() == FillRule::evenodd ? 1 : ~0;
  int winding = 0;
  for (std::size_t at = 0; at + 1 < crossings.size(); ++at) {
    const Crossing& left = crossings[at];
    const Crossing& right = crossings[at + 1];
    winding = left.y == right.y ? winding + left.direction : 0;
    if (winding & inside) stretches_.push_back({left.y, left.x, right.x});
  }
}

void Region::merge() {
  std::ranges::sort(stretches_, {}, [](const Stretch& s) { return std::tuple{s.y, s.from}; });
  std::vector<Stretch> merged;
  for (const Stretch& next : stretches_) {
    if (!merged.empty() && merged.back().y == next.y && next.from <= merged.back().to) {
      merged.back().to = std::max(merged.back().to, next.to);
    } else {
      merged.push_back(next);
    }
  }
  // A silhouette is kept for every member, so it holds no spare room.
  merged.shrink_to_fit();
  stretches_ = std::move(merged);
  length_ = 0;
  for (const Stretch& stretch : stretches_) length_ += double{stretch.to} - stretch.from;
}

Region Region::thinned(double spacing) const {
  Region coarse{spacing};
  coarse.stretches_.reserve(stretches_.size());
  const double lines_a_unit = 1 / spacing;
  for (const Stretch& stretch : stretches_) {
    const double line = stretch.y * lines_a_unit;
    if (static_cast<int>(line) != line) continue;
    coarse.stretches_.push_back(stretch);
    coarse.length_ += double{stretch.to} - stretch.from;
  }
  return coarse;
}

double Region::shared_length(const Region& other) const {
  double shared = 0;
  const Stretch* mine = stretches_.data();
  const Stretch* theirs = other.stretches_.data();
  const Stretch* const my_end = mine + stretches_.size();
  const Stretch* const their_end = theirs + other.stretches_.size();
  while (mine != my_end && theirs != their_end) {
    if (mine->y != theirs->y) {
      ++(mine->y < theirs->y ? mine : theirs);
      continue;
    }
    const double both = double{std::min(mine->to, theirs->to)} - std::max(mine->from, theirs->from);
    if (both > 0) shared += both;
    ++(mine->to < theirs->to ? mine : theirs);
  }
  return shared;
}

double overlap(const Region& a, const Region& b) {
  if (a.spacing_ < b.spacing_) return overlap(a.thinned(b.spacing_), b);
  if (b.spacing_ < a.spacing_) return overlap(a, b.thinned(a.spacing_));
  const double shared = a.shared_length(b);
  const double either = a.length_ + b.length_ - shared;
  // An outline that is scaled past the range of a float has no length.
  return either > 0 && std::isfinite(either) ? shared / either : either == 0 ? 1 : 0;
}

double steps_to_compare(const Region& a, const Region& b) {
  // An estimate for one walk through both.
  return 100 + 3.0 * static_cast<double>(a.stretches().size() + b.stretches().size());
}

}  // namespace anima::check
