// `match_paths` pairs paths at set-up, so that `Path::set_morph` can sum them each frame.
//
// To pair contours, each is laid along one lap by its length. A form is slid along the lap to where
// it is most like the base, and its corners are drawn to the base's that are near. Then every
// contour is cut wherever any of them has a point.

#include <anima/shape/path.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/sort.hpp"
#include "core/spans.hpp"
#include "shape/path/contour_curves.hpp"
#include "shape/pen.hpp"
#include "shape/shapes.hpp"

namespace anima {
namespace detail {
namespace {

/// A place on the lap. Whole numbers stay equal when a lap is added.
using Mark = std::int64_t;
constexpr Mark lap = Mark{1} << 40;
/// At so many places a form is compared with the base.
constexpr Mark probes = 240;
/// Corners pair if they are this near, and any points if they are this near.
constexpr Mark corner_reach = lap / 8;
constexpr Mark point_reach = lap / 2000;

/// A contour along the lap: curve i runs from mark i to mark i + 1.
struct LaidContour {
  std::vector<Cubic> curves;
  std::vector<Mark> marks;

  /// The piece between two marks that lie on one curve, perhaps a lap later.
  [[nodiscard]] CurvePiece piece(Mark from, Mark to, const LaidContour& timed_by) const {
    const Mark shift = from < marks.front() ? lap : 0;
    const auto i =
        static_cast<std::size_t>(spans::upper_bound(marks, from + shift) - marks.begin() - 1);
    const float size = length_of(timed_by.curves[i]);
    const auto time = [&](Mark mark) {
      const auto share = static_cast<float>(static_cast<double>(mark + shift - marks[i]) /
                                            static_cast<double>(marks[i + 1] - marks[i]));
      return size > 0 ? time_at(timed_by.curves[i], share * size, size) : share;
    };
    return {curves[i], time(from), time(to)};
  }

  [[nodiscard]] std::vector<Vec2> probed(bool closed) const {
    std::vector<Vec2> points;
    for (Mark i = 0; i < probes; ++i) {
      const Mark mark = (2 * i + (closed ? 0 : 1)) * lap / (2 * probes);
      const CurvePiece there = piece(mark, mark, *this);
      points.push_back(there.at(there.from) - curves.front().start);
    }
    return points;
  }

