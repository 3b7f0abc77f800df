#pragma once

// The `text` shape, from its keys to its outlines, and the rest of what the loader asks of fonts.
// A build with no font libraries has without_fonts.cpp behind this, which refuses them by name.

#include <anima/core/result.hpp>
#include <anima/shape/outline.hpp>
#include <anima/shape/text.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "asset/table/table.hpp"
#include "figure/model/text_parts.hpp"

namespace anima::detail {

enum class TextSplit : std::uint8_t { none, glyph, word };

/// A text as it is written, without its numbers.
struct TextPlan {
  /// With `\n` for each line break, and no tabs.
  std::string text;
  /// The `[[font]]` that it names, if it names one; linking finds it.
  Reference font;
  /// The file that it names, or the built-in face of that name, if there is one.
  std::shared_ptr<const Face> face;
  /// What messages call its font.
  std::string font_name;
  TextAlign align = TextAlign::center;
  TextSplit split = TextSplit::none;
};

/// Whether this build can read fonts.
[[nodiscard]] bool has_fonts();
/// Why it cannot, to follow "needs".
inline constexpr std::string_view fonts_were_left_out =
    "fonts, which this build of anima::asset lacks: it was made without FreeType, HarfBuzz and "
    "Tuffy, or ANIMA_WITHOUT lists \"text\"";

/// Reads the keys of the shape that are not numbers. Null after a fault.
[[nodiscard]] std::shared_ptr<const TextPlan> read_text(Table& table);

/// One outline, or if it is split one for each glyph or word, in reading order. `values` are the
/// shape's numbers. `font` is the `[[font]]` that the plan names, or null where none is looked up.
[[nodiscard]] Result<std::vector<Outline>> make_text(const TextPlan& plan, const FontDef* font,
                                                     std::span<const float> values, Cost& cost);

/// The same for a particle or a form, which cannot be split and has no `[[font]]`.
[[nodiscard]] inline Result<Outline> make_plain_text(const TextPlan& plan,
                                                     std::span<const float> values, Cost& cost) {
  if (plan.split != TextSplit::none) return Error{"only a part's own text can be split"};
  Result<std::vector<Outline>> pieces = make_text(plan, nullptr, values, cost);
  if (!pieces) return pieces.error();
  return std::move(pieces->front());
}

/// What an animator needs to set such a text, if a game may. Its `part` is left to the caller.
[[nodiscard]] std::optional<TextPart> settable_text(const TextPlan& plan,
                                                    const std::shared_ptr<const FontDef>& font,
                                                    std::span<const float> values);

/// Whether the default face, or with `bold` its bold, has a glyph for all of `text`.
[[nodiscard]] bool builtin_face_has(std::string_view text, bool bold = false);

}  // namespace anima::detail
