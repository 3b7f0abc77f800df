#include "asset/build/text_builder.hpp"

#include <optional>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "asset/font/text_plan.hpp"
#include "core/text.hpp"

namespace anima::detail {

Result<std::vector<Outline>> TextBuilder::outlines(const PartPlan& plan,
                                                   std::span<const float> values) {
  const TextPlan& text = *plan.shape.text;
  const auto font = fonts_.find(text.font.name);
  // Linking has reported a font that is not there.
  if (font != fonts_.end() && !font->second) return std::vector<Outline>(1);
  Result<std::vector<Outline>> made =
      make_text(text, font != fonts_.end() ? font->second.get() : nullptr, values, cost_);
  if (!made) return made;
  for (const Outline& outline : *made) cost_.points += stored_points(outline);
  return made;
}

void TextBuilder::add(const PartPlan& plan, std::span<const float> values, int index,
                      const Faults& faults) {
  const auto font = fonts_.find(plan.shape.text->font.name);
  if (font == fonts_.end()) return;
  std::optional<TextPart> part = settable_text(*plan.shape.text, font->second, values);
  if (!part || points_ > max_text_points) return;
  part->part = index;
  points_ += part->points();
  settable_.parts.push_back(*std::move(part));
  const Origin culprit = plan.origin[plan.origin["capacity"] ? "capacity" : "font"];
  if (points_ <= max_text_points || !faults.is_new(culprit)) return;
  faults.add(culprit,
             "with part " + in_quotes(plan.name) + ", the room for texts is over the limit of " +
                 spell_count(max_text_points) + " points a figure",
             "lower its \"capacity\", which is 0 for a text that no game sets");
}

std::shared_ptr<const TextParts> TextBuilder::take() {
  points_ = 0;
  if (settable_.parts.empty()) return nullptr;
  return std::make_shared<const TextParts>(std::exchange(settable_, {}));
}

}  // namespace anima::detail
