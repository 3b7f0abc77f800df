#include "shape/stroke/cutter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/spans.hpp"
#include "shape/path/path_access.hpp"
#include "shape/pen.hpp"
#include "shape/polygons.hpp"

namespace anima::detail {
namespace {

/// Distances closer than this share of the whole are one. Otherwise rounding would leave slivers
/// past a corner or on the next contour, and each would get a join or two caps.
constexpr double slack_share = 2e-6;

struct Interval {
  double from = 0;
  double to = 0;
};

/// The lengths of a path's curves. The first few are kept, which is all of most paths.
class CurveLengths {
 public:
  explicit CurveLengths(const PathData& path) : first_(path.points.data()) {
    for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
      for (std::size_t i = 0; i < contour.size() / 3; ++i) {
        const float size = length_of(cubic_of(contour, i));
        if (slot(contour, i) < kept_.size()) kept_[slot(contour, i)] = size;
        total_ += size;
      }
    });
  }

  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] float of(std::span<const Vec2> contour, std::size_t i) const {
    return slot(contour, i) < kept_.size() ? kept_[slot(contour, i)]
                                           : length_of(cubic_of(contour, i));
  }
  [[nodiscard]] double of(std::span<const Vec2> contour) const {
    double sum = 0;
    for (std::size_t i = 0; i < contour.size() / 3; ++i) sum += of(contour, i);
    return sum;
  }

 private:
  [[nodiscard]] std::size_t slot(std::span<const Vec2> contour, std::size_t i) const {
    return static_cast<std::size_t>(contour.data() - first_) / 3 + i;
  }

  const Vec2* first_;
  std::array<float, 96> kept_{};
  double total_ = 0;
};

/// Hands one contour's runs to a sink. They are asked for in order.
class ContourCutter {
 public:
  ContourCutter(std::span<const Vec2> contour, const CurveLengths& lengths, double size,
                RunSink& sink)
      : contour_(contour), lengths_(lengths), size_(size), sink_(sink) {}

  // On a closed contour, a run from the start waits to see if the last run leads into it.
  void add(Interval run) {
    if (run.from <= 0 && run.to > 0 && is_closed(contour_)) {
      first_ = run;
      return;
    }
    add_pieces(run);
    if (first_ && run.to >= size_ - slack_share * size_) add_first();
    sink_.end_run(false);
  }

  void finish() {
    if (!first_) return;
    const bool whole = first_->to >= size_;
    add_first();
    sink_.end_run(whole);
  }

 private:
  void add_first() {
    curve_ = 0;
    begin_ = 0;
    add_pieces(*first_);
    first_.reset();
  }

  void add_pieces(Interval run) {
    const double slack = slack_share * size_;
    for (;; ++curve_) {
      const float size = lengths_.of(contour_, curve_);
      const double end = begin_ + size;
      const bool last = curve_ + 1 == contour_.size() / 3;
      if (last || run.from < end - slack) {
        const Cubic curve = cubic_of(contour_, curve_);
        const auto time = [&](double distance) {
          if (distance >= end - slack) return 1.F;
          return time_at(curve, static_cast<float>(distance - begin_), size);
        };
        sink_.add({curve, time(run.from), time(run.to)});
        if (last || run.to <= end + slack) return;
      }
      begin_ = end;
    }
  }

  std::span<const Vec2> contour_;
  const CurveLengths& lengths_;
  double size_;
  RunSink& sink_;
  std::optional<Interval> first_;
  /// The curve that the last run ended on, and how far along the contour it starts.
  std::size_t curve_ = 0;
  double begin_ = 0;
};

/// The length after which the dashes repeat, or 0 if they are no dashes.
double period_of(std::span<const float> dash) {
  double sum = 0;
  for (const float size : dash) {
    if (!(size >= 0 && std::isfinite(size))) return 0;
    sum += size;
  }
  return dash.size() % 2 == 0 ? sum : 2 * sum;
}

