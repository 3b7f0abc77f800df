#include "check/measure/cover.hpp"

#include <algorithm>
#include <cmath>

namespace anima::check {

void Cover::reset(const Bounds& box, double spacing) {
  constexpr double most_lines = 1 << 15;
  spacing_ = spacing;
  first_line_ = std::ceil(box.min.y / spacing);
  const double count = std::floor(box.max.y / spacing) - first_line_ + 1;
  lines_.resize(count > 0 ? static_cast<std::size_t>(std::min(count, most_lines)) : 0);
  for (Line& line : lines_) line.clear();
}

std::size_t Cover::line_from(double y) const {
  const double line = std::ceil(y / spacing_) - first_line_;
  return line > 0 ? static_cast<std::size_t>(std::min<double>(line, lines_.size())) : 0;
}

bool Cover::has_line(double y) const {
  return y >= first_line_ * spacing_ && line_from(y) < lines_.size();
}

void Cover::add(const Region& region) {
  for (const auto& [y, from, to] : region.stretches()) {
    if (!has_line(y)) continue;
    Line& line = lines_[line_from(y)];
    const auto first = std::ranges::lower_bound(line, from, {}, &Span::to);
    const auto end = std::ranges::upper_bound(first, line.end(), to, {}, &Span::from);
    if (first == end) {
      line.insert(first, {from, to});
    } else {
      *first = {std::min(from, first->from), std::max(to, (end - 1)->to)};
      line.erase(first + 1, end);
    }
  }
}

bool Cover::hides(const Bounds& box) const {
  for (std::size_t at = line_from(box.min.y), end = line_from(box.max.y); at < end; ++at) {
    const auto span = std::ranges::lower_bound(lines_[at], box.max.x, {}, &Span::to);
    if (span == lines_[at].end() || span->from > box.min.x) return false;
  }
  return true;
}

double Cover::area_left_of(const Region& region) const {
  double length = 0;
  for (const auto& [y, from, to] : region.stretches()) {
    length += double{to} - from;
    if (!has_line(y)) continue;
    const Line& line = lines_[line_from(y)];
    for (auto span = std::ranges::lower_bound(line, from, {}, &Span::to);
         span != line.end() && span->from < to; ++span) {
      length -= double{std::min(to, span->to)} - std::max(from, span->from);
    }
  }
  return length * spacing_;
}

}  // namespace anima::check
