#include "render/mesh/effects/mesh_effects.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

bool is_premultiplied(BlendMode blend) {
  return blend == BlendMode::multiply || blend == BlendMode::screen;
}

/// An item's own gradient as a placed one, with its stops in `room`.
PlacedGradient placed_fill(const DrawItem& item, std::array<GradientStop, 4>& room) {
  const Paint paint({.outline = item.outline, .fill = item.fill});
  const auto count = static_cast<std::size_t>(paint.last) + 1;
  for (std::size_t i = 0; i < count; ++i) {
    room[i] = {static_cast<float>(i) / static_cast<float>(paint.last), paint.stops[i]};
  }
  const OutlineData& outline = OutlineAccess::data(*item.outline);
  const bool radial = item.fill.gradient == Gradient::radial;
  return {.kind = item.fill.gradient,
          .from = {0, radial ? 0 : outline.bounds.max.y},
          .to = {0, radial ? outline.radius : outline.bounds.min.y},
          .stops = {room.data(), count}};
}

/// The most that any channel changes for each unit of offset.
float steepness_of(const PlacedPaint& paint) {
  float most = 0;
  for (std::size_t i = 1; i < paint.count; ++i) {
    const auto& [from, a] = paint.placed_stops[i - 1];
    const auto& [to, b] = paint.placed_stops[i];
    most = std::max(most, seen_change(a, b) / std::max(to - from, 1e-6F));
  }
  return most;
}

}  // namespace

void MeshEffects::write(const DrawList& list, MeshWriter& writer, std::vector<MeshBatch>& batches) {
  writer_ = &writer;
  batches_ = &batches;
  batches.clear();
  batch_ = {};
  first_vertex_ = 0;
  masks_.begin(writer.quality().placing(writer.clip()));
  write(ListRange(list), {});
  end_batch();
}

void MeshEffects::write(const ListRange& range, const Context& context) {
  range.for_each_child(
      [&](std::span<const DrawItem> items) {
        if (context.masked || context.fade < 1 || is_premultiplied(context.blend)) {
          for (const DrawItem& item : items) write(item, nullptr, context);
          return;
        }
        set_blend(context.blend);
        writer_->add(items);
      },
      [&](const DrawItem& item, const DrawStep& step) {
        Context own = context;
        if (step.blend != BlendMode::normal) own.blend = step.blend;
        write(item, step.gradient, own);
      },
      [&](const DrawStep& push, const ListRange& inside) {
        const bool mask = push.kind == DrawStep::Kind::push_mask;
        if (mask) masks_.push(push);
        write(inside, {context.fade * push.opacity,
                       push.blend == BlendMode::normal ? context.blend : push.blend,
                       context.masked || mask});
        if (mask) masks_.pop();
      });
}

void MeshEffects::write(DrawItem item, const PlacedGradient* gradient, const Context& context) {
  item.opacity = confine(item.opacity, 0, 1) * context.fade;
  if (!writer_->fits() || !may_touch(item, writer_->clip())) return;
  const MaskCover cover = masks_.cover_of(box_under(item.outline->bounds(), item.matrix));
  if (cover == MaskCover::hidden) return;
  const bool masked = cover == MaskCover::partly;
  set_blend(context.blend);
  if (gradient != nullptr) return write_banded(item, *gradient, masked);
  if (item.fill.count > 1 && is_premultiplied(context.blend)) {
    std::array<GradientStop, 4> room;
    return write_banded(item, placed_fill(item, room), masked);
  }
  if (!masked) return writer_->add({&item, 1});
  const Paint paint(item);
  if (paint.kind == Paint::Kind::invisible) return;
  writer_->add({tessellator_.cut(masks_.cut(item), paint, item.matrix * Vec2{},
                                 detail::steepness_of(paint), writer_->quality())},
               paint);
}

// A radial gradient's offset is the distance from its focus, and a term that is even everywhere. So
// triangles that suit a plain radial gradient around the focus suit it too.
void MeshEffects::write_banded(const DrawItem& item, const PlacedGradient& gradient, bool masked) {
  const PlacedPaint placed(item, gradient);
  Paint cut_for(item);
  cut_for.kind = placed.space.radial ? Paint::Kind::radial : Paint::Kind::solid;
  cut_for.last = 1;
  cut_for.to_gradient = placed.space.from_pixels;
  const Vec2 focus = item.matrix * (gradient.matrix * gradient.focus.value_or(gradient.from));
  bands_.cut(tessellator_.cut(contours_of(item, masked), cut_for, focus, steepness_of(placed),
                              writer_->quality()),
             placed, is_premultiplied(batch_.blend));
  writer_->add(bands_.vertices(), bands_.indices());
}

Contours MeshEffects::contours_of(const DrawItem& item, bool masked) {
  if (masked) return masks_.cut(item);
  return placer_.place(item, writer_->quality().placing(writer_->clip()));
}

void MeshEffects::set_blend(BlendMode blend) {
  if (blend == batch_.blend) return;
  end_batch();
  batch_.blend = blend;
}

void MeshEffects::end_batch() {
  const std::span<Vertex> vertices = writer_->vertices.values().subspan(first_vertex_);
  first_vertex_ += vertices.size();
  if (is_premultiplied(batch_.blend)) {
    for (Vertex& vertex : vertices) {
      for (std::uint8_t& level : std::span(vertex.color).first<3>()) {
        level = static_cast<std::uint8_t>((level * vertex.color[3] + 127) / 255);
      }
    }
  }
  const auto end = static_cast<std::uint32_t>(writer_->indices.size());
  batch_.index_count = end - batch_.first_index;
  if (!batches_->empty() && batches_->back().blend == batch_.blend) {
    batches_->back().index_count += batch_.index_count;
  } else if (batch_.index_count > 0) {
    batches_->push_back(batch_);
  }
  batch_.first_index = end;
}

}  // namespace anima::detail
