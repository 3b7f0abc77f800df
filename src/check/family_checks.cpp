#include "check/family_checks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::check {
namespace {

using detail::Family;
using detail::in_quotes;
using detail::Member;
using Members = std::vector<const FigureFacts*>;

/// Reach spread and closest pair apply from this many members.
constexpr std::size_t crowd = 3;

void check_reach(const Family& family, const Members& members, FamilyMeasures& measures,
                 Report& report) {
  if (members.empty()) return;
  const auto [least, most] = std::ranges::minmax(members, {}, &FigureFacts::reach);
  measures.reach_min = least->reach;
  measures.reach_max = most->reach;
  const double spread = most->reach - least->reach;
  if (members.size() < crowd || spread > bound::reach_spread) return;
  report.add("reach spread", family.origin["name"],
             "the members of " + in_quotes(family.name) + " span " + fixed(spread, 3) +
                 " of reach (" + fixed(least->reach, 3) + " to " + fixed(most->reach, 3) +
                 "), and must span more than " + fixed(bound::reach_spread, 2));
}

struct Pair {
  const Member* earlier = nullptr;
  const Member* later = nullptr;
  double distance = 0;
};

/// The closest pair in the (trait, accent) plane, and a pair for each member that is too close to
/// one of a higher trait. Some pairs that are far enough apart come too.
std::vector<Pair> close_pairs(const Family& family) {
  std::vector<const Member*> by_trait;
  by_trait.reserve(family.members.size());
  for (const Member& member : family.members) by_trait.push_back(&member);
  detail::sort_stably(by_trait,
                      [](const Member* a, const Member* b) { return a->knobs[0] < b->knobs[0]; });

  std::vector<Pair> pairs;
  double closest = 2;
  for (auto a = by_trait.begin(); a != by_trait.end(); ++a) {
    // A hair over the bound, so that 0.5 and 0.58 are within it however they round.
    Pair best{.distance = std::max(closest, bound::closest_pair + 1e-9)};
    for (auto b = a + 1; b != by_trait.end() && (*b)->knobs[0] - (*a)->knobs[0] < best.distance;
         ++b) {
      const double apart =
          std::hypot((*b)->knobs[0] - (*a)->knobs[0], (*b)->knobs[1] - (*a)->knobs[1]);
      if (apart < best.distance) best = {std::min(*a, *b), std::max(*a, *b), apart};
    }
    if (!best.later) continue;
    closest = std::min(closest, best.distance);
    pairs.push_back(best);
  }
  return pairs;
}

void check_pairs(const Family& family, FamilyMeasures& measures, Report& report) {
  for (const auto& [earlier, later, distance] : close_pairs(family)) {
    measures.closest_pair = std::min(distance, measures.closest_pair.value_or(distance));
    if (family.members.size() < crowd || distance >= bound::closest_pair + 1e-9) continue;
    report.add("closest pair", later->origin["name"],
               in_quotes(later->name) + " is " + fixed(distance, 3) + " from " +
                   in_quotes(earlier->name) + " in trait and accent, and must be more than " +
                   fixed(bound::closest_pair, 2) + " away");
  }
}

/// The most of its silhouette that turning one knob changes, on the first member where it is alive.
double knob_change(std::size_t knob, const Members& members, const detail::SourceMap& sources) {
  constexpr std::array<std::array<double, 5>, 4> settings{
      {{0, 0.27, 0.5, 0.73, 1}, {0, 0.27, 0.5, 0.73, 1}, {1, 3, 4, 7, 12}, {-90, -23, 0, 17, 45}}};
  double most = 0;
  for (const FigureFacts* member : members) {
    detail::Knobs knobs = sources.member(*member->figure)->knobs;
    for (const double setting : settings[knob]) {
      knobs[knob] = setting;
      // A family need not work at a setting that no member has.
      const auto turned = sources.with_knobs(*member->figure, knobs);
      if (!turned) continue;
      most = std::max(most, 1 - overlap(member->silhouette, Subject{*turned}.silhouette()));
    }
    if (most >= bound::knob_change) break;
  }
  return most;
}

void check_knobs(const Family& family, const Members& members, const detail::SourceMap& sources,
                 FamilyMeasures& measures, Report& report) {
  for (std::size_t knob = 0; knob < detail::knob_names.size(); ++knob) {
    if (family.knob_descriptions[knob].empty() || members.empty()) continue;
    const double change = knob_change(knob, members, sources);
    measures.knob_change[knob] = change;
    if (change >= bound::knob_change) continue;
    const std::string_view name = detail::knob_names[knob];
    report.add("dead knob", family.origin["knobs"][name],
               "knob " + in_quotes(name) + " of " + in_quotes(family.name) + " changes " +
                   percent(change) + " of the silhouette, and must change at least " +
                   percent(bound::knob_change));
  }
}

/// Such as "2 orb, 1 petal". The order of parts does not make a new family.
std::string fingerprint(const Family& family) {
  std::map<std::string_view, int> counts;
  for (const std::string_view shape : family.shapes) {
    if (!shape.empty()) ++counts[shape];
  }
  std::string text;
  for (const auto& [shape, count] : counts) {
    text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + std::string{shape};
  }
  return text;
}

}  // namespace

void check_families(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                    Report& report) {
  std::map<const Family*, Members> members_of;
  for (const FigureFacts* facts : figures) {
    members_of[sources.family(*facts->figure)].push_back(facts);
  }
  std::map<std::string, const Family*> fingerprints;
  for (const Family* family : sources.families()) {
    const Members& members = members_of[family];
    FamilyMeasures measures{.name = family->name, .members = members.size()};
    check_reach(*family, members, measures, report);
    check_pairs(*family, measures, report);
    check_knobs(*family, members, sources, measures, report);
    report.families.push_back(std::move(measures));

    const auto [first, fresh] = fingerprints.emplace(fingerprint(*family), family);
    if (fresh) continue;
    report.add("twins", family->origin["name"],
               "families " + in_quotes(family->name) + " and " + in_quotes(first->second->name) +
                   " are made of the same shapes (" + first->first + "), and must differ in one");
  }
}

}  // namespace anima::check
