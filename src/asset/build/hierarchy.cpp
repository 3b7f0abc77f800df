#include "asset/build/hierarchy.hpp"

#include <algorithm>
#include <numeric>

#include "asset/diagnostics/limits.hpp"
#include "core/text.hpp"
#include "figure/look/mask_rules.hpp"

namespace anima::detail {
namespace {

std::string spell_copies(int count) {
  return count == 1 ? "1 copy" : std::to_string(count) + " copies";
}

class Hierarchy {
 public:
  Hierarchy(const Blueprint& blueprint, std::span<const int> counts, const Faults& faults,
            std::span<PartDef> parts)
      : plans_(blueprint.parts),
        counts_(counts),
        faults_(faults),
        parts_(parts),
        starts_(counts.size()) {
    std::exclusive_scan(counts.begin(), counts.end(), starts_.begin(), 0);
  }

  std::vector<int> link() {
    for (std::size_t index = 0; index < plans_.size(); ++index) {
      check_name(plans_[index]);
      for (int copy = 0; copy < counts_[index] && index > 0; ++copy) {
        const int part = starts_[index] + copy;
        parts_[part].parent = plans_[index].chain && copy > 0 ? part - 1 : parent_of(index, copy);
      }
    }
    return find_levels();
  }

  void link_masks(std::span<LookDef> looks, bool is_tree) const {
    for (std::size_t index = 0; index < plans_.size(); ++index) {
      const PartLink mask = plans_[index].mask;
      for (int copy = 0; copy < counts_[index] && mask.part >= 0; ++copy) {
        looks[parts_[starts_[index] + copy].look].mask = follow(index, copy, mask, "mask", true);
      }
    }
    if constexpr (built_with_masks) {
      const std::optional<MaskFault> fault =
          is_tree ? find_mask_fault(parts_, looks) : std::nullopt;
      if (fault) report(*fault, looks);
    }
  }

 private:
  void check_name(const PartPlan& plan) const {
    const PartLink other = plan.namesake;
    if (other.part < 0 || other.copy >= counts_[other.part]) return;
    if (!faults_.is_new(plan.origin["name"])) return;
    faults_.add(plan.origin["name"], "duplicate part name " + in_quotes(plan.name),
                "a copy of " + in_quotes(plans_[other.part].name) + " has it too");
  }

  [[nodiscard]] int parent_of(std::size_t index, int copy) const {
    const PartPlan& plan = plans_[index];
    return std::max(0, follow(index, copy, plan.parent, "parent", !plan.chain));
  }

  /// The part that a copy's `key` links to, or -1 after a fault. If it `may_pair`, the bare name of
  /// a part that is repeated as often means the copy of the same number.
  [[nodiscard]] int follow(std::size_t index, int copy, PartLink link, const char* key,
                           bool may_pair) const {
    const PartPlan& plan = plans_[index];
    const PartPlan& other = plans_[link.part];
    const int start = starts_[link.part];
    const int count = counts_[link.part];
    const bool pairs = plan.repeat && may_pair && count == counts_[index];
    if (!other.repeat) return start;
    if (link.copy < 0 && pairs) return start + copy;
    if (link.copy >= 0 && link.copy < count) return start + link.copy;

    const Origin written = plan.origin[key];
    if (!faults_.is_new(written)) return -1;
    const std::string has = in_quotes(other.name) + " has " + spell_copies(count);
    if (link.copy >= 0) {
      faults_.add(written,
                  "part " + in_quotes(plan.name) + " has no " + key + " called " +
                      in_quotes(written.node->text()),
                  has + ", numbered from 0");
    } else {
      faults_.add(
          written,
          "part " + in_quotes(plan.name) + " must name one copy of its " + key + ", since " + has,
          "write " + in_quotes(other.name + ".0") +
              (may_pair ? ", or repeat both the same number of times" : ""));
    }
    return -1;
  }

