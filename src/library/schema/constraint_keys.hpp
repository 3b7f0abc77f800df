#pragma once

// The keys of a figure's constraints, and the rules that they meet in TOML and in a pack. See
// key.hpp.

#include "figure/model/figure_def.hpp"
#include "library/schema/key.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail {
namespace schema {

/// In the order of `ConstraintKind`.
inline constexpr std::array<std::string_view, 2> constraint_kinds{"aim", "ik"};
inline constexpr std::array<std::string_view, 2> bends{"counterclockwise", "clockwise"};

inline constexpr auto constraint_keys = all_since(
    2,
    std::array{
        key("name", Type::name, "For set_weight; unique in the figure.").in<&ConstraintDef::name>(),
        word("kind", constraint_kinds, "aim turns the part; ik turns its ancestors.")
            .required()
            .in<&ConstraintDef::kind>(),
        key("part", Type::name, "The part that faces the target, or reaches it.").required(),
        key("target", Type::name, "A part that the constraint does not move.").required(),
        number("weight", 1, share, "Scales each turn.")
            .in<&ConstraintDef::weight>()
            .slides(share_slider),
        number("axis", 0, any_number, "aim: the direction that faces it, clockwise from up.")
            .in<&ConstraintDef::axis>()
            .slides(angle_slider),
        number("limit", {-180, 180}, "aim: [low, high] degrees from where the clips have it.")
            .as(Type::interval)
            .otherwise("[-180, 180]")
            .slides(angle_slider),
        number("chain", 2, {1, max_ik_chain, true, "parts a chain"}, "ik: how many ancestors turn.")
            .in<&ConstraintDef::chain>(),
        word("bend", bends, "ik: which way the middle joint turns.")
            .otherwise(1)
            .in<&ConstraintDef::clockwise>(),
    });
inline constexpr Table constraint{"constraint", constraint_keys};

}  // namespace schema

/// What it counts for toward `max_constraint_turns`.
[[nodiscard]] constexpr int turns_of(const ConstraintDef& constraint) {
  return constraint.kind == ConstraintKind::ik ? constraint.chain : 1;
}

/// The highest part that it turns, or -1 if its chain is longer than its part has ancestors.
[[nodiscard]] inline int highest_turned(const ConstraintDef& constraint,
                                        std::span<const PartDef> parts) {
  int part = constraint.part;
  if (constraint.kind == ConstraintKind::aim) return part;
  for (int up = 0; up < constraint.chain && part >= 0; ++up) part = parts[part].parent;
  return part;
}

/// Whether `part` is `ancestor` or descends from it. It ends even if the parents form a cycle.
[[nodiscard]] inline bool is_carried_by(int part, int ancestor, std::span<const PartDef> parts) {
  for (int up = 0; up < max_hierarchy_levels && part >= 0 && part != ancestor; ++up) {
    part = parts[part].parent;
  }
  return part == ancestor;
}

}  // namespace anima::detail
