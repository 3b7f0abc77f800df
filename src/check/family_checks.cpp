#include "check/family_checks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "check/waivers.hpp"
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
/// Knobs are turned on at most this many members, evenly spread through their family.
constexpr std::size_t most_members_tried = 100;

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
                 "), and must span more than " + fixed(bound::reach_spread, 2),
             waiver_of("reach spread", {family.origin}));
}

struct Pair {
  const Member* earlier = nullptr;
  const Member* later = nullptr;
  double distance = 0;
};

/// The closest pair in the (trait, accent) plane, and a pair for each member that is too close to
/// one of a higher trait. Some pairs that are far enough apart come too.
std::vector<Pair> close_pairs(const Family& family) {
  struct Point {
    double trait;
    double accent;
    const Member* member;
  };
  std::vector<Point> by_trait;
  by_trait.reserve(family.members.size());
  for (const Member& member : family.members) {
    by_trait.push_back({member.knobs[0], member.knobs[1], &member});
  }
  detail::sort_stably(by_trait, [](const Point& a, const Point& b) { return a.trait < b.trait; });

  std::vector<Pair> pairs;
  double closest = 2;
  for (auto a = by_trait.begin(); a != by_trait.end(); ++a) {
    // A hair over the bound, so that 0.5 and 0.58 are within it however they round.
    Pair best{.distance = std::max(closest, bound::closest_pair + 1e-9)};
    for (auto b = a + 1; b != by_trait.end() && b->trait - a->trait < best.distance; ++b) {
      if (std::abs(b->accent - a->accent) >= best.distance) continue;
      const double apart = std::hypot(b->trait - a->trait, b->accent - a->accent);
      if (apart >= best.distance) continue;
      best = {std::min(a->member, b->member), std::max(a->member, b->member), apart};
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
                   fixed(bound::closest_pair, 2) + " away",
               waiver_of("closest pair", {later->origin, earlier->origin, family.origin}));
  }
}

/// The most of its silhouette that turning one knob changes, on the first member where it is alive.
double knob_change(std::size_t knob, const Members& members, const detail::SourceMap& sources,
                   Budget& budget) {
  constexpr std::array<std::array<double, 5>, 4> settings{
      {{0, 0.27, 0.5, 0.73, 1}, {0, 0.27, 0.5, 0.73, 1}, {1, 3, 4, 7, 12}, {-90, -23, 0, 17, 45}}};
  double most = 0;
  const std::size_t tried = std::min(members.size(), most_members_tried);
  for (std::size_t at = 0; at < tried && most < bound::knob_change; ++at) {
    const FigureFacts& member = *members[at * members.size() / tried];
    const detail::FigureDef& figure = *member.figure;
    // Estimates for building a figure, each of its parts, and each part's tie to a clip.
    const double steps_to_build =
        20'000 + static_cast<double>(figure.parts.size() * (2'000 + 100 * figure.clips.size()));
    detail::Knobs knobs = sources.member(figure)->knobs;
    for (const double setting : settings[knob]) {
      if (!budget.spend(member.silhouette ? steps_to_build : HUGE_VAL)) return most;
      knobs[knob] = setting;
      // A family need not work at a setting that no member has.
      const auto turned = sources.with_knobs(figure, knobs);
      if (!turned) continue;
      const std::optional<Region> silhouette = CheckedFigure{*turned}.silhouette(budget);
      if (silhouette) most = std::max(most, 1 - overlap(*member.silhouette, *silhouette));
    }
  }
  return most;
}

void check_knobs(const Family& family, const Members& members, const detail::SourceMap& sources,
                 Budget& budget, FamilyMeasures& measures, Report& report) {
  for (std::size_t knob = 0; knob < detail::knob_names.size(); ++knob) {
    if (family.knob_descriptions[knob].empty() || members.empty()) continue;
    const double change = knob_change(knob, members, sources, budget);
    if (budget.ran_out() && change < bound::knob_change) continue;
    measures.knob_change[knob] = change;
    if (change >= bound::knob_change) continue;
    const std::string_view name = detail::knob_names[knob];
    report.add("dead knob", family.origin["knobs"][name],
               "knob " + in_quotes(name) + " of " + in_quotes(family.name) + " changes " +
                   percent(change) + " of the silhouette, and must change at least " +
                   percent(bound::knob_change),
               waiver_of("dead knob", {family.origin}));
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
                    Budget& knobs_budget, Report& report) {
  Unfinished unfinished{"dead knob"};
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
    Budget share = knobs_budget.share();
    check_knobs(*family, members, sources, share, measures, report);
    if (share.ran_out()) {
      unfinished.add(family->name, family->origin, waiver_of("dead knob", {family->origin}));
    }
    report.families.push_back(std::move(measures));

    const auto [first, fresh] = fingerprints.emplace(fingerprint(*family), family);
    if (fresh) continue;
    report.add("twins", family->origin["name"],
               "families " + in_quotes(family->name) + " and " + in_quotes(first->second->name) +
                   " are made of the same shapes (" + first->first + "), and must differ in one",
               waiver_of("twins", {family->origin, first->second->origin}));
  }
  unfinished.tell(report);
}

}  // namespace anima::check
