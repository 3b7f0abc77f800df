#pragma once

// Cuts one item into triangles. This is the slow step of a mesh, so mesh.cpp keeps its results.

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

#include "render/mesh/ear_clipper.hpp"
#include "render/mesh/feather.hpp"
#include "render/mesh/shaded_triangles.hpp"

namespace anima::detail {

/// How finely the items of one mesh are cut.
struct MeshQuality {
  /// The width of the fringe.
  float feather = 1;
  /// Each step from 0 lets an edge or a colour stray four times as far, which halves the vertices.
  int coarseness = 0;

  /// The size of a pixel of the screen.
  [[nodiscard]] float pixel() const { return feather > 0 && feather < 1 ? feather : 1; }
  [[nodiscard]] float slack() const { return static_cast<float>(1 << 2 * coarseness); }
  [[nodiscard]] Placer::Options placing(const Bounds& clip) const {
    return {.clip = clip, .pixel = pixel(), .coarsest_step = far_edge};
  }
};

/// The most that red, green or blue differs.
[[nodiscard]] inline float hue_change(const Color& a, const Color& b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// The most that what shows of any channel differs.
[[nodiscard]] inline float seen_change(const Color& a, const Color& b) {
  return std::max(hue_change(a, b) * std::max(a.a, b.a), std::abs(a.a - b.a));
}

/// The most `seen_change` from one stop to the next.
[[nodiscard]] float steepness_of(const Paint& paint);

/// How many sides `Tessellator::cut_glow` needs for a radius in the list's pixels.
[[nodiscard]] int glow_sides(const Paint& paint, float radius, const MeshQuality& quality);

/// Each result is valid until the next call.
class Tessellator {
 public:
  /// For an item that `may_touch` accepted. The result is in its pixels, and suits any fill with as
  /// many stops, of the same kind, that is no steeper than `steepness`.
  [[nodiscard]] Tessellation cut(const DrawItem& item, const Bounds& clip, float steepness,
                                 const MeshQuality& quality) {
    return cut(placer_.place(item, quality.placing(clip)), Paint(item), item.matrix * Vec2{},
               steepness, quality);
  }
  /// The same for simple contours. A radial paint starts at `origin`.
  [[nodiscard]] Tessellation cut(const Contours& contours, const Paint& paint, Vec2 origin,
                                 float steepness, const MeshQuality& quality);

  /// The unit disc, for a radial gradient that fades to nothing at the rim, as halos and highlights
  /// do. It needs no fringe, and only a ring of vertices at each stop.
  [[nodiscard]] Tessellation cut_glow(const Paint& paint, int sides);

 private:
  /// The lowest corner so far on a side of the core.
  struct Reached {
    std::uint32_t point = 0;
    float y = 0;
  };

  /// A point of the inner rim, ordered from top to bottom and then from left to right.
  struct LevelPoint {
    float y = 0;
    float x = 0;
    std::uint32_t point = 0;

    friend auto operator<=>(const LevelPoint&, const LevelPoint&) = default;
  };

  [[nodiscard]] Vec2 inward(std::uint32_t point) const;
  void add_rims();
  [[nodiscard]] std::uint32_t fringe_apex(std::uint32_t from, std::uint32_t to) const;
  void add_fringe(std::uint32_t from, std::uint32_t reached, std::uint32_t to);
  bool plan_core(const Paint& paint, Vec2 origin);
  bool plan_fan(Vec2 hub);
  [[nodiscard]] bool planned_core_holds() const;
  std::uint32_t corner(std::uint32_t number, float y);
  void add_fan(std::uint32_t apex, const Trapezoids::Trapezoid& piece, float y, std::uint32_t left,
               std::uint32_t right);
  void add_trapezoids();

  Placer placer_;
  Feather feather_;
  EarClipper ear_clipper_;
  Trapezoids trapezoids_;
  ShadedTriangles triangles_;
  /// The core's triangles, by the numbers of the inner rim's points and then `hub_`.
  std::vector<Triangle> plan_;
  Vec2 hub_;
  std::vector<Reached> reached_;
  std::vector<LevelPoint> by_level_;
  /// The number of the first point of the fringe's outer rim, or 0 if there is no fringe.
  std::uint32_t first_outer_ = 0;
};

}  // namespace anima::detail
