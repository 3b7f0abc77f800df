#include "check/region.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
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
  stretches_ = std::move(merged);
  length_ = 0;
  for (const Stretch& stretch : stretches_) length_ += double{stretch.to} - stretch.from;
}

Region Region::thinned(double spacing) const {
  Region coarse{spacing};
  for (const Stretch& stretch : stretches_) {
    if (std::floor(stretch.y / spacing) * spacing != stretch.y) continue;
    coarse.stretches_.push_back(stretch);
    coarse.length_ += double{stretch.to} - stretch.from;
  }
  return coarse;
}

/// Zero as soon as more than `most_missed` of this region's length lies outside the other.
double Region::shared_length(const Region& other, double most_missed) const {
  double shared = 0;
  double walked = 0;
  auto first = other.stretches_.begin();
  const auto end = other.stretches_.end();
  for (const Stretch& mine : stretches_) {
    while (first != end && std::tuple{first->y, first->to} <= std::tuple{mine.y, mine.from})
      ++first;
    for (auto theirs = first; theirs != end && theirs->y == mine.y && theirs->from < mine.to;
         ++theirs) {
      shared += double{std::min(mine.to, theirs->to)} - std::max(mine.from, theirs->from);
    }
    walked += double{mine.to} - mine.from;
    if (walked - shared > most_missed) return 0;
  }
  return shared;
}

double Region::shared_area(const Region& other) const {
  return shared_length(other, std::numeric_limits<double>::infinity()) * spacing_;
}

double overlap(const Region& a, const Region& b, double floor) {
  if (a.spacing_ < b.spacing_) return overlap(a.thinned(b.spacing_), b, floor);
  if (b.spacing_ < a.spacing_) return overlap(a, b.thinned(a.spacing_), floor);
  const double shared = a.shared_length(b, a.length_ * (1 - floor));
  const double either = a.length_ + b.length_ - shared;
  return either > 0 ? shared / either : 1;
}

}  // namespace anima::check
