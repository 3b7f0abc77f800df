#pragma once

#include <memory>
#include <span>
#include <vector>

#include "asset/load/source_map.hpp"
#include "check/hidden_parts.hpp"
#include "check/region.hpp"
#include "check/report.hpp"

namespace anima::check {

/// What is slow to find out about a figure, and depends on nothing else.
struct FigureFacts {
  explicit FigureFacts(const std::shared_ptr<const detail::FigureDef>& from);

  std::shared_ptr<const detail::FigureDef> figure;
  double reach = 0;
  Region silhouette;
  std::vector<HiddenPart> hidden;
  /// For each of its clips.
  std::vector<double> flashes;
};

/// Hidden parts, flashing, and members that are twins.
void check_figures(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                   Report& report);

void check_loop_seam(const detail::ClipDef& clip, const detail::SourceMap& sources, Report& report);

}  // namespace anima::check
