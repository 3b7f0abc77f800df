#include "check/measure/bodies.hpp"

#include <algorithm>

#include "render/list/traversal.hpp"

namespace anima::check {

struct Bodies::Lister {
  /// What the masks and groups that are open come to.
  struct Within {
    int mask = -1;
    float opacity = 1;
    bool blends = false;
  };

  void item(DrawItem body, const DrawStep& step) {
    if (body.role != DrawItem::Role::body || !detail::is_painted(body)) return;
    const Within& within = open.back();
    body.opacity *= within.opacity;
    float least = 1;
    float most = 0;
    const auto note = [&](Color color) {
      least = std::min(least, color.a * body.opacity);
      most = std::max(most, color.a * body.opacity);
    };
    if (step.gradient != nullptr) {
      for (const GradientStop& stop : step.gradient->stops) note(stop.color);
    } else {
      for (const Color& color : std::span{body.fill.colors}.first(body.fill.count)) note(color);
    }
    if (most < 0.5f / 255) return;
    const bool blends = within.blends || step.blend != BlendMode::normal;
    bodies.items_.push_back(body);
    bodies.facts_.push_back({least > 254.5f / 255 && !blends, within.mask});
  }

  void push(const DrawStep& step) {
    Within within = open.back();
    within.opacity *= step.opacity;
    within.blends = within.blends || step.blend != BlendMode::normal;
    if (step.kind == DrawStep::Kind::push_mask) {
      bodies.masks_.push_back({&step, within.mask});
      within.mask = static_cast<int>(bodies.masks_.size()) - 1;
    }
    open.push_back(within);
  }

  void pop(const DrawStep& /*step*/) { open.pop_back(); }

  Bodies& bodies;
  std::vector<Within> open{Within{}};
};

Bodies::Bodies(const DrawList& list) {
  Lister lister{*this};
  detail::traverse(list, lister);
}

std::optional<Region> Bodies::region_of(std::size_t item, const Region& empty, Budget& budget) {
  if (!budget.spend(empty.steps_to_include(items_[item]))) return std::nullopt;
  Region region = empty;
  region.include({&items_[item], 1});
  for (int at = facts_[item].mask; at >= 0; at = masks_[at].outer) {
    Mask& mask = masks_[at];
    if (!mask.region) {
      std::vector<DrawItem> shapes;
      for (const MaskShape& shape : mask.push->mask) {
        shapes.push_back(detail::item_of(shape));
        if (!budget.spend(empty.steps_to_include(shapes.back()))) return std::nullopt;
      }
      mask.region.emplace(empty).include(shapes);
    }
    if (!budget.spend(steps_to_compare(region, *mask.region))) return std::nullopt;
    region.cut(*mask.region, mask.push->invert);
  }
  return region;
}

}  // namespace anima::check
