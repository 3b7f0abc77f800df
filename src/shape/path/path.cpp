// Drawing a `Path`. The contour in hand is kept open and whole, so a path can be read at any time.

#include <anima/shape/path.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/spans.hpp"
#include "shape/path/path_access.hpp"
#include "shape/path_data.hpp"
#include "shape/pen.hpp"

namespace anima {
namespace detail {
namespace {

/// What `PathDataReader` draws with.
struct PathPen {
  void move_to(Vec2 point) { path.move_to(point); }
  void line_to(Vec2 point) { path.line_to(point); }
  void cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) { path.cubic_to(leave, arrive, point); }
  void close() { path.close(); }
  [[nodiscard]] std::size_t curve_count() const { return path.points().size() / 3; }

  Path& path;
};

}  // namespace

void PathAccess::assign(Path& path, const PathData& data) {
  path.clear();
  path.points_.assign(data.points.begin(), data.points.end());
  path.ends_.assign(data.ends.begin(), data.ends.end());
}

bool is_well_formed(const PathData& data) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : data.ends) {
    if (end < begin || end - begin < 3 || (end - begin) % 3 == 2) return false;
    begin = end;
  }
  return begin == data.points.size();
}

Result<void> read_path_data(std::string_view data, Path& path) {
  PathPen pen{path};
  return PathDataReader(data).read(pen);
}

Result<Path> parse_path(std::string_view data, const std::optional<std::array<float, 4>>& view) {
  Path path;
  if (const Result<void> read = read_path_data(data, path); !read) return read.error();
  if (view) {
    const Result<Affine> matrix = view_matrix(*view);
    if (!matrix) return matrix.error();
    path.transform(*matrix);
  }
  if (!spans::all_of(path.points(), is_drawable)) {
    return Error("the path is too large to draw");
  }
  return path;
}

}  // namespace detail

Path::Path(const Path& other) { *this = other; }

Path& Path::operator=(const Path& other) {
  if (this == &other) return *this;
  detail::PathAccess::assign(*this, other.data());
  at_ = other.at_;
  drawing_ = other.drawing_;
  fresh_ = other.fresh_;
  return *this;
}

Result<Path> Path::parse(std::string_view data) { return detail::parse_path(data, std::nullopt); }

void Path::clear() {
  points_.clear();
  ends_.clear();
  borrowed_ = {};
  at_ = {};
  drawing_ = fresh_ = false;
}

Path& Path::move_to(Vec2 point) {
  at_ = point;
  drawing_ = false;
  fresh_ = true;
  return *this;
}

Path& Path::line_to(Vec2 point) { return cubic_to(at_, point, point); }

Path& Path::quad_to(Vec2 control, Vec2 point) {
  return cubic_to(at_ + (control - at_) * (2.F / 3), point + (control - point) * (2.F / 3), point);
}

Path& Path::cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) {
  if (!drawing_ || ends_.empty()) {
    points_.push_back(at_);
    ends_.push_back(0);
  }
  for (const Vec2 each : {leave, arrive, point}) points_.push_back(each);
  ends_.back() = static_cast<std::uint32_t>(points_.size());
  at_ = point;
  drawing_ = true;
  fresh_ = false;
  return *this;
}

Path& Path::close() {
  // "M 0 0 Z" is a contour with no length, which a round or square cap shows.
  if (fresh_) line_to(at_);
  if (!drawing_ || ends_.empty()) return *this;
  const Vec2 first = points_[ends_.size() > 1 ? ends_[ends_.size() - 2] : 0];
  if (!detail::is_closed(first, points_[points_.size() - 4], at_)) line_to(first);
  points_.pop_back();
  if (points_.back() == at_) points_.back() = first;
  --ends_.back();
  at_ = first;
  drawing_ = false;
  return *this;
}

Path& Path::add_circle(Vec2 centre, float radius) {
  radius = std::abs(radius);
  move_to(centre + Vec2{0, -radius});
  detail::draw_arc(*this, Affine::translate(centre) * Affine::scale(radius), 0, 360);
  return close();
}

Path& Path::add_rectangle(Bounds box, float corner_radius) {
  // The handle that makes a cubic a quarter of a circle.
  constexpr float quarter = 0.552285F;
  if (box.min.x > box.max.x) std::swap(box.min.x, box.max.x);
  if (box.min.y > box.max.y) std::swap(box.min.y, box.max.y);
  const Vec2 half = (box.max - box.min) / 2;
  const float radius = std::max(0.F, std::min({corner_radius, half.x, half.y}));
  const Vec2 top{box.min.x + half.x, box.min.y};
  move_to(top);
  Vec2 along{radius, 0};
  for (const Vec2 corner :
       {Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}, box.min}) {
    const Vec2 onward{-along.y, along.x};
    line_to(corner - along);
    cubic_to(corner - along * (1 - quarter), corner + onward * (1 - quarter), corner + onward);
    along = onward;
  }
  return line_to(top).close();
}

void Path::transform(const Affine& matrix) {
  for (Vec2& point : points_) point = matrix * point;
  at_ = matrix * at_;
}

Outline Path::filled(FillRule rule) const {
  detail::Pen pen;
  detail::for_each_contour(points(), contour_ends(), [&](std::span<const Vec2> contour) {
    pen.move_to(contour.front());
    for (std::size_t i = 0; i < contour.size() / 3; ++i) {
      const detail::Cubic curve = detail::cubic_of(contour, i);
      pen.cubic_to(curve.leave, curve.arrive, curve.end);
    }
  });
  return pen.finish(detail::Pen::Sampling::as_needed, rule);
}

}  // namespace anima
