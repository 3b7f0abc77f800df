#pragma once

// Adds one part's fill and stroke to a draw list, as they look just now. look_painter.hpp decides
// which parts, in what order, and within which masks and groups.

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "figure/look/look_reader.hpp"
#include "render/list/figure_painter.hpp"

namespace anima::detail {

/// It only ever grows.
struct BodyScratch {
  std::vector<Vec2> points;
  std::vector<PaintShift> shifts;
  std::array<GradientStop, max_ink_stops> stops;
};

class BodyPainter {
 public:
  BodyPainter(const FigurePainter& painter, LookReader& reader, BodyScratch& room);

  /// `body` is in the figure's `bodies`, and `opacity` has the placement's in it.
  void paint(std::size_t body, const Affine& matrix, float opacity);
  /// The same with no colour, for a mask.
  void paint_area(std::size_t body, const Affine& matrix);

  [[nodiscard]] std::optional<Color> glow();
  /// From a part's bounds at rest to those that its forms and its size have given it.
  [[nodiscard]] Affine stretch_of(int part);

 private:
  /// A part's outlines as they are just now.
  struct Posed {
    PosedShape shape{};
    /// Null if it is at rest.
    const Outline* text = nullptr;
    /// Empty if it is at rest.
    std::span<const Vec2> morphed{};
  };

  [[nodiscard]] Posed pose(int part, const LookDef* look);
  [[nodiscard]] Affine stretch_of(const LookDef& look, const Posed& posed) const;
  void add_fill(std::size_t body, const LookDef* look, const Posed& posed, const DrawStyle& style);
  void add_stroke(std::size_t body, const Posed& posed, const DrawStyle& style);

  /// These set the style's `fill` and `gradient`. The stops lie in the scratch until the next.
  void set_plain_ink(int part, const Fill& fill, DrawStyle& style);
  void set_ink(int part, Channel which, const InkDef& ink, DrawStyle& style);
  void set_ink(InkNumbers& numbers, Gradient kind, const InkDef* placed, DrawStyle& style);
  void pin_to_shape(const Outline& outline, const LookDef& look, const Posed& posed,
                    DrawStyle& style);

  const FigurePainter& painter_;
  LookReader& reader_;
  const FigureData& figure_;
  BodyScratch& room_;
  bool repainted_;
};

}  // namespace anima::detail
