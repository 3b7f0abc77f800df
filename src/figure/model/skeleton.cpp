#include "figure/model/skeleton.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

std::string_view bare_name(const PartDef& part) {
  const std::string_view name = part.name;
  return part.copy < 0 ? name : name.substr(0, name.rfind('.'));
}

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

bool selects(std::string_view pattern, bool has_star, const Bone& bone) {
  if (pattern.empty()) return bone.parent < 0;
  if (!has_star) return pattern == bone.name || pattern == bone.bare_name;
  return fits_pattern(bone.name, pattern) ||
         (bone.bare_name.size() < bone.name.size() && fits_pattern(bone.bare_name, pattern));
}

std::vector<std::uint32_t> order_parents_first(std::span<const Bone> bones) {
  std::vector<std::uint32_t> levels(bones.size());
  for (std::size_t part = 0; part < bones.size(); ++part) {
    for (int up = bones[part].parent; up >= 0; up = bones[up].parent) ++levels[part];
  }
  return sorted_indices(bones.size(),
                        [&](std::uint32_t a, std::uint32_t b) { return levels[a] < levels[b]; });
}

/// The distinct (part, delay) pairs, or nothing if there are too many to be worth keeping.
std::vector<PoseNode> list_nodes(const Skeleton& skeleton) {
  const std::span<const Bone> bones = skeleton.bones;
  const std::size_t most = 32 * bones.size() + 256;
  std::map<std::pair<std::int32_t, std::int64_t>, std::int32_t> joints;
  auto next_spare = static_cast<std::int32_t>(bones.size());
  std::vector<PoseNode> nodes;
  for (const std::uint32_t part : skeleton.parents_first) {
    // Walk up until an ancestor is known at its delay, then turn the new nodes round.
    const auto first = static_cast<std::ptrdiff_t>(nodes.size());
    PoseNode node{bones[part].lag, static_cast<std::int32_t>(part),
                  static_cast<std::int32_t>(part)};
    joints.try_emplace({node.part, node.delay.ticks()}, node.joint);
    nodes.push_back(node);
    while (bones[node.part].parent >= 0) {
      node.part = bones[node.part].parent;
      node.delay += bones[node.part].lag;
      const auto [known, added] = joints.try_emplace({node.part, node.delay.ticks()}, next_spare);
      nodes.back().parent_joint = known->second;
      if (!added) break;
      node.joint = next_spare++;
      nodes.push_back(node);
    }
    if (nodes.size() > most) return {};
    std::reverse(nodes.begin() + first, nodes.end());
  }
  nodes.shrink_to_fit();
  return nodes;
}

}  // namespace

Skeleton::Skeleton(std::shared_ptr<const FigureDef> from) : def(std::move(from)) {
  bones.reserve(def->parts.size());
  for (const PartDef& part : def->parts) {
    const Time lag = seconds(part.lag);
    const bool pin = part.pin && part.parent >= 0 && lag != Time{};
    bones.push_back({part.name, bare_name(part), lag, {}, part.parent, pin});
  }
  parents_first = order_parents_first(bones);
  nodes = list_nodes(*this);
  for (std::size_t i = parents_first.size(); i-- > 0;) {
    const Bone& bone = bones[parents_first[i]];
    if (bone.parent < 0) continue;
    Time& longest = bones[bone.parent].longest_lag;
    longest = std::max(longest, bone.longest_lag + bone.lag);
  }
  // So far each holds the lag below it. Add its own, and the lag above it.
  std::vector<Time> above(bones.size());
  for (const std::uint32_t part : parents_first) {
    Bone& bone = bones[part];
    above[part] = bone.lag + (bone.parent < 0 ? Time{} : above[bone.parent]);
    bone.longest_lag += above[part];
    if (bone.parent < 0) continue;
    bone.nearest_pin = bone.pin ? static_cast<std::int16_t>(part) : bones[bone.parent].nearest_pin;
  }
}

std::uint32_t Skeleton::hash(const FigureDef& figure) {
  std::uint32_t sum = 0;
  const auto add = [&](std::uint32_t word) { sum = (sum ^ word) * 16'777'619; };
  for (const PartDef& part : figure.parts) {
    for (const char letter : part.name) add(static_cast<unsigned char>(letter));
    add(static_cast<std::uint32_t>(part.parent) * 2 + (part.pin ? 1 : 0));
    add(static_cast<std::uint32_t>(frames(part.lag, 1).ticks()));
  }
  return sum;
}

bool Skeleton::fits(const FigureDef& figure) const {
  return std::equal(def->parts.begin(), def->parts.end(), figure.parts.begin(), figure.parts.end(),
                    [](const PartDef& a, const PartDef& b) {
                      return a.name == b.name && a.copy == b.copy && a.parent == b.parent &&
                             a.lag == b.lag && a.pin == b.pin;
                    });
}

Binding::Binding(const Skeleton& skeleton, const ClipData& clip)
    : length(length_of(skeleton, clip)) {
  std::vector<std::uint32_t> ranks(clip.groups.size());
  starts.reserve(skeleton.bones.size() + 1);
  starts.push_back(0);
  for (std::size_t part = 0; part < skeleton.bones.size(); ++part) {
    for (std::size_t g = 0; g < clip.groups.size(); ++g) {
      const TrackGroup& group = clip.groups[g];
      if (!moves(group, skeleton, part)) continue;
      matches.push_back({&group, group.staggered ? ranks[g]++ : 0});
    }
    starts.push_back(static_cast<std::uint32_t>(matches.size()));
  }
}

bool moves(const TrackGroup& group, const Skeleton& skeleton, std::size_t part) {
  return selects(group.pattern, group.has_star, skeleton.bones[part]);
}

bool track_matches(const TrackDef& track, const FigureDef& figure, int index) {
  const PartDef& part = figure.parts[index];
  const Bone bone{part.name, bare_name(part), {}, {}, part.parent};
  return selects(track.part, track.part.find('*') != std::string::npos, bone);
}

std::uint32_t rank_of(const TrackGroup& group, const Skeleton& skeleton, std::size_t part) {
  if (!group.staggered) return 0;
  if (group.pattern == "*") return static_cast<std::uint32_t>(part);
  std::uint32_t rank = 0;
  for (std::size_t before = 0; before < part; ++before) rank += moves(group, skeleton, before);
  return rank;
}

Time length_of(const Skeleton& skeleton, const ClipData& clip) {
  if (clip.loop || skeleton.bones.empty()) return clip.duration;
  Time latest = skeleton.bones.front().longest_lag;
  for (const TrackGroup& group : clip.groups) {
    if (group.stagger <= Time{}) continue;
    Time late;
    for (std::size_t part = 0; part < skeleton.bones.size(); ++part) {
      if (!moves(group, skeleton, part)) continue;
      latest = std::max(latest, skeleton.bones[part].longest_lag + late);
      late += group.stagger;
    }
  }
  return clip.duration + latest;
}

}  // namespace anima::detail
