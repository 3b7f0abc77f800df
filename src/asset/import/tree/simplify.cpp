#include "asset/import/tree/simplify.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "asset/diagnostics/report.hpp"
#include "asset/import/tree/idle_masks.hpp"
#include "figure/look/mask_rules.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail::art {
namespace {

bool has_transform(const Part& part) {
  return part.transform != Transform{} || std::ranges::any_of(part.tracks, moves_part);
}

bool does_nothing(const Part& part) {
  return part.is_joint() && part.transform == Transform{} && part.tracks.empty() &&
         part.opacity == 1 && !part.hidden && !part.group && part.blend.empty() && part.mask < 0;
}

class Simplifier {
 public:
  explicit Simplifier(Drawing& drawing)
      : drawing_(drawing), count_(static_cast<int>(drawing.parts.size())), facts_(count_) {}

  void run() {
    keep_what_shows();
    for (int i = 1; i < count_; ++i) {
      Part& part = drawing_[i];
      // A blend is not inherited, so only a group passes it on.
      part.group = part.group && (facts_[i].paints > 1 || (!part.blend.empty() && part.is_joint()));
      if (!part.named && !facts_[i].is_mask && does_nothing(part)) facts_[i].kept = false;
    }
    for (int i = 1; i < count_; ++i) {
      if (!facts_[i].kept) continue;
      int& parent = drawing_[i].parent;
      while (!facts_[parent].kept) parent = drawing_[parent].parent;
      ++facts_[parent].children;
    }
    for (int i = 1; i < count_; ++i) {
      while (facts_[i].kept && can_absorb_parent(i)) absorb_parent(i);
    }
    compact();
  }

 private:
  struct Facts {
    bool kept = false;
    bool is_mask = false;
    /// The fills and strokes that it and its descendants draw, counted up to 2.
    int paints = 0;
    int children = 0;
    /// The child that has taken its place.
    int heir = -1;
  };

  /// Keeps the shapes, their ancestors, and the masks of any of those.
  void keep_what_shows() {
    facts_[0].kept = true;
    std::vector<int> waiting;
    for (int i = 1; i < count_; ++i) {
      const Part& part = drawing_[i];
      if (part.is_joint()) continue;
      waiting.push_back(i);
      const int paints = int{part.fill.has_value()} + int{part.stroke.has_value()};
      for (int at = i; at > 0 && facts_[at].paints < 2; at = drawing_[at].parent) {
        facts_[at].paints += paints;
        if (drawing_[at].hidden) break;
      }
    }
    while (!waiting.empty()) {
      const int index = waiting.back();
      waiting.pop_back();
      if (std::exchange(facts_[index].kept, true)) continue;
      const Part& part = drawing_[index];
      waiting.push_back(part.parent);
      if (part.mask < 0) continue;
      waiting.push_back(part.mask);
      facts_[part.mask].is_mask = true;
    }
  }

  [[nodiscard]] bool can_absorb_parent(int index) const {
    const Part& child = drawing_[index];
    const Part& joint = drawing_[child.parent];
    return child.parent > 0 && joint.is_joint() && facts_[child.parent].children == 1 &&
           !facts_[index].is_mask && !child.hidden && !(child.named && joint.named) &&
           !(has_transform(child) && has_transform(joint)) && (child.mask < 0 || joint.mask < 0) &&
           child.mask != child.parent && child.blend.empty();
  }

  void absorb_parent(int index) {
    Part& child = drawing_[index];
    Facts& gone = facts_[child.parent];
    Part& joint = drawing_[child.parent];
    gone.kept = false;
    gone.heir = index;
    facts_[index].is_mask = gone.is_mask;
    if (joint.named || (!child.named && gone.is_mask)) {
      child.name = std::move(joint.name);
      child.named = joint.named;
      child.order = joint.order;
    }
    if (has_transform(joint)) child.transform = joint.transform;
    if (joint.mask >= 0) {
      child.mask = joint.mask;
      child.mask_invert = joint.mask_invert;
    }
    child.parent = joint.parent;
    child.opacity *= joint.opacity;
    child.hidden = joint.hidden;
    child.group = child.group || joint.group;
    child.blend = joint.blend;
    child.decimals = std::max(child.decimals, joint.decimals);
    child.tracks.insert(child.tracks.begin(), std::make_move_iterator(joint.tracks.begin()),
                        std::make_move_iterator(joint.tracks.end()));
  }

  void compact() {
    std::vector<int> places(facts_.size(), -1);
    std::vector<Part> parts;
    for (int i = 0; i < count_; ++i) {
      // A joint that was put above a part later on moves up, to stand before it.
      std::vector<int> line;
      for (int at = i; facts_[i].kept && at >= 0 && places[at] < 0; at = drawing_[at].parent)
        line.push_back(at);
      for (const int at : std::views::reverse(line)) {
        places[at] = static_cast<int>(parts.size());
        parts.push_back(std::move(drawing_[at]));
      }
    }
    for (Part& part : parts) {
      if (part.parent >= 0) part.parent = places[part.parent];
      if (part.mask < 0) continue;
      while (!facts_[part.mask].kept) part.mask = facts_[part.mask].heir;
      part.mask = places[part.mask];
    }
    drawing_.parts = std::move(parts);
  }

  Drawing& drawing_;
  int count_;
  std::vector<Facts> facts_;
};

/// `leeway` multiplies the limits, for a drawing that may still shrink.
void check_size(const Drawing& drawing, std::size_t leeway) {
  const auto refuse = [](std::size_t limit, const char* unit) {
    throw Refusal{"it is over the limit of " + spell_count(limit) + unit};
  };
  if (drawing.parts.size() > max_parts * leeway) refuse(max_parts, " parts a figure");
  std::size_t keys = 0;
  for (const Part& part : drawing.parts) {
    std::size_t levels = 1;
    std::size_t enclosures = 0;
    for (const Part* at = &part; at->parent >= 0; at = &drawing[at->parent]) {
      enclosures += (at->mask >= 0 ? 1 : 0) + (at->group ? 1 : 0);
      if (++levels > max_hierarchy_levels * leeway)
        refuse(max_hierarchy_levels, " levels of hierarchy");
    }
    if (enclosures > max_enclosures * leeway)
      refuse(max_enclosures, " masks and groups, one within another");
    for (const Track& track : part.tracks) keys += track.keys.size();
  }
  if (keys > max_clip_keys * leeway) refuse(max_clip_keys, " keys a clip");
}

}  // namespace

void check_could_fit(Drawing drawing) {
  Simplifier(drawing).run();
  check_size(drawing, 2);
}

void simplify(Drawing& drawing) {
  Simplifier(drawing).run();
  check_size(drawing, 2);
  drop_idle_masks(drawing);
  Simplifier(drawing).run();
  check_size(drawing, 1);
}

}  // namespace anima::detail::art
