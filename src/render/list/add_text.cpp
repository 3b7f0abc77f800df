// How a game's own text comes into a draw list: an item for each glyph, which borrows the font's
// outline, so that nothing is copied and a mesh cuts each glyph into triangles once.

#include <anima/render/draw_list.hpp>
#include <anima/shape/text.hpp>

#include <algorithm>
#include <utility>

#include "core/access.hpp"
#include "core/features.hpp"
#include "render/list/figure_painter.hpp"
#include "shape/text/layout.hpp"

namespace anima {

void DrawList::add_text(Font font, std::string_view text, const TextStyle& style, Color color,
                        const Placement& placement) {
  if (!font || !(style.size > 0) || !(placement.opacity > 0)) return;
  const Affine view = placement.matrix() * Affine::scale(style.size);
  DrawItem item{.fill = detail::tinted(color, placement.tint),
                .opacity = std::min(placement.opacity, 1.f)};
  const bool grouped = detail::built_with_masks && placement.group;
  if (grouped) push_group(std::exchange(item.opacity, 1.f));
  detail::TextLayout layout{*detail::Access::data(font), text, style};
  for (detail::PlacedGlyph glyph; layout.next(glyph); ++item.index) {
    item.outline = glyph.outline;
    item.matrix = view * Affine::translate(glyph.at);
    add(item);
  }
  if (grouped) pop();
}

}  // namespace anima
