#pragma once

// How each part of a figure looks just now: its look as authored, under the tracks that are playing
// and what the game has set. The painter and the hit tests both ask here. It takes no memory.

#include <span>

#include "figure/animator/overrides.hpp"
#include "figure/look/look_data.hpp"
#include "figure/look/look_mix.hpp"

namespace anima::detail {

/// The numbers that a part's outlines are made from, besides its forms.
struct PosedShape {
  Stroke stroke;
  BoxSize box;
  /// Whether each differs from what it is at rest.
  bool restroked = false;
  bool resized = false;
};

class LookReader {
 public:
  /// `overrides` is null for anything but an animator.
  LookReader(const ChannelSource& source, const Overrides* overrides)
      : figure_(source.figure()),
        overrides_(overrides),
        moving_(source.look_channels()),
        mix_(source) {}

  [[nodiscard]] const FigureData& figure() const { return figure_; }
  [[nodiscard]] const Overrides* overrides() const { return overrides_; }
  [[nodiscard]] bool moves(LookChannels channels) const { return (moving_ & channels) != 0; }

  [[nodiscard]] bool shows(int part) const {
    return overrides_ != nullptr ? overrides_->shows(part) : !lineage_of(figure_, part).hidden;
  }
  /// The outline that the game has put in place of the part's own, or null.
  [[nodiscard]] const Outline* text_of(int part) const {
    return built_with_text && overrides_ != nullptr ? overrides_->text_of(part) : nullptr;
  }

  [[nodiscard]] float depth(int part);
  [[nodiscard]] PosedShape shape(int part, const LookDef& look);

  /// The part's points as its forms and its size have moved them, or none if they are at rest. They
  /// are written into `room()`, which gives a copy of the points of the look's shape.
  template <class Room>
  std::span<Vec2> morph(int part, const LookDef& look, const PosedShape& posed, const Room& room) {
    std::span<Vec2> points;
    if (!built_with_morphs || look.shape < 0) return points;
    const ShapeDef& shape = figure_.def->looks->shapes[look.shape];
    const auto add = [&](std::size_t target, float weight) {
      if (points.empty()) points = room();
      add_target(shape, target, weight, points);
    };
    mix_.for_each_form(part, shape, add);
    if (!posed.resized) return points;
    const BoxSize& rest = *look.box;
    const float corner = (posed.box.fitted_corner() - rest.fitted_corner()) / rest.step();
    add(shape.forms.size(), (posed.box.width - rest.width) / rest.step() - 2 * corner);
    add(shape.forms.size() + 1, (posed.box.height - rest.height) / rest.step() - 2 * corner);
    add(shape.forms.size() + 2, corner);
    return points;
  }

  /// Whether a track or the game may have changed a paint.
  [[nodiscard]] bool is_repainted() const;
  [[nodiscard]] PaintShift paint_shift(std::size_t paint) {
    return mix_.paint(figure_.def->paints[paint]);
  }
  /// Gives `ink` what the paints' tracks and then the game have made of those that it uses.
  /// `shifts` has each paint's `paint_shift`, or is empty if no track moves one. A paint that is
  /// the whole of a fill may change its `kind`.
  void repaint(std::span<const PaintUse> uses, std::span<const PaintShift> shifts, InkNumbers& ink,
               Gradient& kind) const;
  /// The part's own tracks on `Channel::fill` or `Channel::stroke`, and on that one's gradient.
  void move_ink(int part, Channel which, InkNumbers& ink) { mix_.ink(part, which, ink); }

 private:
  static void add_target(const ShapeDef& shape, std::size_t target, float weight,
                         std::span<Vec2> points);

  const FigureData& figure_;
  const Overrides* overrides_;
  LookChannels moving_;
  LookMix mix_;
};

}  // namespace anima::detail
