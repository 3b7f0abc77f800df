#include "conformance/scenes.hpp"

#include <array>
#include <cmath>
#include <string>

#include "export/scripted_scene.hpp"
#include "render/list/list_access.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::testing {
namespace {

/// Adds an item whose outline is made for this frame alone.
void add(DrawList& list, const Outline& outline, const Affine& matrix, const Fill& fill,
         std::int32_t index) {
  const Outline* kept = detail::ListAccess::keep(list, detail::OutlineAccess::data(outline));
  list.add({.outline = kept, .matrix = matrix, .fill = fill, .index = index});
}

/// One of four places in a square.
Affine quarter(const Placement& placement, int which) {
  return placement.matrix() *
         Affine::translate({which % 2 == 0 ? -1.F : 1.F, which < 2 ? -1.F : 1.F}) *
         Affine::scale(0.9F);
}

void fills(DrawList& list, float t, const Placement& placement) {
  const Outline tile = Outline::rectangle({{-1, -1}, {1, 1}}, 0.3F);
  const Color warm{1, t * t, 0.2F};
  const Color cool{0.1F, 0.9F - 0.8F * t, 1};
  const std::array<Fill, 4> all{
      Color{warm.r, warm.g, warm.b, 1 - 0.7F * t},
      {Gradient::linear, {warm, Color{t, 1, t}, cool}},
      {Gradient::radial, {cool, Color{cool.r, cool.g, cool.b, t}}},
      t < 0.41F ? Fill{warm} : Fill{t < 0.8F ? Gradient::radial : Gradient::linear, {cool, warm}}};
  for (int i = 0; i < 4; ++i) add(list, tile, quarter(placement, i), all[i], i);
}

void outlines(DrawList& list, float t, const Placement& placement) {
  const Fill dawn{Gradient::linear, {Color{1, 0.3F, 0.2F}, Color{0.3F, 0.8F, 1}}};
  const Fill ember{Gradient::radial, {Color{1, 1, 0.6F}, Color{0.9F, 0.1F, 0.4F}}};
  const std::string smile = "M-1 0 Q0 " + std::to_string(2 * t * t) + " 1 0 L0 -1Z";
  add(list, *Outline::path(smile), quarter(placement, 0), dawn, 0);
  add(list, detail::make_ring(0.5F + t / 2, 0.45F - t / 4), quarter(placement, 1), ember, 1);
  // These two change how many curves they have.
  add(list, detail::make_shard(1, t < 0.41F ? 3 : 7, 0, 0.4F),
      quarter(placement, 2) * Affine::rotate(90 * t), Color{0.4F, 1, 0.5F, 0.8F}, 2);
  add(list, detail::make_arc(1, 0.4F, 20 + 300 * t), quarter(placement, 3), dawn, 3);
}

/// Three discs, of which another is in front in each third of the second.
void depths(DrawList& list, float t, const Placement& placement) {
  constexpr std::array colors{Color{1, 0.2F, 0.2F}, Color{0.2F, 1, 0.2F}, Color{0.3F, 0.3F, 1}};
  for (int i = 0; i < 3; ++i) {
    const int disc = (i + static_cast<int>(t * 2.9F)) % 3;
    const Affine place = Affine::rotate(120 * static_cast<float>(disc)) * Affine::translate({0.6F});
    add(list, Outline::circle(1.2F), placement.matrix() * place, colors[disc], disc);
  }
}

/// Nothing tells these items apart but their order. features.js has the same as an SVG.
void own_shapes(DrawList& list, float t, const Placement& placement) {
  const Affine matrix = placement.matrix();
  constexpr std::array stops{GradientStop{0, {1, 1, 0}}, GradientStop{1, {0, 0.4F, 1}}};
  Path path;
  path.add_circle({}, 1 + t / 2);
  list.begin_mask();
  list.add_stroke(path, {.width = 0.8F}, {.matrix = matrix});
  list.push_mask();
  path.clear();
  path.add_rectangle({{-1.8F, -1.2F}, {1.8F, 1.2F}});
  list.add_fill(path, {.matrix = matrix, .gradient = {.from = {-1, 0}, .stops = stops}});
  list.pop();
  for (const float y : {-0.3F, 0.3F}) {
    path.clear();
    path.move_to({-1.5F, y}).quad_to({0, 4 * y * t}, {1.5F, y});
    list.push_group(1 - t / 2);
    list.add_stroke(path, {.width = 0.2F, .cap = LineCap::round}, {.matrix = matrix});
    list.pop();
  }
}

}  // namespace

std::vector<exports::Scene> conformance_scenes(const Library& builtin, const Library& kites) {
  const auto crowd = [&builtin](DrawList& list, float t, const Placement& placement) {
    for (int i = 0; i < 4; ++i) {
      const Figure figure = builtin.figure(std::array{"hare", "moth", "jellyfish", "seedhead"}[i]);
      Player player{figure};
      player.seek(seconds(t));
      list.add(player, {.at = quarter(placement, i) * Vec2{},
                        .scale = placement.scale * 0.9F / figure.reach()});
    }
  };
  return {{kites.figure("kite"), kites.clip("kite_sway")},
          scripted_scene("crowd", crowd),
          scripted_scene("fills", fills),
          scripted_scene("outlines", outlines),
          scripted_scene("depths", depths),
          scripted_scene("own_shapes", own_shapes)};
}

}  // namespace anima::testing
