// Takes the place of this folder's other sources in a build that has no font libraries. A user's
// text or font is refused. The built-in figures load without their labels.

#include "asset/font/text_plan.hpp"
#include "asset/read/read_definitions.hpp"
#include "library/schema/text_keys.hpp"

namespace anima::detail {

bool has_fonts() { return false; }

std::shared_ptr<const TextPlan> read_text(Table& table) {
  for (const schema::Key& key : schema::text_keys) static_cast<void>(table[key.name]);
  if (!table.origin().file->builtin()) {
    table["shape"].fault("is \"text\", which needs " + std::string(fonts_were_left_out));
    return nullptr;
  }
  auto plan = std::make_shared<TextPlan>();
  plan->split = static_cast<TextSplit>(table["split"].word().value_or(0));
  return plan;
}

Result<std::vector<Outline>> make_text(const TextPlan& /*plan*/, const FontDef* /*font*/,
                                       std::span<const float> /*values*/, Cost& /*cost*/) {
  return std::vector<Outline>(1);
}

std::optional<TextPart> settable_text(const TextPlan& /*plan*/,
                                      const std::shared_ptr<const FontDef>& /*font*/,
                                      std::span<const float> /*values*/) {
  return std::nullopt;
}

bool builtin_face_has(std::string_view /*text*/, bool /*bold*/) { return false; }

/// A built-in font is left with no name, and so is not listed.
void read_asset(const Field& field, FontDef& font, Cost& /*cost*/) {
  if (field.origin().file->builtin()) return;
  Table table(field, schema::font, "a font");
  font.name = table.take_name();
  table.fault("needs " + std::string(fonts_were_left_out));
}

}  // namespace anima::detail
