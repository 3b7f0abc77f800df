#include "check/figure_checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "check/measure/flashing.hpp"
#include "check/measure/nearest.hpp"
#include "check/waivers.hpp"
#include "core/text.hpp"

namespace anima::check {
namespace {

using detail::in_quotes;

/// The copies of a repeated part make one finding.
void check_hidden(const FigureFacts& facts, const detail::SourceMap& sources, Report& report) {
  const detail::FigureDef& figure = *facts.figure;
  for (auto first = facts.hidden.begin(); first != facts.hidden.end();) {
    const detail::Origin origin = sources.part(figure, first->part);
    const auto end = std::find_if(first + 1, facts.hidden.end(), [&](const HiddenPart& next) {
      return !origin || sources.part(figure, next.part).node != origin.node;
    });
    const auto others = end - first - 1;
    report.add(
        "hidden part", origin["name"],
        "part " + in_quotes(figure.parts[first->part].name) + " of " + in_quotes(figure.name) +
            " never shows" +
            (others > 0 ? ", nor do " + std::to_string(others) + " more of its copies" : "") +
            ": at most " + fixed(std::floor(first->pixels * 100) / 100, 2) +
            " pixels in any frame at " + std::to_string(picture_size) + " px, and it must show 1",
        waiver_of("hidden part", figure, sources));
    first = end;
  }
}

/// A clip, a family, and whether the finding about the two was waived.
using ClipsOfFamilies = std::set<std::tuple<const detail::ClipDef*, std::string_view, bool>>;

/// A clip that flashes on several members of a family makes one finding.
void check_flashing(const FigureFacts& facts, const detail::SourceMap& sources,
                    ClipsOfFamilies& told, Report& report) {
  const detail::FigureDef& figure = *facts.figure;
  for (std::size_t at = 0; at < facts.flashes.size(); ++at) {
    const detail::ClipDef& clip = *figure.clips[at];
    if (facts.flashes[at] <= bound::flashes) continue;
    const detail::Origin origin = sources.origin(clip);
    std::string_view waiver = waiver_of("flashing", figure, sources);
    if (waiver.empty()) waiver = waiver_of("flashing", {origin});
    if (!figure.family.empty() && !told.emplace(&clip, figure.family, waiver.empty()).second) {
      continue;
    }
    report.add("flashing",
               (origin && !origin.file->builtin() ? origin : sources.origin(figure))["name"],
               "clip " + in_quotes(clip.name) + " makes " + in_quotes(figure.name) + " flash " +
                   fixed(facts.flashes[at], 1) + " times in a second, and the most is " +
                   std::to_string(bound::flashes) + " (WCAG 2.3.1)",
               waiver);
  }
}

/// `measures` are those of `figures`, and get each member's nearest.
void check_twins(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                 Budget& budget, std::span<FigureMeasures> measures, Report& report) {
  const auto waiver = [&](std::size_t at) {
    return waiver_of("twins", *figures[at]->figure, sources);
  };
  const auto origin = [&](std::size_t at) { return sources.origin(*figures[at]->figure); };
  Unfinished unfinished{"twins"};
  std::vector<std::size_t> members;
  std::vector<const Region*> silhouettes;
  for (std::size_t at = 0; at < figures.size(); ++at) {
    if (figures[at]->silhouette) {
      members.push_back(at);
      silhouettes.push_back(&*figures[at]->silhouette);
    } else if (!figures[at]->figure->family.empty()) {
      unfinished.add(measures[at].name, origin(at), waiver(at));
    }
  }
  const std::vector<Nearest> nearest = nearest_regions(silhouettes, least_overlap_measured, budget);
  for (std::size_t member = 0; member < members.size(); ++member) {
    const std::size_t at = members[member];
    const auto [other_member, shared, untried] = nearest[member];
    if (shared <= bound::overlap && untried > bound::overlap) {
      unfinished.add(measures[at].name, origin(at), waiver(at));
    }
    if (shared == 0) continue;
    const std::size_t other = members[other_member];
    measures[at].nearest = measures[other].name;
    measures[at].overlap = shared;
    const Nearest& back = nearest[other_member];
    const bool other_tells = other > at && back.overlap > 0 && back.index == member;
    if (shared <= bound::overlap || other_tells) continue;
    report.add("twins", origin(at)["name"],
               "the silhouettes of " + in_quotes(measures[at].name) + " and " +
                   in_quotes(measures[other].name) + " overlap " + percent(shared) +
                   ", and the most is " + percent(bound::overlap),
               waiver(at).empty() ? waiver(other) : waiver(at));
  }
  unfinished.tell(report);
}

FigureMeasures measures_of(const FigureFacts& facts) {
  return {.name = facts.figure->name,
          .reach = facts.reach,
          .shapes = facts.shapes,
          .shapes_seen = facts.shapes - static_cast<int>(facts.hidden.size()),
          .flashes = facts.flashes.empty() ? 0 : std::ranges::max(facts.flashes)};
}

}  // namespace

FigureFacts::FigureFacts(const std::shared_ptr<const detail::FigureDef>& from, Budgets& budgets)
    : figure(from) {
  CheckedFigure checked{from};
  reach = checked.figure().reach();
  shapes = static_cast<int>(std::ranges::count(parts_meant_to_show(checked.figure()), true));
  Budget share = budgets.silhouettes.share();
  if (!from->family.empty()) silhouette = checked.silhouette(share);

  share = budgets.hidden_parts.share();
  hidden = hidden_parts(checked, share);
  hidden_finished = !share.ran_out();

  share = budgets.flashing.share();
  flashes = flashes_a_second(checked, share);
  flashes_finished = !share.ran_out();
}

void check_figures(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                   Budget& twins_budget, Report& report) {
  ClipsOfFamilies told;
  Unfinished hidden{"hidden part"};
  Unfinished flashing{"flashing"};
  for (const FigureFacts* facts : figures) {
    const detail::FigureDef& figure = *facts->figure;
    check_hidden(*facts, sources, report);
    check_flashing(*facts, sources, told, report);
    report.figures.push_back(measures_of(*facts));
    if (!facts->hidden_finished) {
      hidden.add(figure.name, sources.origin(figure), waiver_of("hidden part", figure, sources));
    }
    if (!facts->flashes_finished) {
      flashing.add(figure.name, sources.origin(figure), waiver_of("flashing", figure, sources));
    }
  }
  hidden.tell(report);
  flashing.tell(report);
  check_twins(figures, sources, twins_budget, std::span(report.figures).last(figures.size()),
              report);
}

}  // namespace anima::check
