#pragma once

// The keys of a part of a figure or a family. See key.hpp.

#include "figure/model/figure_def.hpp"
#include "library/schema/limits.hpp"
#include "library/schema/look_keys.hpp"
#include "library/schema/shape_keys.hpp"

namespace anima::detail::schema {

inline constexpr auto sway_keys = all_since(
    2, std::array{
           number("period", 0.5, {0.02, 60}, "Seconds for one swing to and fro.")
               .in<&SwayDef::period>()
               .slides({0.1, 3, 0.01}),
           number("damping", 0.3, {0, 10}, "At 1 or more it settles without overshooting.")
               .in<&SwayDef::damping>()
               .slides({0, 2, 0.01}),
           number("limit", 60, {0, 180}, "The most that it turns, in degrees.")
               .in<&SwayDef::limit>()
               .slides({0, 180, 1}),
       });
inline constexpr Table sway{"sway", sway_keys};

inline constexpr std::array plain_part_keys{
    own_name("Unique in the figure."),
    key("parent", Type::name, "The part that carries it; by default the root, which is the first."),
    shape_key,
    key("fill", Type::fill, "A colour, 2 to 4 as a gradient, or \"none\".").otherwise("\"white\""),
    word_or_placed(gradient_key),
    number("x", 0, any_number, "To the right of its parent's origin.")
        .in<&PartDef::x>()
        .slides(offset_slider),
    number("y", 0, any_number, "Below its parent's origin.")
        .in<&PartDef::y>()
        .slides(offset_slider),
    number("rotation", 0, any_number, "Degrees, clockwise.")
        .in<&PartDef::rotation>()
        .slides(angle_slider),
    number("squash", 0, {-20, 20}, "Above 0 it is wider and shorter, with the same area.")
        .in<&PartDef::squash>()
        .slides({-1, 1, 0.01}),
    number("scale", 1, any_number, "Multiplies its size, and its descendants'.")
        .in<&PartDef::scale>()
        .slides({0, 3, 0.01}),
    number("opacity", 1, share, "Multiplies its descendants' too.")
        .in<&PartDef::opacity>()
        .slides(share_slider),
    number("depth", 0, any_number, "Higher is in front; equal depths keep file order.")
        .in<&PartDef::depth>()
        .slides({-10, 10, 1}),
    number("lag", 0, up_to_an_hour, "Seconds of follow-through.")
        .in<&PartDef::lag>()
        .slides({0, 0.5, 0.005}),
    flag("pin", "While it lags, its joint stays attached.").in<&PartDef::pin>(),
    flag("highlight", "A soft light inside its upper left.").in<&PartDef::highlight>(),
    number("repeat", {1, max_parts, true, "parts a figure"},
           "Makes that many copies, named NAME.0, NAME.1 and so on.")
        .slides({1, 24, 1}),
    flag("chain", "With repeat, each copy is the child of the one before."),
    table("sway", sway, "It swings on its joint as an animator moves through the world.")
        .in<&PartDef::sway>()
        .since(2),
};
inline constexpr auto part_keys = joined(plain_part_keys, unbound(look_keys));
inline constexpr Table part{"part", part_keys};

}  // namespace anima::detail::schema
