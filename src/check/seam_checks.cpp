#include "check/seam_checks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "check/waivers.hpp"
#include "core/text.hpp"
#include "figure/look/look_def.hpp"

namespace anima::check {
namespace {

using Listers = std::vector<const detail::FigureDef*>;

/// Keys are floats, so 370.1 is not quite a turn from 10.1.
bool is_seamless(double first, double last, double period) {
  const double jump = std::abs(period > 0 ? std::remainder(last - first, period) : last - first);
  return jump <= 1e-6 * std::max({std::abs(first), std::abs(last), 1.0});
}

/// Of a part that the track moves and whose dashes it leaves somewhere else, their period and name.
std::optional<std::string> find_dash_seam(const detail::TrackDef& track, const Listers& figures) {
  const double rise = double{track.keys.back().value} - track.keys.front().value;
  for (const detail::FigureDef* figure : figures) {
    for (int part = 0; part < static_cast<int>(figure->parts.size()); ++part) {
      const detail::LookDef* look = look_of(*figure, part);
      if (look == nullptr || look->dash.empty() || !track_matches(track, *figure, part)) continue;
      const double period = std::accumulate(look->dash.begin(), look->dash.end(), 0.0) *
                            (look->dash.size() % 2 == 0 ? 1 : 2) / look->dash_unit;
      // A period such as a third of a circle is written to a few digits.
      if (!(period > 0) || std::abs(std::remainder(rise, period)) <= 1e-3 * period) continue;
      return fixed(period, 4) + " on part " + detail::in_quotes(figure->parts[part].name);
    }
  }
  return std::nullopt;
}

/// What to say after "a track of loop NAME", if it has a seam.
std::optional<std::string> find_seam(const detail::TrackDef& track, const Listers& figures) {
  using detail::Channel;
  const double first = track.keys.front().value;
  const double last = track.keys.back().value;
  if (first == last) return std::nullopt;
  if (info_of(track.channel).is_color) {
    return " ends on another colour than its first; it must end where it begins";
  }
  std::string message = " begins at " + fixed(first, 4) + " and ends at " + fixed(last, 4) +
                        "; it must end where it begins";
  double period = 0;
  if (track.channel == Channel::dash_offset) {
    const std::optional<std::string> seam = find_dash_seam(track, figures);
    if (!seam) return std::nullopt;
    message += ", or whole periods of the dashes from there, which are " + *seam;
  } else if (track.channel == Channel::rotation) {
    period = 360;
    message += ", or whole turns from there";
  } else if (track.channel == Channel::trim_offset) {
    period = 1;
    message += ", or whole laps from there";
  }
  return is_seamless(first, last, period) ? std::nullopt : std::optional{message};
}

}  // namespace

void check_loop_seams(const detail::Loaded& loaded, Report& report) {
  std::map<const detail::ClipDef*, Listers> listers;
  for (const auto& figure : loaded.listed.figures) {
    if (!figure->looks) continue;
    for (const auto& clip : figure->clips) listers[clip.get()].push_back(figure.get());
  }
  const detail::SourceMap& sources = loaded.sources;
  for (const auto& clip : loaded.listed.clips) {
    for (std::size_t at = 0; clip->loop && at < clip->tracks.size(); ++at) {
      const std::optional<std::string> seam = find_seam(clip->tracks[at], listers[clip.get()]);
      if (!seam) continue;
      const std::vector<detail::Origin> keys =
          sources.track(*clip, static_cast<int>(at))["keys"].list();
      report.add("loop seam", keys.empty() ? detail::Origin{} : keys.back(),
                 "a track of loop " + detail::in_quotes(clip->name) + *seam,
                 waiver_of("loop seam", {sources.origin(*clip)}));
    }
  }
}

}  // namespace anima::check
