#pragma once

// Turns a blueprint and a member's knobs into a figure: formulas are evaluated, parts repeated and
// shapes outlined. It runs while linking, and again when the studio turns a knob.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "asset/build/look_builder.hpp"
#include "asset/build/text_builder.hpp"
#include "asset/diagnostics/cost.hpp"
#include "asset/read/blueprint.hpp"

namespace anima::detail {

/// Works a blueprint out into figures. Their clips and signatures are left for the caller to add.
class FigureBuilder {
 public:
  /// What it builds is added to `cost`.
  FigureBuilder(const Blueprint& blueprint, const NamedFonts& fonts, Report& report, Cost& cost)
      : blueprint_(blueprint), report_(report), cost_(cost), texts_(fonts, cost) {}

  /// A default stands in for a number that fails. It gives nothing if it cannot tell which parts
  /// there are, or, with no report, if `cost` is over a limit.
  [[nodiscard]] std::optional<FigureDef> build(std::size_t variant, const Knobs& knobs);

 private:
  /// A part's latest outline, which the next member may well want too.
  struct Shaped {
    std::vector<float> values;
    std::optional<Outline> outline;
    /// Of a text that is split: one for each copy.
    std::vector<Outline> pieces;
  };

  [[nodiscard]] double evaluate(const Number& number, const PartPlan& plan, const Faults& faults);
  /// Puts the values of its shape's numbers in `values_`.
  void evaluate_shape(const PartPlan& plan, const Faults& faults);
  /// Outlines a text that is split, and gives how many copies it makes.
  [[nodiscard]] int split_text(std::size_t index, const Faults& faults);
  /// Gives the latest part, which is a copy of a split text, a pivot on its centre.
  void centre_pivot(const PartPlan& plan, const Palette& palette, FigureDef& figure);
  [[nodiscard]] Result<Outline> make_part_outline(const PartPlan& plan);
  /// False if one failed. `counts` is left short if there are too many.
  [[nodiscard]] bool count_copies(const Faults& faults, std::vector<int>& counts);
  [[nodiscard]] bool add_copies(std::size_t index, int count, const Palette& palette,
                                FigureDef& figure);
  [[nodiscard]] int add_outline(std::size_t index, const Faults& faults, FigureDef& figure);
  /// Gives the latest part its look: see `LookBuilder::add`.
  LookDef* add_look(const PartPlan& plan, const Palette& palette, FigureDef& figure,
                    bool always = false);
  /// Adds the latest part's outlines to `drawn_points_`, and reports the part that passes the
  /// limit.
  void count_drawn_points(const PartPlan& plan, const Faults& faults, const FigureDef& figure);
  /// Records that `part`, or with -1 the glow, takes colour from each of `sources_`.
  void add_paint_uses(int part, FigureDef& figure);
  [[nodiscard]] std::uint32_t paint_index(std::string_view name, FigureDef& figure);

  const Blueprint& blueprint_;
  Report& report_;
  Cost& cost_;
  Variables variables_;
  std::size_t failures_ = 0;
  std::size_t drawn_points_ = 0;
  std::vector<float> values_;
  std::vector<Shaped> shaped_;
  LookBuilder looks_;
  TextBuilder texts_;
  std::vector<PaintSource> sources_;
  /// Where each name is in the figure's `paints`.
  std::map<std::string, std::uint32_t, std::less<>> paint_indices_;
};

}  // namespace anima::detail
