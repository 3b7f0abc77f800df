#pragma once

// A part's or a burst's shape, from its keys to its outline.

#include <anima/shape/outline.hpp>
#include <anima/shape/path.hpp>

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "asset/table/table.hpp"

namespace anima::detail {

struct TextPlan;

/// A shape as it is written, before its numbers are worked out.
struct ShapePlan {
  /// Empty for a joint.
  std::string_view name;
  /// In the order of the shape's keys, with lists laid flat.
  std::vector<Number> numbers;
  /// A path's `d`, or a text's `text`.
  Origin data;
  FillRule rule = FillRule::nonzero;
  /// Null for any other shape.
  std::shared_ptr<const TextPlan> text;
};

/// Appends one number for each of `allowed`, whatever is wrong with `field`.
void read_row(const Field& field, std::string_view form, std::span<const Allowed> allowed,
              Scope scope, std::vector<Number>& numbers);

/// Reads `shape`, which is a value of `table`, and the keys that go with it.
[[nodiscard]] ShapePlan read_shape(Table& table, const Field& shape, Scope scope);

/// `values` are those of the plan's numbers. Only a path or a text can fail.
[[nodiscard]] Result<Outline> make_outline(const ShapePlan& plan, std::span<const float> values,
                                           Cost& cost);

/// The same shape as curves to stroke or to morph, which for a path may be open. `outline` is its
/// outline, or null if that has not been made.
[[nodiscard]] Result<Path> make_curves(const ShapePlan& plan, std::span<const float> values,
                                       const Outline* outline, Cost& cost);

/// How long a unit of a path's `d` is after its `view`; otherwise 1.
[[nodiscard]] float view_unit(const ShapePlan& plan, std::span<const float> values);

/// How many points it keeps in memory.
[[nodiscard]] std::size_t stored_points(const Outline& outline);

}  // namespace anima::detail
