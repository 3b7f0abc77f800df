#include "figure/look/look_reader.hpp"

#include <algorithm>
#include <cmath>

#include "core/spans.hpp"

namespace anima::detail {

float LookReader::depth(int part) {
  const float rest = figure_.def->parts[part].depth;
  LookNumbers moved;
  moved[Channel::depth] = rest;
  mix_.numbers(part, figure_.skeleton->bones[part].lag, look_bit(Channel::depth), moved);
  return std::isfinite(moved[Channel::depth]) ? moved[Channel::depth] : rest;
}

PosedShape LookReader::shape(int part, const LookDef& look) {
  PosedShape posed{look.stroke_style(), look.box.value_or(BoxSize{})};
  const LookChannels wanted =
      (look.is_stroked() ? look_bits(Channel::stroke_width, Channel::dash_offset) : 0) |
      (look.box ? look_bits(Channel::width, Channel::corner) : 0);
  LookNumbers moved;
  moved[Channel::trim_start] = look.trim_start;
  moved[Channel::trim_end] = look.trim_end;
  moved[Channel::width] = posed.box.width;
  moved[Channel::height] = posed.box.height;
  moved[Channel::corner] = posed.box.corner;
  const LookNumbers rest = moved;
  if (!mix_.numbers(part, figure_.skeleton->bones[part].lag, wanted, moved)) return posed;

  // An ease may overshoot what keys can be.
  const auto size = [&](Channel channel) { return std::max(0.f, moved[channel]); };
  posed.box = {size(Channel::width), size(Channel::height), size(Channel::corner)};
  posed.resized = look.box && posed.box != *look.box;
  Stroke& stroke = posed.stroke;
  stroke.width *= size(Channel::stroke_width);
  stroke.trim_start = std::min(size(Channel::trim_start), 1.f);
  stroke.trim_end = std::min(size(Channel::trim_end), 1.f);
  stroke.trim_offset += moved[Channel::trim_offset];
  if (look.dash.empty()) moved[Channel::dash_offset] = 0;
  stroke.dash_offset += moved[Channel::dash_offset] * look.dash_unit;
  for (std::size_t i = LookNumbers::place(Channel::stroke_width);
       i <= LookNumbers::place(Channel::dash_offset); ++i) {
    posed.restroked = posed.restroked || moved.values[i] != rest.values[i];
  }
  return posed;
}

void LookReader::add_target(const ShapeDef& shape, std::size_t target, float weight,
                            std::span<Vec2> points) {
  const std::span<const Vec2> from = shape.path.points();
  const std::span<const Vec2> to = shape.targets[target].points();
  for (std::size_t i = 0; i < points.size(); ++i) points[i] += (to[i] - from[i]) * weight;
}

bool LookReader::is_repainted() const {
  const auto is_set = [](const PaintOverride& paint) { return paint.fill.has_value(); };
  return moves(look_bit(Channel::paint)) ||
         (overrides_ != nullptr && spans::any_of(overrides_->paints, is_set));
}

void LookReader::repaint(std::span<const PaintUse> uses, std::span<const PaintShift> shifts,
                         InkNumbers& ink, Gradient& kind) const {
  for (const PaintUse& use : uses) {
    const bool is_whole = use.stop < 0;
    const auto first = static_cast<std::size_t>(is_whole ? 0 : use.stop);
    for (std::size_t stop = first; !shifts.empty() && stop < (is_whole ? ink.stops : first + 1);
         ++stop) {
      const auto& [added, kept] = shifts[use.paint];
      const Color own = ink.color(stop);
      ink.set_color(stop, {own.r * kept + added.r, own.g * kept + added.g, own.b * kept + added.b,
                           own.a * kept + added.a});
    }
    if (overrides_ == nullptr) continue;
    const std::optional<Fill>& set = overrides_->paints[use.paint].fill;
    if (!set) continue;
    ink.set_color(first, set->colors.front());
    if (!is_whole) continue;
    ink.stops = std::clamp<std::size_t>(set->count, 1, set->colors.size());
    kind = set->gradient;
    for (std::size_t stop = 0; stop < ink.stops; ++stop) {
      ink.offset(stop) = even_offset(stop, ink.stops);
      ink.set_color(stop, set->colors[stop]);
    }
  }
}

}  // namespace anima::detail
