#include "figure/model/binding.hpp"

#include <algorithm>

#include "core/features.hpp"

namespace anima::detail {
namespace {

/// Only the latest star is ever gone back to, so no pattern takes exponential time.
bool fits_pattern(std::string_view name, std::string_view pattern) {
  std::size_t n = 0;
  std::size_t p = 0;
  std::size_t after_star = 0;
  std::size_t retry = 0;
  while (n < name.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      after_star = ++p;
      retry = n;
    } else if (p < pattern.size() && pattern[p] == name[n]) {
      ++p;
      ++n;
    } else if (after_star > 0) {
      p = after_star;
      n = ++retry;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

bool fits_pattern(const Bone& bone, std::string_view pattern) {
  return fits_pattern(bone.name, pattern) ||
         (bone.bare_name.size() < bone.name.size() && fits_pattern(bone.bare_name, pattern));
}

/// A part has up to three names that a group can have as its whole pattern: the empty one of the
/// root, its own, and the one that it shares with its copies.
constexpr std::size_t exact_names = 3;

const TrackGroup* exact_group(const ClipData& clip, const Bone& bone, std::size_t which) {
  const bool has_it = which == 0   ? bone.parent < 0
                      : which == 1 ? !bone.name.empty()
                                   : bone.bare_name.size() < bone.name.size();
  if (!has_it) return nullptr;
  const TrackGroup* group = clip.group(which == 0   ? std::string_view{}
                                       : which == 1 ? bone.name
                                                    : bone.bare_name);
  return group != nullptr && !group->has_star ? group : nullptr;
}

/// The next group that moves the part. `cursor` runs over its exact names, then the clip's stars.
const TrackGroup* next_group(const ClipData& clip, const Bone& bone, std::size_t& cursor) {
  while (cursor < exact_names) {
    if (const TrackGroup* group = exact_group(clip, bone, cursor++)) return group;
  }
  while (cursor < exact_names + clip.starred.size()) {
    const TrackGroup& group = clip.groups[clip.starred[cursor++ - exact_names]];
    if (fits_pattern(bone, group.pattern)) return &group;
  }
  return nullptr;
}

}  // namespace

bool selects(std::string_view pattern, const Bone& bone) {
  return pattern.empty() ? bone.parent < 0 : fits_pattern(bone, pattern);
}

bool track_matches(const TrackDef& track, const FigureDef& figure, int index) {
  const PartDef& part = figure.parts[index];
  return selects(track.part, {part.name, bare_name(part), {}, {}, part.parent});
}

Binding::Binding(const Skeleton& skeleton, const ClipData& clip) {
  std::vector<std::uint32_t> ranks(clip.groups.size());
  starts.push_back(0);
  for (const Bone& bone : skeleton.bones) {
    std::size_t cursor = 0;
    while (const TrackGroup* group = next_group(clip, bone, cursor)) {
      std::uint32_t& rank = ranks[group - clip.groups.data()];
      matches.push_back({group, group->stagger == Time{} ? 0 : rank++});
    }
    starts.push_back(static_cast<std::uint32_t>(matches.size()));
  }
  const Matcher matcher{skeleton, clip, this};
  for (std::size_t part = 0; part < skeleton.bones.size(); ++part) {
    widest_angle = std::max(widest_angle, matcher.widest_angle(part));
  }
  length = length_of(skeleton, clip, this);
  list_reads(skeleton, clip, *this);
}

float Matcher::widest_angle(std::size_t part) const {
  float sum = 0;
  std::size_t cursor = 0;
  for (Match match; next(part, cursor, match);) sum += match.group->widest_angle;
  return sum;
}

bool Matcher::search(std::size_t part, std::size_t& cursor, Match& match) const {
  if (clip_ == nullptr) return false;
  match = {next_group(*clip_, skeleton_->bones[part], cursor), 0};
  if (match.group == nullptr) return false;
  if (match.group->stagger == Time{}) return true;
  if (cursor > exact_names) {
    match.rank = rank_of(cursor - 1 - exact_names, part);
  } else if (cursor == exact_names) {
    match.rank = static_cast<std::uint32_t>(skeleton_->def->parts[part].copy);
  }
  return true;
}

std::uint32_t Matcher::rank_of(std::size_t starred, std::size_t part) const {
  const std::string_view pattern = clip_->groups[clip_->starred[starred]].pattern;
  if (pattern.find_first_not_of('*') == std::string_view::npos) {
    return static_cast<std::uint32_t>(part);
  }
  const auto moves = [&](std::size_t other) {
    return fits_pattern(skeleton_->bones[other], pattern) ? 1 : 0;
  };
  Count& count = counts_[starred % counts_.size()];
  if (count.starred != starred || part < count.part / 2U) {
    count = {static_cast<std::uint32_t>(starred), 0, 0};
  }
  while (count.part < part) count.rank += moves(count.part++);
  while (count.part > part) count.rank -= moves(--count.part);
  return count.rank;
}

Time length_of(const Skeleton& skeleton, const ClipData& clip, const Binding* binding) {
  if (clip.loop) return clip.duration;
  const Matcher matcher{skeleton, clip, binding};
  Time latest;
  for (std::size_t part = 0; part < skeleton.bones.size(); ++part) {
    const Time lag = skeleton.bones[part].longest_lag;
    if (lag <= latest && !clip.staggered) continue;
    std::size_t cursor = 0;
    for (Match match; matcher.next(part, cursor, match);) {
      if (built_with_looks && match.group->tracks.empty()) continue;
      latest = std::max(latest, lag + match.group->stagger * match.rank);
    }
  }
  return clip.duration + latest;
}

}  // namespace anima::detail
