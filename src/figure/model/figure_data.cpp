#include "figure/model/figure_data.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "figure/look/look_data.hpp"
#include "figure/look/look_tracks.hpp"
#include "figure/model/sorted_indices.hpp"
#include "figure/pose/clip_blend.hpp"
#include "figure/pose/pose.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {
namespace {

Rest rest_of(const PartDef& part) {
  return {{part.x, part.y},
          part.rotation,
          part.scale,
          part.opacity,
          heading_of(part.rotation),
          {e_to_the(part.squash), e_to_the(-part.squash)}};
}

bool needs_looks(const FigureDef& def) { return built_with_looks && (def.looks || def.texts); }

void list_bodies(FigureData& figure) {
  const FigureDef& def = *figure.def;
  const auto by_depth = [&](std::uint32_t a, std::uint32_t b) {
    return def.parts[a].depth < def.parts[b].depth;
  };
  // Where in `highlights` each outline's is, since many parts may share an outline.
  std::vector<int> found(def.outlines.size(), -1);
  for (const std::uint32_t index : sorted_indices(def.parts.size(), by_depth)) {
    const PartDef& part = def.parts[index];
    if (part.outline < 0) continue;
    const Outline& outline = def.outlines[part.outline];
    // A stroke, a form or a text may yet make something of an empty one.
    if (outline.points().empty() && !needs_looks(def)) continue;
    figure.bodies.push_back({&outline, &part.fill, static_cast<std::int32_t>(index)});
    if (!part.highlight || (built_with_looks && outline.points().empty())) continue;
    int& known = found[part.outline];
    const Affine place = known < 0 ? highlight_matrix(outline) : figure.highlights[known].matrix;
    known = static_cast<int>(figure.highlights.size());
    figure.highlights.push_back({place, static_cast<std::int32_t>(index)});
  }
}

float measure_reach(const FigureData& figure, std::span<const Body> bodies) {
  PoseScratch scratch;
  const std::span<const PartPose> parts = pose_figure(ClipBlend{figure}, scratch);
  float reach = 0;
  for (const Body& body : bodies) {
    const Affine& m = parts[body.part].matrix;
    const float radius = OutlineAccess::data(*body.outline).radius;
    if (length({m.e, m.f}) + radius * largest_stretch(m) <= reach) continue;
    const float distance = furthest(*body.outline, m);
    if (std::isfinite(distance)) reach = std::max(reach, distance);
  }
  return reach;
}

/// `length` is the clip's on the first six channels.
Time with_looks(const FigureData& figure, const ClipData& clip, const Binding* binding,
                Time length) {
  if (!built_with_looks || clip.look_channels == 0) return length;
  return std::max(length, length_of_looks(figure, clip, binding));
}

}  // namespace

Time FigureData::length(const ClipData& clip) const {
  for (const BoundClip& known : bound) {
    if (known.clip == &clip) return known.length;
  }
  return with_looks(*this, clip, nullptr, length_of(*skeleton, clip));
}

Time FigureData::length_with_bursts(const ClipData& clip) const {
  const float life = burst_life(clip);
  if (clip.loop || life == 0) return length(clip);
  return std::max(length(clip), clip.burst_ticks.back() + seconds(life));
}

const ClipData* Baker::bake(const std::shared_ptr<const ClipDef>& clip) {
  return &clips_.get(clip.get(), clip);
}

FigureData Baker::bake(const std::shared_ptr<const FigureDef>& figure) {
  if (disc_.points().empty()) disc_ = make_orb(1);
  FigureData data;
  data.def = figure;
  data.labels = figure.get();
  data.disc = &disc_;
  data.skeleton = &skeleton_for(figure);
  data.rests.reserve(figure->parts.size());
  for (const PartDef& part : figure->parts) data.rests.push_back(rest_of(part));
  list_bodies(data);
  if (built_with_looks && needs_looks(*figure)) bake_looks(data);
  tabulate_rests(data);
  bind_clips(data);
  data.reach = built_with_looks && data.has_looks() ? measure_reach(data, bodies_in_sight(data))
                                                    : measure_reach(data, data.bodies);
  return data;
}

const Skeleton& Baker::skeleton_for(const std::shared_ptr<const FigureDef>& figure) {
  const std::uint32_t hash = Skeleton::hash(*figure);
  for (std::int64_t place = 0;; ++place) {
    const Skeleton& skeleton = skeletons_.get({hash, place}, figure);
    if (skeleton.def == figure || skeleton.fits(*figure)) return skeleton;
  }
}

void Baker::bind_clips(FigureData& figure) {
  // A binding can grow with parts × starred groups, and a figure can list any number of clips.
  // Binding only so much keeps the time and memory of a load in step with its size.
  const std::size_t parts = figure.rests.size();
  std::uint64_t allowance = 256 * std::uint64_t{parts} + 1024;
  for (const auto& listed : figure.def->clips) {
    const ClipData* clip = bake(listed);
    const std::uint64_t cost = std::uint64_t{parts} * (clip->starred.size() + 1) + 8;
    if (cost > allowance) continue;
    allowance -= cost;
    const Binding* binding = &bindings_.get({figure.skeleton, clip}, *figure.skeleton, *clip);
    figure.bound.push_back({clip, binding, with_looks(figure, *clip, binding, binding->length)});
  }
}

}  // namespace anima::detail
