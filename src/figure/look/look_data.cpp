#include "figure/look/look_data.hpp"

#include <memory>

#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

void trace_lineage(const FigureData& figure, LookData& looks) {
  looks.parts.resize(figure.rests.size());
  for (const std::uint32_t part : figure.skeleton->depth_first) {
    const int parent = figure.skeleton->bones[part].parent;
    LookData::Lineage& own = looks.parts[part];
    if (parent >= 0) own = looks.parts[parent];
    const LookDef* look = look_of(*figure.def, static_cast<int>(part));
    if (look == nullptr) continue;
    own.hidden = own.hidden || look->hidden;
    if (!built_with_masks) continue;
    if (look->group) own.group = static_cast<std::int16_t>(part);
    if (look->group || look->mask >= 0) own.enclosure = static_cast<std::int16_t>(part);
  }
}

void list_edges(const FigureData& figure, LookData& looks) {
  const FigureDef& def = *figure.def;
  for (const Body& body : figure.bodies) {
    looks.parts[body.part].body = static_cast<std::int16_t>(looks.edges.size());
    LookData::Edge& edge = looks.edges.emplace_back();
    const LookDef* look = look_of(def, body.part);
    if (look == nullptr || look->shape < 0) continue;
    edge.path = &def.looks->shapes[look->shape].path;
    if (look->is_stroked()) edge.stroke = &def.outlines[look->stroke_outline];
  }
}

void warp_rests(FigureData& figure, LookData& looks) {
  const FigureDef& def = *figure.def;
  for (std::size_t part = 0; part < def.parts.size(); ++part) {
    const LookDef* look = look_of(def, static_cast<int>(part));
    if (look == nullptr) continue;
    figure.rests[part].stretch.x *= look->scale_x;
    figure.rests[part].stretch.y *= look->scale_y;
    looks.skews = looks.skews || look->skew != 0;
    if (look->pivot == Vec2{}) continue;
    looks.pivots.resize(def.parts.size());
    looks.pivots[part] = look->pivot;
  }
  for (std::size_t part = 0; part < looks.pivots.size(); ++part) {
    const int parent = def.parts[part].parent;
    figure.rests[part].place += looks.pivots[part] - (parent < 0 ? Vec2{} : looks.pivots[parent]);
  }
}

}  // namespace

void bake_looks(FigureData& figure) {
  const auto looks = std::make_shared<LookData>();
  figure.looks = looks;
  trace_lineage(figure, *looks);
  list_edges(figure, *looks);
  warp_rests(figure, *looks);
  list_layerings(figure, looks->order);
  sort_stably(looks->order, [&](Layering a, Layering b) {
    return is_behind(figure, a, b, [&](int part) { return figure.def->parts[part].depth; });
  });
}

std::vector<Body> bodies_in_sight(const FigureData& figure) {
  std::vector<Body> bodies;
  for (const Body& body : figure.bodies) {
    if (figure.looks->parts[body.part].hidden) continue;
    const LookDef* look = look_of(*figure.def, body.part);
    if (look == nullptr || look->is_filled()) bodies.push_back(body);
    if (look == nullptr || look->stroke_outline < 0) continue;
    bodies.push_back({&figure.def->outlines[look->stroke_outline], nullptr, body.part});
  }
  return bodies;
}

void list_layerings(const FigureData& figure, std::vector<Layering>& into) {
  into.clear();
  const auto add = [&](const auto& things, Layering::Kind kind) {
    for (std::uint16_t index = 0; const auto& thing : things) {
      into.push_back({static_cast<std::uint16_t>(thing.part), index++, kind});
    }
  };
  add(figure.bodies, Layering::Kind::body);
  add(figure.highlights, Layering::Kind::highlight);
}

}  // namespace anima::detail
