#pragma once

// A step of building a figure: gives each part its fill and, where it needs one, a look, with its
// curves, its paired forms and the outline of its stroke at rest.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "asset/read/blueprint.hpp"
#include "figure/look/look_def.hpp"

namespace anima::detail {

/// The copy of a part that has just been added to a figure.
struct BuiltPart {
  const PartPlan& plan;
  const Palette& palette;
  /// Those of its shape's numbers.
  std::span<const float> shape_values;
  std::function<double(const Number&)> evaluate;
  /// Where a paint is in the figure's `paints`, to which it is added if need be.
  std::function<std::uint32_t(std::string_view)> paint_index;
};

/// Builds the looks of one figure.
class LookBuilder {
 public:
  /// Whether a part may need a look. Without one, its fill is a `Fill` and it has no stroke.
  [[nodiscard]] static bool may_need_look(const PartPlan& plan, const Palette& palette);

  /// Gives the figure's last part its look, unless that would change nothing. With `always` it has
  /// one all the same, which the caller may then change. Null if it has none.
  LookDef* add(const BuiltPart& part, FigureDef& figure, Cost& cost, bool always = false);

  [[nodiscard]] std::span<LookDef> looks() { return looks_.parts; }
  /// Hands the looks over to the figure.
  void finish(FigureDef& figure);

 private:
  [[nodiscard]] int add_shape(const BuiltPart& part, const LookDef& look, const FigureDef& figure,
                              Cost& cost);
  [[nodiscard]] int add_stroke(const BuiltPart& part, const LookDef& look, FigureDef& figure,
                               Cost& cost) const;

  LookDefs looks_;
  /// What the latest shape was made from, since the next copy may well want the same.
  int shaped_outline_ = -1;
  std::vector<std::vector<float>> shaped_forms_;
  int latest_shape_ = -1;
};

}  // namespace anima::detail
