#pragma once

// The keys of a font, and those that the `text` shape adds to a part. See key.hpp.

#include "library/schema/key.hpp"
#include "shape/text/font_def.hpp"

namespace anima::detail::schema {

/// In the order of `TextAlign`.
inline constexpr std::array<std::string_view, 3> text_aligns{"center", "left", "right"};
/// In the order of `TextSplit`.
inline constexpr std::array<std::string_view, 3> text_splits{"none", "glyph", "word"};

/// `make_text` takes its numbers in this order.
inline constexpr auto text_keys = all_since(
    2,
    std::array{
        key("text", Type::text, "What it says; its origin is on the first baseline.").required(),
        number("size", 1, not_negative, "The em.").slides(size_slider),
        key("font", Type::name, "A [[font]], or a TTF or OTF file; by default Tuffy."),
        word("align", text_aligns, "Which part of each line lies on the origin."),
        number("width", 0, not_negative, "Lines wrap to stay within it, unless it is 0.")
            .slides({0, 20, 0.1}),
        number("spacing", 0, any_number, "Ems added between characters.").slides({-0.2, 1, 0.01}),
        number("line_height", 1.2, not_negative, "Ems from one baseline to the next.")
            .slides({0.5, 3, 0.01}),
        word("split", text_splits, "Makes a copy of the part for each glyph or word."),
        number("capacity", 32, {0, max_text_characters, true, "characters a text"},
               "With a [[font]], the most characters that a game can set.")
            .slides({0, 128, 1}),
    });

inline constexpr auto font_keys = all_since(
    2, std::array{
           own_name("Unique among fonts."),
           key("file", Type::text, "A TTF or OTF file, or the built-in tuffy or tuffy_bold.")
               .otherwise("\"tuffy\""),
           key("characters", Type::text, "Those that a game can set; by default, ASCII."),
       });
inline constexpr Table font{"font", font_keys};

}  // namespace anima::detail::schema
