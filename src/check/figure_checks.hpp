#pragma once

// What is measured of each figure, and the checks of figures.

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "asset/load/source_map.hpp"
#include "check/measure/hidden_parts.hpp"
#include "check/measure/region.hpp"
#include "check/report.hpp"

namespace anima::check {

/// What is slow to find out about a figure, and depends on nothing else.
struct FigureFacts {
  FigureFacts(const std::shared_ptr<const detail::FigureDef>& from, Budgets& budgets);

  std::shared_ptr<const detail::FigureDef> figure;
  double reach = 0;
  /// How many of its parts are meant to show.
  int shapes = 0;
  /// Only of a member, and only if the budget reached to it.
  std::optional<Region> silhouette;
  std::vector<HiddenPart> hidden;
  /// For each of its clips.
  std::vector<double> flashes;
  /// Whether each measure ran to its end within its budget.
  bool hidden_finished = true;
  bool flashes_finished = true;
};

/// Hidden parts, flashing, and members that are twins.
void check_figures(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                   Budget& twins_budget, Report& report);

}  // namespace anima::check
