#include "figure/model/skeleton.hpp"

#include <algorithm>
#include <utility>

#include "core/stable_map.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

/// Level by level, so that few parts directly follow their parents and the processor can compose
/// several at once.
std::vector<std::uint32_t> order_parents_first(std::span<const Bone> bones) {
  std::vector<std::uint32_t> levels(bones.size());
  for (std::size_t part = 0; part < bones.size(); ++part) {
    for (int up = bones[part].parent; up >= 0; up = bones[up].parent) ++levels[part];
  }
  return sorted_indices(bones.size(),
                        [&](std::uint32_t a, std::uint32_t b) { return levels[a] < levels[b]; });
}

/// The distinct (part, delay) pairs, or nothing if there are too many to be worth keeping.
std::vector<PoseNode> list_nodes(std::span<const Bone> bones,
                                 std::span<const std::uint32_t> parents_first) {
  const std::size_t most = 32 * bones.size() + 256;
  StableMap<std::int32_t> joints;
  const auto key_of = [](const PoseNode& node) {
    return PairKey{static_cast<std::uintptr_t>(node.part), node.delay.ticks()};
  };
  auto next_spare = static_cast<std::int32_t>(bones.size());
  std::vector<PoseNode> nodes;
  for (const std::uint32_t part : parents_first) {
    // Walk up until an ancestor is known at its delay, then turn the new nodes round.
    const auto first = static_cast<std::ptrdiff_t>(nodes.size());
    PoseNode node{bones[part].lag, static_cast<std::int32_t>(part),
                  static_cast<std::int32_t>(part)};
    joints.get(key_of(node), node.joint);
    nodes.push_back(node);
    while (bones[node.part].parent >= 0) {
      node.part = bones[node.part].parent;
      node.delay += bones[node.part].lag;
      nodes.back().parent_joint = joints.get(key_of(node), next_spare);
      if (nodes.back().parent_joint != next_spare) break;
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

std::string_view bare_name(const PartDef& part) {
  const std::string_view name = part.name;
  return part.copy < 0 ? name : name.substr(0, name.rfind('.'));
}

Skeleton::Skeleton(std::shared_ptr<const FigureDef> from) : def(std::move(from)) {
  bones.reserve(def->parts.size());
  for (const PartDef& part : def->parts) {
    const Time lag = seconds(part.lag);
    bones.push_back({part.name, bare_name(part), lag, lag, part.parent});
    bones.back().pin = part.pin && part.parent >= 0 && lag != Time{};
    has_pins = has_pins || bones.back().pin;
  }
  const std::vector<std::uint32_t> parents_first = order_parents_first(bones);
  nodes = list_nodes(bones, parents_first);
  for (std::uint32_t n = 0; n < nodes.size(); ++n) {
    if (nodes[n].joint == nodes[n].part) bones[nodes[n].part].node = n;
  }

  // Going up, each subtree takes its place within its parent's, which is taken to begin at zero.
  for (std::size_t i = parents_first.size(); i-- > 0;) {
    Bone& bone = bones[parents_first[i]];
    if (bone.parent < 0) continue;
    Bone& parent = bones[bone.parent];
    parent.longest_lag = std::max(parent.longest_lag, parent.lag + bone.longest_lag);
    bone.tree_begin = parent.tree_end;
    bone.tree_end += parent.tree_end;
    parent.tree_end = bone.tree_end;
  }
  // Going down, each moves to where its parent's really begins.
  depth_first.resize(bones.size());
  for (const std::uint32_t part : parents_first) {
    Bone& bone = bones[part];
    if (bone.parent >= 0) {
      const Bone& parent = bones[bone.parent];
      bone.tree_begin += parent.tree_begin;
      bone.tree_end += parent.tree_begin;
      bone.nearest_pin = bone.pin ? static_cast<std::int16_t>(part) : parent.nearest_pin;
    }
    depth_first[bone.tree_begin] = part;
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

}  // namespace anima::detail
