#include "render/mesh/triangle_source.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/tuning.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

using Steps = DetailLevel::Steps;

/// An item that reaches further than this from its origin, in pixels, is clipped to the view. Its
/// triangles then depend on where it is, and are not kept.
constexpr float max_kept_radius = 4'096;
constexpr Bounds unclipped{{-4 * max_kept_radius, -4 * max_kept_radius},
                           {4 * max_kept_radius, 4 * max_kept_radius}};
/// Fainter gradients than this share one tessellation, so that a fading item needs few.
constexpr float least_steepness = 1.F / 8;

std::uint8_t gradient_code(const Paint& paint) {
  return static_cast<std::uint8_t>(4 * static_cast<int>(paint.kind) + paint.last);
}

float rounded_steepness(const Paint& paint) {
  if (paint.kind != Paint::Kind::radial) return 0;
  const float steepness = steepness_of(paint);
  float rounded = least_steepness;
  while (rounded < steepness) rounded *= 2;
  return rounded;
}

/// A fringe that cannot be adjusted is scaled with its shape, and so needs a level that is nearer
/// to the item's matrix. The coarse level then keeps only an empty entry that says so.
void choose_fine_level(Lookup& lookup) {
  lookup.key.steps = Steps::fine;
  lookup.key.level = DetailLevel::of(lookup.item->matrix, Steps::fine);
}

}  // namespace

void TriangleSource::begin_build(std::size_t item_count) {
  if constexpr (tuned_for_crowds) {
    identities_.begin_build(item_count);
    cache_.begin_build();
  }
}

void TriangleSource::end_build() {
  if constexpr (tuned_for_crowds) cache_.end_build();
}

// In a crowd the triangles that stream by push every table out of the processor's cache. So each
// pass starts to fetch what the next will read.
void TriangleSource::prepare(std::span<Lookup> batch, const MeshQuality& quality) {
  if constexpr (!tuned_for_crowds) return;
  for (const Lookup& lookup : batch) identities_.prefetch_slot(*lookup.item->outline);
  for (const Lookup& lookup : batch) identities_.prefetch_edge(*lookup.item->outline);
  for (Lookup& lookup : batch) choose_key(lookup, quality);
  for (const Lookup& lookup : batch) cache_.prefetch_slot(lookup.key);
  for (Lookup& lookup : batch) {
    if (lookup.kind != Lookup::Kind::level) continue;
    lookup.hint = cache_.hint(lookup.key);
    if (!lookup.hint.adjustable_fringe) choose_fine_level(lookup);
  }
  for (Lookup& lookup : batch) {
    if (lookup.key.steps == Steps::fine) lookup.hint = cache_.hint(lookup.key);
  }
}

void TriangleSource::choose_key(Lookup& lookup, const MeshQuality& quality) {
  const Outline& outline = *lookup.item->outline;
  const Affine& m = lookup.item->matrix;
  const Paint& paint = lookup.paint;
  const float radius = OutlineAccess::data(outline).radius;
  // Exact for a matrix that stretches along the outline's axes, and never under 0.7 of the truth.
  const float stretch = std::sqrt(std::max(m.a * m.a + m.b * m.b, m.c * m.c + m.d * m.d));
  if (!(radius * stretch < max_kept_radius) || !DetailLevel::suits(m)) return;

  TessellationKey& key = lookup.key;
  key.gradient = gradient_code(paint);
  const bool fades_out = paint.kind == Paint::Kind::radial && paint.stops[paint.last].a == 0;
  // A glow narrower than a pixel needs a fringe to keep its weight.
  if (fades_out && std::abs(m.a * m.d - m.b * m.c) * radius >= stretch * quality.pixel() &&
      identities_.is_disc(outline)) {
    lookup.kind = Lookup::Kind::glow;
    key.sides = static_cast<std::uint8_t>(glow_sides(paint, radius * stretch, quality));
    return;
  }
  lookup.kind = Lookup::Kind::level;
  key.outline = identities_.hash_of(outline);
  // The fringe of several contours is seldom adjustable, and to find that out costs a whole cut.
  if (quality.feather > 0 && outline.contour_ends().size() > 1) key.steps = Steps::fine;
  key.level = DetailLevel::of(m, key.steps);
  key.feather = quality.feather;
  key.steepness = rounded_steepness(paint);
  key.coarseness = static_cast<std::uint8_t>(quality.coarseness);
}

void TriangleSource::prefetch(const Lookup& lookup) const {
  if constexpr (tuned_for_crowds) cache_.prefetch(lookup.hint);
}

PlacedTriangles TriangleSource::triangles_of(Lookup& lookup, const Bounds& clip,
                                             const MeshQuality& quality) {
  if (tuned_for_crowds && lookup.kind == Lookup::Kind::glow) return glow(lookup);
  if (tuned_for_crowds && lookup.kind == Lookup::Kind::level) {
    if (const TessellationCache::Entry* entry = at_level(lookup, quality)) {
      return {entry->tessellation(),
              vertex_transform(lookup.item->matrix * entry->to_outline, entry->adjustable_fringe)};
    }
  }
  return {tessellator_.cut(*lookup.item, clip, steepness_of(lookup.paint), quality)};
}

PlacedTriangles TriangleSource::glow(const Lookup& lookup) {
  const DrawItem& item = *lookup.item;
  const Affine to_pixels = item.matrix * Affine::scale(OutlineAccess::data(*item.outline).radius);
  if (const TessellationCache::Entry* entry = cache_.find(lookup.key)) {
    return {entry->tessellation(), {to_pixels}};
  }
  const Tessellation made = tessellator_.cut_glow(lookup.paint, lookup.key.sides);
  cache_.add(lookup.key, made);
  return {made, {to_pixels}};
}

const TessellationCache::Entry* TriangleSource::at_level(Lookup& lookup,
                                                         const MeshQuality& quality) {
  const TessellationKey& key = lookup.key;
  for (;; choose_fine_level(lookup)) {
    const TessellationCache::Entry* entry = cache_.find(key);
    if (entry == nullptr && !cache_.full()) {
      DrawItem levelled = *lookup.item;
      levelled.matrix = key.level.matrix();
      Tessellation made = tessellator_.cut(levelled, unclipped, key.steepness, quality);
      if (!made.adjustable_fringe && key.steps == Steps::coarse)
        made = {.adjustable_fringe = false};
      entry = cache_.add(key, made);
    }
    if (entry == nullptr || entry->adjustable_fringe || key.steps == Steps::fine) return entry;
  }
}

}  // namespace anima::detail
