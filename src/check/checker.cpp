#include "check/checker.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "check/family_checks.hpp"
#include "check/figure_checks.hpp"
#include "check/machine_checks.hpp"
#include "check/seam_checks.hpp"
#include "check/voice_checks.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::check {
namespace {

/// The facts of each definition: kept from `known` or measured now. `known` forgets all others.
template <class Definition, class Facts>
std::vector<const Facts*> recall(const std::vector<std::shared_ptr<const Definition>>& definitions,
                                 std::map<const Definition*, Facts>& known, Budgets& budgets) {
  std::map<const Definition*, Facts> earlier = std::exchange(known, {});
  std::vector<const Facts*> facts;
  facts.reserve(definitions.size());
  for (const auto& definition : definitions) {
    known.insert(earlier.extract(definition.get()));
    facts.push_back(&known.try_emplace(definition.get(), definition, budgets).first->second);
  }
  return facts;
}

}  // namespace

struct Checker::Memory {
  std::map<const detail::FigureDef*, FigureFacts> figures;
  std::map<const detail::VoiceDef*, VoiceFacts> voices;
};

Checker::Checker() : memory_(std::make_unique<Memory>()) {}
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;
Checker::~Checker() = default;

Report Checker::check(const detail::Loaded& loaded) {
  Report report;
  for (const detail::Diagnostic& diagnostic : loaded.diagnostics) {
    if (diagnostic.severity == detail::Severity::error) {
      report.findings.push_back({"load", diagnostic});
    } else {
      report.warnings.push_back({"load", diagnostic});
    }
  }
  if (!loaded.ok) return report;

  Budgets budgets;
  std::vector<const FigureFacts*> figures =
      recall(loaded.listed.figures, memory_->figures, budgets);
  std::ranges::sort(figures, {}, [](const FigureFacts* facts) {
    const detail::FigureDef& figure = *facts->figure;
    return std::tuple{!figure.number, figure.number, std::string_view{figure.name}};
  });
  check_families(figures, loaded.sources, budgets.knobs, report);
  check_figures(figures, loaded.sources, budgets.twins, report);
  check_loop_seams(loaded, report);
  check_machines(loaded, report);
  check_voices(recall(loaded.listed.voices, memory_->voices, budgets), loaded.sources, report);

  const auto place = [](const Finding& finding) {
    const detail::Diagnostic& at = finding.diagnostic;
    return std::tie(at.file, at.line, at.column);
  };
  detail::sort_stably(report.findings,
                      [&](const Finding& a, const Finding& b) { return place(a) < place(b); });
  return report;
}

}  // namespace anima::check
