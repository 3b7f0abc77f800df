#include "asset/load/reload_keeper.hpp"

#include <array>
#include <string_view>
#include <tuple>

#include "figure/look/look_data.hpp"
#include "figure/model/figure_data.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

template <class T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

auto shape_of(const Outline& outline) {
  const OutlineData& data = OutlineAccess::data(outline);
  return std::tuple{data.rule, bytes_of(data.curves), bytes_of(data.curve_ends),
                    bytes_of(data.points), bytes_of(data.point_ends)};
}

auto labels_of(const FigureDef& figure) {
  return std::tie(figure.name, figure.title, figure.line, figure.family, figure.rarity);
}

}  // namespace

std::size_t ReloadKeeper::ByShape::operator()(const Outline* outline) const {
  return std::hash<std::string_view>()(bytes_of(OutlineAccess::data(*outline).curves));
}

bool ReloadKeeper::ByShape::operator()(const Outline* a, const Outline* b) const {
  return shape_of(*a) == shape_of(*b);
}

std::size_t ReloadKeeper::ByShape::operator()(const Path& path) const {
  return std::hash<std::string_view>()(bytes_of(path.points()));
}

bool ReloadKeeper::ByShape::operator()(const Path& a, const Path& b) const {
  return bytes_of(a.points()) == bytes_of(b.points()) &&
         bytes_of(a.contour_ends()) == bytes_of(b.contour_ends());
}

void ReloadKeeper::keep_borrowed(FigureData& fresh, FigureData* old) {
  const FigureDef& def = *fresh.def;
  if (old != nullptr && labels_of(*old->labels) == labels_of(def)) {
    fresh.labels = old->labels;
  } else {
    figures_.insert(fresh.def);
  }
  // A packed burst borrows bytes that only its figure keeps alive.
  for (const void* held : std::array<const void*, 2>{def.burst.get(), def.machine.get()}) {
    if (held != nullptr && held_.insert(held).second) figures_.insert(fresh.def);
  }
  for (Body& body : fresh.bodies) body.outline = lasting(body.outline, fresh.def);
  if (built_with_paths && fresh.has_looks()) {
    for (LookData::Edge& edge : fresh.looks->edges) {
      if (edge.path != nullptr) edge.path = &*paths_.insert(*edge.path).first;
      if (edge.stroke != nullptr) edge.stroke = lasting(edge.stroke, fresh.def);
    }
  }

  if (old == nullptr) return;
  // Moving a vector leaves its items where they are.
  if (old->clips == fresh.clips) {
    fresh.clips = std::move(old->clips);
  } else {
    clip_lists_.push_front(std::move(old->clips));
  }
  // Cues point at their figure, so it keeps its address.
  *old = std::move(fresh);
}

const Outline* ReloadKeeper::lasting(const Outline* outline,
                                     const std::shared_ptr<const FigureDef>& figure) {
  if (const auto known = outlines_.find(outline); known != outlines_.end()) return *known;
  if (!figures_.contains(figure)) {
    const Outline& copy = copies_.emplace_front(*outline);
    // A copy of a packed outline still borrows the pack's bytes.
    if (copy.points().data() == outline->points().data()) figures_.insert(figure);
    outline = &copy;
  }
  return *outlines_.insert(outline).first;
}

void ReloadKeeper::finish(Baker& baker, const std::forward_list<FigureData>& figures) {
  std::unordered_set<const Binding*> used;
  for (const FigureData& figure : figures) {
    for (const BoundClip& bound : figure.bound) used.insert(bound.binding);
  }
  baker.drop_bindings([&](const Binding& binding) { return !used.contains(&binding); });
}

}  // namespace anima::detail