  void report(MaskFault fault, std::span<const LookDef> looks) const {
    const PartDef& part = parts_[fault.part];
    const LookDef& look = looks[part.look];
    const Origin written = plan_of(fault.part).origin[look.mask >= 0 ? "mask" : "group"];
    if (!faults_.is_new(written)) return;
    const std::string subject = "part " + in_quotes(part.name);
    if (fault.kind == MaskFault::Kind::too_deep) {
      faults_.add(written, subject + " is over the limit of " + std::to_string(max_enclosures) +
                               " masks and groups, one within another");
    } else if (fault.kind == MaskFault::Kind::too_many) {
      faults_.add(written,
                  subject + " is over the limit of " + spell_count(max_mask_parts) +
                      " parts in a figure's masks",
                  "each masked part counts its mask's; put the mask on a parent that they share");
    } else if (look.mask == fault.part) {
      faults_.add(written, subject + " cannot be its own mask");
    } else {
      faults_.add(written,
                  subject + " cannot have " + in_quotes(parts_[look.mask].name) +
                      " as its mask, since that is its descendant",
                  "give the mask another parent");
    }
  }

  [[nodiscard]] std::vector<int> find_levels() const {
    constexpr int unseen = 0;
    constexpr int on_path = -1;
    std::vector<int> levels(parts_.size(), unseen);
    levels[0] = 1;
    std::vector<int> path;
    for (std::size_t part = 1; part < parts_.size(); ++part) {
      int at = static_cast<int>(part);
      for (; levels[at] == unseen; at = parts_[at].parent) {
        levels[at] = on_path;
        path.push_back(at);
      }
      if (levels[at] == on_path) report_cycle(at);
      for (int level = std::max(levels[at], 0); !path.empty(); path.pop_back()) {
        levels[path.back()] = ++level;
        if (level == max_hierarchy_levels + 1) report_depth(path.back());
      }
    }
    return levels;
  }

  void report_cycle(int part) const {
    const Origin written = plan_of(part).origin["parent"];
    if (!faults_.is_new(written)) return;
    std::string round = parts_[part].name;
    int at = part;
    for (int shown = 0; shown == 0 || (at != part && shown < 8); ++shown) {
      at = parts_[at].parent;
      round += " -> " + parts_[at].name;
    }
    faults_.add(
        written,
        "part " + in_quotes(parts_[part].name) + " is its own ancestor: parents form a cycle",
        at == part ? round : round + " -> ...");
  }

  void report_depth(int part) const {
    const PartPlan& plan = plan_of(part);
    const Origin written = plan.origin[plan.chain ? "repeat" : "parent"];
    if (!faults_.is_new(written)) return;
    faults_.add(written, "part " + in_quotes(parts_[part].name) + " is over the limit of " +
                             std::to_string(max_hierarchy_levels) + " levels of hierarchy");
  }

  [[nodiscard]] const PartPlan& plan_of(int part) const {
    return plans_[std::upper_bound(starts_.begin(), starts_.end(), part) - starts_.begin() - 1];
  }

  std::span<const PartPlan> plans_;
  std::span<const int> counts_;
  const Faults& faults_;
  std::span<PartDef> parts_;
  /// Where each plan's first part is.
  std::vector<int> starts_;
};

}  // namespace

std::vector<int> set_parents(const Blueprint& blueprint, std::span<const int> counts,
                             const Faults& faults, std::span<PartDef> parts,
                             std::span<LookDef> looks) {
  Hierarchy hierarchy(blueprint, counts, faults, parts);
  std::vector<int> levels = hierarchy.link();
  if (built_with_masks && !looks.empty()) {
    // Around a cycle, some part has no greater level than its parent.
    const bool is_tree = std::ranges::all_of(parts.subspan(1), [&](const PartDef& part) {
      const int level = levels[&part - parts.data()];
      return level > levels[part.parent] && level <= max_hierarchy_levels;
    });
    hierarchy.link_masks(looks, is_tree);
  }
  return levels;
}

}  // namespace anima::detail