double count_in(double total, std::span<const float> dash) {
  const double period = period_of(dash);
  const std::size_t in_period = dash.size() % 2 == 0 ? dash.size() / 2 : dash.size();
  return period > 0 ? total / period * static_cast<double>(in_period) : 0;
}

/// From 0 up to 1. What is not finite gives 0.
double fraction_of(double laps) {
  const double fraction = laps - std::floor(laps);
  return fraction < 1 ? fraction : 0;
}

/// Adds the parts of the dashes that lie within a window of a contour.
void add_dashes(const Stroke& stroke, double period, Interval window, double slack,
                ContourCutter& cutter) {
  double from = window.from - period * fraction_of((window.from + stroke.dash_offset) / period);
  for (std::size_t i = 0; from < window.to - slack || from <= window.from; ++i) {
    const double to = from + stroke.dash[i % stroke.dash.size()];
    const bool shows = to == from ? from >= window.from - slack : to > window.from + slack;
    if (i % 2 == 0 && shows) cutter.add({std::max(from, window.from), std::min(to, window.to)});
    from = to;
  }
}

class PathSink final : public RunSink {
 public:
  explicit PathSink(Path& path) : path_(path) {}

  void add(const CurvePiece& piece) override {
    const Cubic curve = piece.cubic();
    if (!drawing_) path_.move_to(curve.start);
    drawing_ = true;
    path_.cubic_to(curve.leave, curve.arrive, curve.end);
  }

  void end_run(bool closed) override {
    if (closed) path_.close();
    drawing_ = false;
  }

 private:
  Path& path_;
  bool drawing_ = false;
};

}  // namespace

float dash_count(const PathData& path, const Stroke& stroke) {
  return static_cast<float>(std::min(count_in(CurveLengths(path).total(), stroke.dash), 1e30));
}

void cut(const PathData& path, const Stroke& stroke, RunSink& sink) {
  const double start = confine(stroke.trim_start, 0, 1);
  const double share = confine(stroke.trim_end, 0, 1) - start;
  if (share <= 0 || !spans::all_of(path.points, is_drawable)) return;
  double period = period_of(stroke.dash);
  if (share == 1 && period == 0) {
    for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
      for (std::size_t i = 0; i < contour.size() / 3; ++i) sink.add({cubic_of(contour, i)});
      sink.end_run(is_closed(contour));
    });
    return;
  }

  const CurveLengths lengths(path);
  const double total = lengths.total();
  if (count_in(total, stroke.dash) > max_dashes) period = 0;
  const double slack = slack_share * total;
  const double first = share == 1 ? 0 : fraction_of(start + stroke.trim_offset);
  // What passes the end of the path comes first.
  const std::array<Interval, 2> windows{
      {{0, (first + share - 1) * total}, {first * total, (first + share) * total}}};

  double begin = 0;
  for_each_contour(path.points, path.ends, [&](std::span<const Vec2> contour) {
    const double size = lengths.of(contour);
    ContourCutter cutter(contour, lengths, size, sink);
    for (const Interval& whole : windows) {
      if (&whole == &windows.front() && whole.to <= slack) continue;
      Interval window{whole.from - begin, whole.to - begin};
      // A contour with no length is a dot, which shows if a window holds its place.
      const bool dot = size <= slack && window.from <= slack && window.to >= -slack;
      if (window.from <= slack) window.from = 0;
      if (window.to >= size - slack) window.to = size;
      if (!dot && window.to - window.from <= slack) continue;
      if (period > 0) {
        add_dashes(stroke, period, window, slack_share * size, cutter);
      } else {
        cutter.add(window);
      }
    }
    cutter.finish();
    begin += size;
  });
}

}  // namespace anima::detail

void anima::Path::set_cut(const Path& whole, const Stroke& stroke) {
  const Path before = this == &whole ? whole : Path();
  clear();
  detail::PathSink sink(*this);
  detail::cut((this == &whole ? before : whole).data(), stroke, sink);
}