  /// The marks at which it turns sharply, a lap before and after too.
  [[nodiscard]] std::vector<Mark> corners(bool closed) const {
    std::vector<Mark> found;
    for (std::size_t i = closed ? 0 : 1; i < curves.size(); ++i) {
      const Vec2 in = curves[(i + curves.size() - 1) % curves.size()].pace(0.99F);
      const Vec2 out = curves[i].pace(0.01F);
      if (!(dot(in, out) <= 0.9F * length(in) * length(out))) continue;
      found.push_back(marks[i]);
      if (closed) found.insert(found.end(), {marks[i] - lap, marks[i] + lap});
    }
    sort_items(std::span{found}, std::less{});
    return found;
  }
};

/// Gives contours of one structure the same marks, by their mean share of the length.
void lay(std::span<LaidContour* const> contours) {
  const std::size_t count = contours.front()->curves.size();
  // Even a curve with no length has a little of the lap.
  std::vector<double> shares(count, 1e-3 / static_cast<double>(count));
  double all = 1e-3;
  for (const LaidContour* contour : contours) {
    double whole = 0;
    for (const Cubic& curve : contour->curves) whole += length_of(curve);
    if (!(whole > 0)) continue;
    for (std::size_t i = 0; i < count; ++i) shares[i] += length_of(contour->curves[i]) / whole;
    all += 1;
  }
  std::vector<Mark> marks(count + 1, lap);
  double gone = 0;
  for (std::size_t i = 0; i < count; ++i) {
    marks[i] = static_cast<Mark>(gone / all * lap);
    gone += shares[i];
  }
  for (LaidContour* contour : contours) contour->marks = marks;
}

/// How alike two rows of points are when `b` is read from `first` on. Moving either changes this by
/// the same for any order of `b`.
double likeness(std::span<const Vec2> a, std::span<const Vec2> b, std::size_t first) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Vec2 other = b[(first + i) % b.size()];
    sum += double{a[i].x} * other.x + double{a[i].y} * other.y;
  }
  return sum;
}

/// Reverses an open form, or slides a closed one, so that its points travel least.
void turn_toward(const LaidContour& base, LaidContour& form, bool closed) {
  const std::vector<Vec2> fixed = base.probed(closed);
  std::vector<Vec2> moving = form.probed(closed);
  double best = likeness(fixed, moving, 0);
  if (!closed) {
    spans::reverse(moving);
    if (likeness(fixed, moving, 0) <= best) return;
    reverse_curves(form.curves);
    spans::reverse(form.marks);
    for (Mark& mark : form.marks) mark = lap - mark;
    return;
  }
  Mark slide = 0;
  for (std::size_t first = 1; first < moving.size(); ++first) {
    if (const double value = likeness(fixed, moving, first); value > best) {
      best = value;
      slide = static_cast<Mark>(first) * lap / probes;
    }
  }
  if (slide > lap / 2) slide -= lap;
  for (Mark& mark : form.marks) mark -= slide;
}

/// Of marks that rise.
Mark nearest(std::span<const Mark> marks, Mark to) {
  const auto after = std::lower_bound(marks.begin(), marks.end() - 1, to);
  return after != marks.begin() && to - after[-1] <= *after - to ? after[-1] : *after;
}

/// Stretches a form along the lap so that its corners lie on those of the base that are near.
void pair_corners(const LaidContour& base, LaidContour& form, bool closed) {
  const std::vector<Mark> fixed = base.corners(closed);
  const std::vector<Mark> moving = form.corners(closed);
  if (fixed.empty() || moving.empty()) return;
  // Each is a form's mark, and where it goes.
  std::vector<std::pair<Mark, Mark> > pins;
  for (const Mark corner : moving) {
    if (corner < 0 || corner >= lap) continue;
    const Mark partner = nearest(fixed, corner);
    if (std::abs(partner - corner) > corner_reach || nearest(moving, partner) != corner) continue;
    pins.emplace_back(corner, partner);
  }
  if (pins.empty()) return;
  if (closed) {
    for (std::size_t i = 0, count = pins.size(); i < count; ++i) {
      for (const Mark by : {-2 * lap, -lap, lap, 2 * lap}) {
        pins.emplace_back(pins[i].first + by, pins[i].second + by);
      }
    }
  } else {
    pins.insert(pins.end(), {{0, 0}, {lap, lap}});
  }
  sort_items(std::span{pins}, std::less{});
  for (Mark& mark : form.marks) {
    const auto after =
        std::lower_bound(pins.begin() + 1, pins.end() - 1, std::pair{mark, -4 * lap});
    const auto [from, to] = after[-1];
    const double share =
        static_cast<double>(mark - from) / static_cast<double>(after->first - from);
    mark = to + static_cast<Mark>(share * static_cast<double>(after->second - to));
  }
}

/// Brings a form's first mark into the lap, and its marks onto those of the base that are near.
void settle_marks(const LaidContour& base, LaidContour& form, bool closed) {
  std::vector<Mark>& marks = form.marks;
  marks.pop_back();
  const auto wrapped = [](Mark mark) { return (mark + 4 * lap) % lap; };
  for (std::size_t i = closed ? 0 : 1; i < marks.size(); ++i) {
    const Mark by = nearest(base.marks, wrapped(marks[i])) - wrapped(marks[i]);
    const Mark before = i > 0 ? marks[i - 1] : marks.back() - lap;
    const Mark after = i + 1 < marks.size() ? marks[i + 1] : marks.front() + lap;
    if (std::abs(by) < point_reach && marks[i] + by > before && marks[i] + by < after) {
      marks[i] += by;
    }
    marks[i] = std::max(marks[i], before + 1);
  }
  for (Mark& mark : marks) mark = wrapped(mark);
  const auto first = spans::min_element(marks) - marks.begin();
  spans::rotate(marks, marks.begin() + first);
  spans::rotate(form.curves, form.curves.begin() + first);
  marks.push_back(marks.front() + lap);
}

/// Cuts contours at the same marks, and adds each to its path.
void add_cut(std::span<const LaidContour> contours, std::span<const Mark> marks, bool closed,
             std::span<const std::uint8_t> pairs, std::span<Path> paths) {
  std::vector<std::vector<Cubic> > cut(contours.size());
  for (std::size_t k = 0; k + 1 < marks.size(); ++k) {
    bool any_bends = false;
    for (std::size_t i = 0; i < contours.size(); ++i) {
      const LaidContour& timed_by = contours[pairs[i] != 0 ? 0 : i];
      cut[i].push_back(contours[i].piece(marks[k], marks[k + 1], timed_by).cubic());
      any_bends = any_bends || !cut[i].back().straight();
    }
    // With its controls on its ends, a side would ripple on its way to a curve.
    for (std::vector<Cubic>& curves : cut) {
      Cubic& curve = curves.back();
      if (!any_bends || !curve.straight()) continue;
      curve.leave = curve.start + (curve.end - curve.start) / 3;
      curve.arrive = curve.end - (curve.end - curve.start) / 3;
    }
  }
  for (std::size_t i = 0; i < contours.size(); ++i) add_contour(paths[i], cut[i], closed);
}

std::span<const Vec2> contour_of(const Path& path, std::size_t index) {
  const std::uint32_t begin = index > 0 ? path.contour_ends()[index - 1] : 0;
  return path.points().subspan(begin, path.contour_ends()[index] - begin);
}

Result<void> check_pairing(const Path& base, const Path& form) {
  if (form.points().empty()) return Error("a path that draws nothing cannot be paired");
  if (!spans::all_of(form.points(), is_drawable)) {
    return Error("a path with a number that is not finite cannot be paired");
  }
  const std::size_t count = base.contour_ends().size();
  if (form.contour_ends().size() != count) {
    return Error("a form must have as many contours as its base, which has " +
                 std::to_string(count) + ", but one has " +
                 std::to_string(form.contour_ends().size()));
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (is_closed(contour_of(base, i)) == is_closed(contour_of(form, i))) continue;
    return Error(std::string("contour ").append(std::to_string(i + 1)) +
                 (is_closed(contour_of(base, i)) ? " is closed in the base and open in a form"
                                                 : " is open in the base and closed in a form") +
                 ", so they cannot be paired");
  }
  return {};
}

}  // namespace
}  // namespace detail

