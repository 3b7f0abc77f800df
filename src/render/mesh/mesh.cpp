// Each item becomes a core at full coverage, and around it a fringe that fades to nothing. The core
// is a fan if one point sees all of its edge, and otherwise is cut into trapezoids.

#include <anima/render/mesh.hpp>

#include <optional>

#include "render/list/traversal.hpp"
#include "render/mesh/feather.hpp"
#include "render/mesh/shaded_triangles.hpp"

namespace anima {
namespace detail {
namespace {

constexpr float max_feather = 1024;

/// Whether a contour goes once around `centre`, clockwise all the way.
bool surrounds(std::span<const Vec2> contour, Vec2 centre) {
  int turns = 0;
  Vec2 from = contour.back() - centre;
  for (const Vec2 point : contour) {
    const Vec2 to = point - centre;
    if (!(cross(from, to) > 0)) return false;
    if (from.y < 0 && to.y >= 0) ++turns;
    from = to;
  }
  return turns == 1;
}

/// The outline's origin is tried first: a radial gradient is even along every line from it.
std::optional<Vec2> fan_centre(const Polygons& core, Vec2 origin) {
  if (core.ends.size() != 1) return std::nullopt;
  if (surrounds(core.points, origin)) return origin;
  Vec2 mean;
  for (const Vec2 point : core.points) mean += point / static_cast<float>(core.points.size());
  if (surrounds(core.points, mean)) return mean;
  return std::nullopt;
}

}  // namespace

struct MeshState {
 public:
  void add(const DrawItem& item, const Placer::Options& placing, float width) {
    const Paint paint(item);
    if (paint.kind == Paint::Kind::invisible) return;
    feather_.build(placer_.place(item, placing), width, placing.pixel);
    const Polygons& core = feather_.inner();
    if (core.points.empty() || feather_.coverage() == 0) return;

    triangles.begin(paint, placing.pixel);
    for (const Vec2 point : core.points) triangles.add_point(point, feather_.coverage());
    first_outer_ = width > 0 ? static_cast<std::uint32_t>(core.points.size()) : 0;
    if (first_outer_ != 0) {
      for (const Vec2 point : feather_.outer()) triangles.add_point(point, 0);
    }
    if (const std::optional<Vec2> centre = fan_centre(core, item.matrix * Vec2{})) {
      add_fan(*centre);
    } else {
      add_trapezoids();
    }
  }

  ShadedTriangles triangles;

 private:
  /// The fringe along one side, but for the part of its inner edge from `from` to `reached`.
  void add_fringe(std::uint32_t from, std::uint32_t reached, std::uint32_t to) {
    if (first_outer_ == 0) return;
    triangles.add_triangle(first_outer_ + from, reached, to);
    triangles.add_triangle(first_outer_ + from, to, first_outer_ + to);
  }

  void add_fan(Vec2 centre) {
    const std::uint32_t hub = triangles.add_point(centre, feather_.coverage());
    for_each_side(feather_.inner().ends, [&](std::uint32_t from, std::uint32_t to) {
      triangles.add_triangle(hub, from, to);
      add_fringe(from, from, to);
    });
  }

  /// The point at height `y` on a side; the calls for one side go down it. The fringe is cut there
  /// too, so that no corner lies in the middle of another triangle's side, where it could crack.
  std::uint32_t corner(std::uint32_t number, float y) {
    const Trapezoids::Side& side = trapezoids_.sides()[number];
    Reached& reached = reached_[number];
    if (y == side.bottom.y) return side.bottom_point;
    if (y == reached.y) return reached.point;
    const std::uint32_t point = triangles.add_point({side.x_at(y), y}, feather_.coverage());
    if (first_outer_ != 0) {
      triangles.add_triangle(first_outer_ + side.top_point, reached.point, point);
    }
    reached = {point, y};
    return point;
  }

  void add_trapezoids() {
    const Polygons& core = feather_.inner();
    trapezoids_.cut(core, Trapezoids::Inside::clockwise, far_edge);
    const std::span<const Trapezoids::Side> sides = trapezoids_.sides();
    reached_.clear();
    for (const Trapezoids::Side& side : sides) reached_.push_back({side.top_point, side.top.y});
    for (const Trapezoids::Trapezoid& piece : trapezoids_.trapezoids()) {
      const std::uint32_t top_left = corner(piece.left, piece.top);
      const std::uint32_t top_right = corner(piece.right, piece.top);
      const std::uint32_t bottom_right = corner(piece.right, piece.bottom);
      triangles.add_triangle(top_left, top_right, bottom_right);
      triangles.add_triangle(top_left, bottom_right, corner(piece.left, piece.bottom));
    }
    for (std::size_t i = 0; i < sides.size(); ++i) {
      add_fringe(sides[i].top_point, reached_[i].point, sides[i].bottom_point);
    }
    for_each_side(core.ends, [&](std::uint32_t from, std::uint32_t to) {
      if (core.points[from].y == core.points[to].y) add_fringe(from, from, to);
    });
  }

  /// The lowest corner so far on a side.
  struct Reached {
    std::uint32_t point = 0;
    float y = 0;
  };

  Placer placer_;
  Feather feather_;
  Trapezoids trapezoids_;
  std::vector<Reached> reached_;
  /// The number of the first point of the fringe's outer edge, or 0 if there is no fringe.
  std::uint32_t first_outer_ = 0;
};

}  // namespace detail

Mesh::Mesh() = default;
Mesh::Mesh(Mesh&& other) noexcept = default;
Mesh& Mesh::operator=(Mesh&& other) noexcept = default;
Mesh::~Mesh() = default;

void Mesh::build(const DrawList& list, const MeshOptions& options) {
  using namespace detail;
  if (!state_) state_ = std::make_unique<MeshState>();
  state_->triangles.clear();
  const float width = confine(options.feather, 0, max_feather);
  const auto within = [](Vec2 p) {
    return Vec2{confine(p.x, -max_surface_side, max_surface_side),
                confine(p.y, -max_surface_side, max_surface_side)};
  };
  // The fringe of a clipped edge stays out of view.
  const Vec2 margin{width + 1, width + 1};
  const Placer::Options placing{
      .clip = {within(options.clip.min - margin), within(options.clip.max + margin)},
      .pixel = width > 0 && width < 1 ? width : 1,
      .coarsest_step = far_edge};
  for_each_painted(list, [&](const DrawItem& item) {
    if (may_touch(item, placing.clip)) state_->add(item, placing, width);
  });
}

std::span<const Vertex> Mesh::vertices() const {
  return state_ ? state_->triangles.vertices() : std::span<const Vertex>();
}

std::span<const std::uint32_t> Mesh::indices() const {
  return state_ ? state_->triangles.indices() : std::span<const std::uint32_t>();
}

}  // namespace anima
