#pragma once

// A figure or a family as it is written: read and checked once, and built once for each figure.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "asset/expression/family.hpp"
#include "asset/read/look_plan.hpp"
#include "asset/read/paint.hpp"
#include "asset/read/read_art.hpp"
#include "asset/read/shape_plan.hpp"
#include "asset/table/bound_keys.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// A part as written, or one of its copies.
struct PartLink {
  /// In the blueprint's `parts`; -1 for none.
  int part = -1;
  /// -1 for its bare name.
  int copy = -1;
};

struct PartPlan {
  std::string name;
  Origin origin;
  PartLink parent;
  /// The copy of another part that would have this one's name.
  PartLink namesake;
  ShapePlan shape;
  InkPlan fill;
  /// Null if it has none of those keys.
  std::unique_ptr<const LookPlan> look;
  PartLink mask;
  /// The keys that the schema binds: those that every copy shares, and the formulas.
  PartDef fixed;
  std::vector<BoundFormula> formulas;
  /// A text that is split has one too, which says only that it has copies.
  std::optional<Number> repeat;
  bool chain = false;
  bool split = false;
};

struct ConstraintPlan {
  /// All but its parts.
  ConstraintDef fixed;
  Reference part;
  Reference target;
  /// `constraint "look"`, or `a constraint of figure "moth"`.
  std::string subject;
  Origin origin;
  /// False if reading it raised an error, which checking its parts would only repeat.
  bool sound = false;
};

/// What one figure has of its own.
struct Variant {
  std::string name;
  std::string title;
  std::string line;
  std::string_view rarity;
  float pitch = 0;
  /// These two lie over the blueprint's.
  FillPlan glow;
  Paints paints;
  Origin origin;
  /// Of all the TOML that the figure is built from.
  std::uint64_t fingerprint = 0;
};

struct Blueprint {
  /// `figure "moth"` or `family "ember"`.
  std::string subject;
  Origin origin;
  /// Its `members` run beside `variants`.
  std::optional<Family> family;
  std::vector<Variant> variants;
  std::vector<Reference> clips;
  Reference voice;
  Reference haptic;
  Reference burst;
  Reference machine;
  FillPlan glow;
  Paints paints;
  std::vector<PartPlan> parts;
  /// If it has `art`, which the origins of its parts then point into.
  std::shared_ptr<const ArtParts> art;
  std::vector<ConstraintPlan> constraints;
  /// Whether a part's name or count is unknown, so that a track's miss proves nothing.
  bool parts_in_doubt = false;

  [[nodiscard]] const Member* member(std::size_t variant) const {
    return family ? &family->members[variant] : nullptr;
  }
};

[[nodiscard]] Blueprint read_figure(const Field& field);
[[nodiscard]] Blueprint read_family(const Field& field);

/// These read the `part` and the `constraint` tables of a figure or a family into `blueprint`.
void read_parts(Table& table, PaintReader& painter, Blueprint& blueprint);
void read_constraints(Table& table, Blueprint& blueprint);

}  // namespace anima::detail