Result<void> match_paths(std::span<Path> paths) {
  using namespace detail;
  std::vector<std::uint8_t> pairs;
  std::vector<std::uint8_t> clockwise;
  for (const Path& path : paths) {
    if (Result<void> checked = check_pairing(paths.front(), path); !checked) return checked;
    pairs.push_back(spans::equal(paths.front().contour_ends(), path.contour_ends()) ? 1 : 0);
    clockwise.push_back(runs_clockwise(PathAccess::data(path)) ? 1 : 0);
  }
  if (spans::find(pairs, 0) == pairs.end()) return {};

  std::vector<Path> matched(paths.size());
  std::vector<LaidContour> contours(paths.size());
  for (std::size_t index = 0; index < paths.front().contour_ends().size(); ++index) {
    const bool closed = is_closed(contour_of(paths.front(), index));
    std::vector<LaidContour*> alike;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      contours[i].curves = curves_of(contour_of(paths[i], index));
      if (pairs[i] != 0) alike.push_back(&contours[i]);
    }
    lay(alike);
    std::vector<Mark> marks = contours.front().marks;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (pairs[i] != 0) continue;
      LaidContour* const form = &contours[i];
      if (closed && clockwise[i] != clockwise.front()) reverse_curves(form->curves);
      lay({&form, 1});
      turn_toward(contours.front(), *form, closed);
      pair_corners(contours.front(), *form, closed);
      settle_marks(contours.front(), *form, closed);
      marks.insert(marks.end(), form->marks.begin(), form->marks.end() - 1);
    }
    sort_items(std::span{marks}, std::less{});
    marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
    if (matched.front().points().size() / 3 + marks.size() > max_outline_points) {
      return Error("once paired, the forms are over the limit of 100,000 points an outline");
    }
    add_cut(contours, marks, closed, pairs, matched);
  }
  spans::move(matched, paths.begin());
  return {};
}

}  // namespace anima
