#include "asset/link/track_targets.hpp"

#include <algorithm>

#include "asset/diagnostics/report.hpp"
#include "core/text.hpp"
#include "figure/look/look_def.hpp"
#include "figure/look/look_tracks.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail {
namespace {

bool is_pattern(const TrackDef& track) { return track.part.find('*') != std::string::npos; }

std::string suggest_among(std::string_view name, std::span<const std::string> names) {
  return did_you_mean(name, std::vector<std::string_view>(names.begin(), names.end()));
}

}  // namespace

TrackTargets::TrackTargets(const FigureDef& figure, Cost& cost) : figure_(figure), cost_(cost) {
  names_.reserve(2 * figure.parts.size() + 1);
  names_.emplace_back("", 0);
  for (int index = 0; const PartDef& part : figure.parts) {
    if (part.copy >= 0) names_.emplace_back(bare_name(part), index);
    names_.emplace_back(part.name, index++);
  }
  std::ranges::sort(names_);

  std::vector<std::size_t> readers(figure.parts.size(), 1);
  for (const PartDef& part : figure.parts) {
    // Parents that form a cycle have been reported, but are still here.
    int levels = part.lag > 0 ? max_hierarchy_levels : 0;
    for (int up = part.parent; up >= 0 && levels-- > 0; up = figure.parts[up].parent) ++readers[up];
  }
  readers_before_.push_back(0);
  for (const auto& [name, part] : names_) {
    readers_before_.push_back(readers_before_.back() + readers[part]);
  }
}

std::span<const TrackTargets::Name> TrackTargets::named(std::string_view name) const {
  return std::ranges::equal_range(names_, name, {}, &Name::first);
}

void TrackTargets::count(const TrackDef& track) {
  const std::span<const Name> matches = named(track.part);
  const auto first = static_cast<std::size_t>(matches.data() - names_.data());
  const std::size_t readers = readers_before_[first + matches.size()] - readers_before_[first];
  const std::size_t parts = figure_.parts.size();
  cost_.bindings += is_pattern(track) ? parts : std::clamp<std::size_t>(readers, 1, parts);
}

TrackTargets::Found TrackTargets::find(const TrackDef& track) {
  Found found;
  if (track.channel == Channel::paint) {
    cost_.steps += figure_.paints.size();
    return {0, std::ranges::find(figure_.paints, track.target) != figure_.paints.end()};
  }
  const auto take = [&](int part) {
    found = {part, true};
    // A channel that this build lacks has had its warning.
    if constexpr (built_with_looks) {
      found.moves = !is_built(track.channel) || has_channel(figure_, part, track);
    }
    return found.moves;
  };
  if (!is_pattern(track)) {
    for (const auto& [name, part] : named(track.part)) {
      if (take(part)) break;
    }
    return found;
  }
  for (int part = 0; part < static_cast<int>(figure_.parts.size()); ++part) {
    cost_.steps += figure_.parts[part].name.size() * track.part.size() / pattern_bytes_a_step;
    if (track_matches(track, figure_, part) && take(part)) break;
  }
  return found;
}

std::string TrackTargets::explain(const TrackDef& track, int part) const {
  const Channel channel = track.channel;
  if (channel == Channel::paint) return suggest_among(track.target, figure_.paints);
  const LookDef* look = look_of(figure_, part);
  if (figure_.parts[part].outline < 0) {
    return track.part.empty() ? "with no \"part\", a track moves the root" : "it has no \"shape\"";
  }
  if (channel == Channel::form) {
    if (look == nullptr || look->shape < 0) return "it has no \"forms\"";
    return suggest_among(track.target, figure_.looks->shapes[look->shape].forms);
  }
  if (channel >= Channel::width && channel <= Channel::corner) return "only a \"box\" has it";
  const bool of_stroke = channel < Channel::width || channel >= Channel::stroke;
  if (of_stroke && (look == nullptr || !look->is_stroked())) return "it has no \"stroke\"";
  switch (as_of_fill(channel)) {
    case Channel::dash_offset:
      return "it has no \"dash\"";
    case Channel::fill:
      return "its fill is \"none\"";
    case Channel::gradient_stop:
      return "it needs a gradient with that stop; they count from 0";
    case Channel::gradient_offset:
      return "it needs a placed gradient with that stop; they count from 0";
    case Channel::gradient_focus_x:
    case Channel::gradient_focus_y:
      return "it needs a gradient with a \"focus\"";
    default:
      return "it needs a gradient with \"from\" and \"to\"";
  }
}

}  // namespace anima::detail
