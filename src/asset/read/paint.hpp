#pragma once

// Fills as they are written. A name in one is looked up for each figure, since a member's paints
// lie over its family's, and those over the colours of CSS.

#include <anima/shape/fill.hpp>

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "asset/diagnostics/faults.hpp"
#include "asset/table/table.hpp"

namespace anima::detail {

struct Stop {
  /// Folded; empty for what can only be a colour.
  std::string name;
  /// What it is when no paint has that name.
  std::optional<Color> color;
  Origin origin;
};

/// Up to four stops; none if it was not written.
using FillPlan = std::vector<Stop>;
using Paints = std::map<std::string, FillPlan, std::less<>>;

class PaintReader {
 public:
  [[nodiscard]] FillPlan paint(const Field& field);
  [[nodiscard]] Paints paints(const Field& field);
  /// Empty if it is absent; a stop with no colour and no name for "none".
  [[nodiscard]] FillPlan glow(const Field& field);

  /// A member's paints. One that nothing read so far would look for is a fault.
  [[nodiscard]] Paints overrides(const Field& field);

  /// One colour, or the name of a paint.
  [[nodiscard]] std::optional<Stop> stop(const Field& field);

 private:
  std::set<std::string, std::less<>> names_;
};

[[nodiscard]] Gradient read_gradient(const Field& field);

/// A paint that a fill takes colour from, and which stop of the fill that is, or -1 for all.
struct PaintSource {
  std::string_view name;
  int stop = -1;
};

/// The paints of one figure.
struct Palette {
  const Paints& own;
  const Paints& shared;
  const Faults& faults;

  /// Whether it is "none", and no paint has that name.
  [[nodiscard]] bool is_none(const FillPlan& paint) const;
  /// White for an empty paint.
  [[nodiscard]] Fill fill(const FillPlan& paint, Gradient gradient) const;
  [[nodiscard]] Color color(const Stop& stop) const;
  /// Appends every paint that `fill(paint)` passes through, each before any that is made of it.
  void trace(const FillPlan& paint, std::vector<PaintSource>& sources) const;

 private:
  /// The paint that `stop` names, or null.
  [[nodiscard]] const FillPlan* find(const Stop& stop) const;
  void trace(std::span<const Stop> stops, int stop, int links,
             std::vector<PaintSource>& sources) const;
  /// The stop or the gradient at the end of a run of names; nothing after a fault.
  [[nodiscard]] std::span<const Stop> follow(const Stop& stop) const;
  [[nodiscard]] std::string suggestion(const Stop& stop) const;
};

}  // namespace anima::detail
