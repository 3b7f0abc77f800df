#pragma once

// The keys that format 2 adds to a part, which make its look. They are bound to a `LookDef`, and
// `schema::part` lists them too. See key.hpp.

#include "figure/look/look_def.hpp"
#include "library/schema/shape_keys.hpp"

namespace anima::detail::schema {

inline constexpr auto placed_gradient_keys = all_since(
    2,
    std::array{
        word("kind", gradients, "Linear runs between the two points, radial out from the first."),
        key("from", Type::list, "[x, y] in the part's own units: the start, or the centre.")
            .required(),
        key("to", Type::list, "[x, y]: the end, or a point on the rim.").required(),
        key("focus", Type::list, "[x, y]: where a radial one starts, if not at its centre."),
        key("stops", Type::list, "[[offset, colour], ...]; by default the fill's or the stroke's."),
        key("matrix", Type::list, "[a, b, c, d, e, f]: a matrix that squashes or slants it."),
    });
inline constexpr Table placed_gradient{"gradient", placed_gradient_keys};

/// One of its words, or a table that places the gradient.
[[nodiscard]] constexpr Key word_or_placed(Key gradient) {
  return gradient.with(&Key::inner, &placed_gradient);
}

/// A form that is not path data. It also takes the keys of its shape.
inline constexpr std::array form_keys{shape_key.since(2)};
inline constexpr Table form{"form", form_keys};

// In the order of `LineCap`, `LineJoin` and `BlendMode`.
inline constexpr std::array<std::string_view, 3> caps{"butt", "round", "square"};
inline constexpr std::array<std::string_view, 3> joins{"miter", "round", "bevel"};
inline constexpr std::array<std::string_view, 4> blends{"normal", "add", "multiply", "screen"};

/// These mean nothing to a part that has no stroke.
inline constexpr std::array line_keys{
    number("stroke_width", 0.1, not_negative, "In a path with a view, it is in the units of d.")
        .in<&LookDef::stroke_width>()
        .slides({0, 1, 0.005}),
    word("cap", caps, "The shape of the stroke's ends.").in<&LookDef::cap>(),
    word("join", joins, "The shape of the stroke's corners.").in<&LookDef::join>(),
    number("miter_limit", 4, {.low = 1}, "A miter that is more widths long becomes a bevel.")
        .in<&LookDef::miter_limit>()
        .slides({1, 10, 0.1}),
    key("dash", Type::list, "[length, ...]: lengths that are drawn and skipped in turn.")
        .with(&Key::allowed, not_negative),
    number("dash_offset", 0, any_number, "How far into its dashes the stroke starts.")
        .in<&LookDef::dash_offset>()
        .slides(offset_slider),
    key("trim", Type::list, "[start, end]: the share of its length that is stroked.")
        .with(&Key::allowed, share)
        .otherwise("[0, 1]"),
    number("trim_offset", 0, any_number, "Moves the trim along the outline, in laps.")
        .in<&LookDef::trim_offset>()
        .slides({-1, 1, 0.01}),
};

inline constexpr auto look_keys = all_since(
    2,
    joined(
        std::array{
            key("stroke", Type::fill, "The colour of a line along its outline, or 2 to 4 of them.")
                .otherwise("\"none\""),
            word_or_placed(word("stroke_gradient", gradients, "As gradient, for the stroke.")),
        },
        line_keys,
        std::array{
            number("scale_x", 1, any_number, "Multiplies its width, and its descendants'.")
                .in<&LookDef::scale_x>()
                .slides({-3, 3, 0.01}),
            number("scale_y", 1, any_number, "Multiplies its height, and its descendants'.")
                .in<&LookDef::scale_y>()
                .slides({-3, 3, 0.01}),
            number("skew", 0, any_number, "Degrees of slant; above 0 its bottom moves right.")
                .in<&LookDef::skew>()
                .slides({-60, 60, 1}),
            key("pivot", Type::list, "[x, y]: the point that it turns and scales about.")
                .otherwise("[0, 0]"),
            word("blend", blends, "How its colour meets what is behind it.").in<&LookDef::blend>(),
            key("mask", Type::name, "It and its descendants show only inside that part."),
            flag("mask_invert", "They show only outside the mask.").in<&LookDef::mask_invert>(),
            flag("hidden", "It and its descendants are posed, but not drawn.")
                .in<&LookDef::hidden>(),
            flag("group", "It and its descendants are one picture, and fade as one.")
                .in<&LookDef::group>(),
            key("forms", Type::map, "Outlines to morph toward, by name: path data, or a shape."),
        }));
inline constexpr Table look{"part", look_keys};

}  // namespace anima::detail::schema
