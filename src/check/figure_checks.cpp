#include "check/figure_checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "check/flashing.hpp"
#include "core/text.hpp"
#include "figure/model/sorted_indices.hpp"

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
            " pixels in any frame at " + std::to_string(picture_size) + " px, and it must show 1");
    first = end;
  }
}

using ClipsOfFamilies = std::set<std::pair<const detail::ClipDef*, std::string_view>>;

/// A clip that flashes on several members of a family makes one finding.
void check_flashing(const FigureFacts& facts, const detail::SourceMap& sources,
                    ClipsOfFamilies& told, Report& report) {
  const detail::FigureDef& figure = *facts.figure;
  for (std::size_t at = 0; at < facts.flashes.size(); ++at) {
    const detail::ClipDef& clip = *figure.clips[at];
    if (facts.flashes[at] <= bound::flashes) continue;
    if (!figure.family.empty() && !told.emplace(&clip, figure.family).second) continue;
    const detail::Origin origin = sources.origin(clip);
    report.add("flashing",
               (origin && !origin.file->builtin() ? origin : sources.origin(figure))["name"],
               "clip " + in_quotes(clip.name) + " makes " + in_quotes(figure.name) + " flash " +
                   fixed(facts.flashes[at], 1) + " times in a second, and the most is " +
                   std::to_string(bound::flashes) + " (WCAG 2.3.1)");
  }
}

struct Likeness {
  std::size_t other = 0;
  double overlap = 0;
};

/// Each member's nearest. Silhouettes overlap no more than the smaller area is of the larger, so
/// in order of area each needs comparing only with its neighbours.
std::vector<Likeness> nearest_members(std::span<const FigureFacts* const> figures) {
  std::vector<std::size_t> members;
  for (std::size_t at = 0; at < figures.size(); ++at) {
    if (!figures[at]->figure->family.empty()) members.push_back(at);
  }
  const auto area = [&](std::size_t at) { return figures[at]->silhouette.area(); };
  detail::sort_stably(members, [&](std::size_t a, std::size_t b) { return area(a) < area(b); });

  std::vector<Likeness> nearest(figures.size());
  for (auto a = members.begin(); a != members.end(); ++a) {
    for (auto b = a + 1; b != members.end() && area(*a) >= area(*b) * least_overlap_measured; ++b) {
      const double to_beat =
          std::max(least_overlap_measured, std::min(nearest[*a].overlap, nearest[*b].overlap));
      if (to_beat >= 1 || area(*a) < area(*b) * to_beat) continue;
      const double shared = overlap(figures[*b]->silhouette, figures[*a]->silhouette, to_beat);
      if (shared < to_beat) continue;
      if (shared > nearest[*a].overlap) nearest[*a] = {*b, shared};
      if (shared > nearest[*b].overlap) nearest[*b] = {*a, shared};
    }
  }
  return nearest;
}

FigureMeasures measures_of(const FigureFacts& facts) {
  const auto shapes = static_cast<int>(std::ranges::count_if(
      facts.figure->parts, [](const detail::PartDef& part) { return part.outline >= 0; }));
  return {.name = facts.figure->name,
          .reach = facts.reach,
          .shapes = shapes,
          .shapes_seen = shapes - static_cast<int>(facts.hidden.size()),
          .flashes = facts.flashes.empty() ? 0 : std::ranges::max(facts.flashes)};
}

}  // namespace

FigureFacts::FigureFacts(const std::shared_ptr<const detail::FigureDef>& from) : figure(from) {
  Subject subject{from};
  reach = subject.figure().reach();
  silhouette = subject.silhouette();
  hidden = hidden_parts(subject);
  for (const Clip clip : subject.figure().clips()) {
    flashes.push_back(flashes_a_second(subject, clip, silhouette.area()));
  }
}

void check_figures(std::span<const FigureFacts* const> figures, const detail::SourceMap& sources,
                   Report& report) {
  const std::vector<Likeness> nearest = nearest_members(figures);
  ClipsOfFamilies told;
  for (std::size_t at = 0; at < figures.size(); ++at) {
    const FigureFacts& facts = *figures[at];
    check_hidden(facts, sources, report);
    check_flashing(facts, sources, told, report);

    FigureMeasures& measures = report.figures.emplace_back(measures_of(facts));
    const auto [other, shared] = nearest[at];
    if (shared == 0) continue;
    measures.nearest = figures[other]->figure->name;
    measures.overlap = shared;
    const bool other_tells = other > at && nearest[other].other == at;
    if (shared <= bound::overlap || other_tells) continue;
    report.add("twins", sources.origin(*facts.figure)["name"],
               "the silhouettes of " + in_quotes(measures.name) + " and " +
                   in_quotes(measures.nearest) + " overlap " + percent(shared) +
                   ", and the most is " + percent(bound::overlap));
  }
}

void check_loop_seam(const detail::ClipDef& clip, const detail::SourceMap& sources,
                     Report& report) {
  if (!clip.loop) return;
  for (std::size_t at = 0; at < clip.tracks.size(); ++at) {
    const detail::TrackDef& track = clip.tracks[at];
    const double first = track.keys.front().value;
    const double last = track.keys.back().value;
    const bool turns = track.channel == detail::Channel::rotation;
    const double jump = std::abs(turns ? std::remainder(last - first, 360) : last - first);
    // Keys are floats, so 370.1 is not quite a turn from 10.1.
    if (jump <= 1e-6 * std::max({std::abs(first), std::abs(last), 1.0})) continue;
    const std::vector<detail::Origin> keys =
        sources.track(clip, static_cast<int>(at))["keys"].list();
    report.add("loop seam", keys.empty() ? detail::Origin{} : keys.back(),
               "a track of loop " + in_quotes(clip.name) + " begins at " + fixed(first, 4) +
                   " and ends at " + fixed(last, 4) + "; it must end where it begins" +
                   (turns ? ", or whole turns from there" : ""));
  }
}

}  // namespace anima::check
