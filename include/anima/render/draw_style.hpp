#pragma once

// What a `DrawList` can say that a `DrawItem` cannot: placed gradients, blends, masks and groups.
// A `DrawStyle` goes into a list, and `DrawStep`s come out of it for a game's own renderer.

#include <anima/core/color.hpp>
#include <anima/core/geometry.hpp>
#include <anima/render/draw_item.hpp>
#include <anima/shape/fill.hpp>
#include <anima/shape/path.hpp>
#include <anima/shape/stroke.hpp>

#include <cstdint>
#include <span>

namespace anima {

/// Where an outline goes and how it is painted.
struct DrawStyle {
  /// From the shape's units to pixels.
  Affine matrix{};
  Fill fill{};
  /// If it has stops, it is painted in place of `fill`.
  PlacedGradient gradient{};
  float opacity = 1;
  BlendMode blend = BlendMode::normal;
  /// As in `DrawItem`.
  DrawItem::Role role = DrawItem::Role::body;
  std::int32_t index = 0;
};

/// One of the areas that together make a mask.
struct MaskShape {
  const Outline* outline = nullptr;
  Affine matrix{};
  /// As in `DrawStep`.
  const Path* path = nullptr;
  const Stroke* stroke = nullptr;
  std::int32_t index = 0;
};

/// Something that `DrawList::items` leaves unsaid. All that it points at lasts as the list's
/// outlines do.
struct DrawStep {
  enum class Kind : std::uint8_t { item, push_mask, push_group, pop };

  Kind kind = Kind::item;
  /// Of an item or a group.
  BlendMode blend = BlendMode::normal;
  /// Of a mask: what follows shows outside it.
  bool invert = false;
  /// The number of the item that it describes, or that it comes before.
  std::uint32_t item = 0;
  /// Of a push: the number of its pop among the steps, or more than any if it has none.
  std::uint32_t pop = 0;
  /// Of a push: names it from frame to frame. For a figure it is the part's number.
  std::int32_t index = 0;
  /// Of a group, or of an item by itself. The `DrawItem` has its groups' opacity multiplied in.
  float opacity = 1;
  /// Of an item, in place of its fill. Its offsets rise from 0 to 1.
  const PlacedGradient* gradient = nullptr;
  /// Of an item whose outline was made from a path: that path, before dashes and trim, and the
  /// stroke if it was stroked.
  const Path* path = nullptr;
  const Stroke* stroke = nullptr;
  std::span<const MaskShape> mask{};
};

}  // namespace anima
