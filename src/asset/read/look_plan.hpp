#pragma once

// A part's look as it is written, before its numbers and its paints are worked out.
// build/look_builder.hpp makes a `LookDef` of it for each copy of the part.

#include <memory>
#include <string>
#include <vector>

#include "asset/read/paint.hpp"
#include "asset/read/shape_plan.hpp"
#include "asset/table/bound_keys.hpp"
#include "figure/look/look_def.hpp"

namespace anima::detail {

/// A gradient that is written as a table. Each row of numbers is empty if it was left out.
struct PlacedPlan {
  std::vector<Number> from;
  std::vector<Number> to;
  std::vector<Number> focus;
  std::vector<Number> transform;
  std::vector<Number> offsets;
  /// One for each offset.
  std::vector<Stop> colors;
};

/// A fill or a stroke.
struct InkPlan {
  FillPlan paint;
  Gradient kind = Gradient::linear;
  /// Null unless its gradient is placed.
  std::unique_ptr<const PlacedPlan> placed;
};

struct FormPlan {
  std::string name;
  Origin origin;
  ShapePlan shape;
  /// It is bare path data, which has the `view` of its part.
  bool shares_view = false;
};

struct LookPlan {
  /// The keys that the schema binds: those that every copy shares, and the formulas.
  LookDef fixed;
  std::vector<BoundFormula> formulas;
  InkPlan stroke;
  /// Each is empty if it was left out.
  std::vector<Number> dash;
  std::vector<Number> trim;
  std::vector<Number> pivot;
  /// In order of name.
  std::vector<FormPlan> forms;
};

/// Reads a part's `fill` and `gradient`, or its `stroke` and `stroke_gradient`.
[[nodiscard]] InkPlan read_ink(const Field& paint, const Field& gradient, PaintReader& painter,
                               Scope scope);

/// Reads the keys of `schema::look`. The `mask` is left for the caller to link. Unless the part's
/// `shape` is `sound`, it has had a fault, and no form repeats that.
[[nodiscard]] std::unique_ptr<const LookPlan> read_look(Table& table, const ShapePlan& shape,
                                                        bool sound, PaintReader& painter,
                                                        Scope scope);

}  // namespace anima::detail
