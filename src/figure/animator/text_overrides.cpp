#include "figure/animator/text_overrides.hpp"

#include <algorithm>

#include "core/spans.hpp"
#include "core/text.hpp"
#include "figure/animator/animator_data.hpp"
#include "figure/model/text_parts.hpp"

namespace anima {
namespace detail {
namespace {

constexpr std::size_t longest_character = 4;

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) static_cast<void>(next_character(text, end));
  return front(text, end);
}

}  // namespace

TextOverrides::TextOverrides(const FigureDef& figure)
    : slots_(figure.texts ? figure.texts->parts.size() : 0) {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const TextPart& part = figure.texts->parts[i];
    slots_[i].part = part.part;
    slots_[i].bytes = std::vector<char>(longest_character * part.capacity);
    slots_[i].glyphs.reserve(*part.font, part.capacity);
  }
}

bool TextOverrides::set(const FigureDef& figure, int part, std::optional<std::string_view> text) {
  const std::size_t index = slot_of(part);
  if (index == slots_.size()) return false;
  Slot& slot = slots_[index];
  const bool was_set = slot.is_set;
  slot.is_set = text.has_value();
  if (!text) return true;

  const TextPart& def = figure.texts->parts[index];
  const std::string_view kept = first_characters(*text, def.capacity);
  if (was_set && kept == slot.text()) return true;
  spans::copy(kept, slot.bytes.begin());
  slot.size = kept.size();
  slot.glyphs.begin(def.style.size);
  TextLayout layout{*def.font, slot.text(), def.style};
  for (PlacedGlyph glyph; layout.next(glyph);) slot.glyphs.add(glyph);
  slot.glyphs.finish();
  return true;
}

void TextOverrides::carry_on(const TextOverrides& old, const FigureDef& was, Figure now) {
  for (const Slot& slot : old.slots_) {
    if (!slot.is_set) continue;
    set(*Access::data(now)->def, now.find_part(was.parts[slot.part].name), slot.text());
  }
}

}  // namespace detail

bool Animator::set_text(int part, std::string_view text) {
  detail::AnimatorData* data = detail::AnimatorAccess::to_change(*this);
  return data != nullptr && data->overrides.texts.set(*data->def, part, text);
}

bool Animator::clear_text(int part) {
  detail::AnimatorData* data = detail::AnimatorAccess::to_change(*this);
  return data != nullptr && data->overrides.texts.set(*data->def, part, std::nullopt);
}

}  // namespace anima
