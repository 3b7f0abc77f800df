#pragma once

// The shapes, and the keys that each adds to a part or a burst. See key.hpp.

#include "library/schema/key.hpp"
#include "library/schema/text_keys.hpp"
#include "shape/shapes.hpp"

namespace anima::detail::schema {

/// A length in the figure's units.
[[nodiscard]] constexpr Key size(std::string_view name, double fallback, std::string_view help) {
  return number(name, fallback, not_negative, help).slides(size_slider);
}

inline constexpr std::array orb_keys{size("radius", 1, "Of the circle.")};

inline constexpr std::array capsule_keys{
    size("length", 2, "From tip to tip."),
    size("width", 0.5, "Of the bar."),
};

inline constexpr std::array petal_keys{
    size("length", 1, "From the base, on the origin, up to the tip."),
    size("width", 0.5, "At its widest."),
    number("point", 0.5, share, "0 is a round tip, 1 a sharp one.").slides(share_slider),
};

inline constexpr std::array drop_keys{
    size("length", 1.5, "From the bottom to the tip."),
    size("width", 1, "Of the belly."),
};

inline constexpr std::array shard_keys{
    size("radius", 1, "From the centre to a corner."),
    number("sides", 5, {3, max_shard_sides, true, "sides"}, "Of the polygon.").slides({3, 16, 1}),
    number("round", 0, share, "Softens the corners.").slides(share_slider),
    number("notch", 0, share, "Pulls each side's middle in, making a star.").slides(share_slider),
};

inline constexpr std::array ring_keys{
    size("radius", 1, "Of the outer edge."),
    size("thickness", 0.2, "Of the band."),
};

inline constexpr auto arc_keys = joined(
    ring_keys,
    std::array{number("sweep", 180, {0, 360}, "Degrees, centred on up.").slides({0, 360, 1})});

inline constexpr std::array blob_keys{
    key("lobes", Type::list, "[[x, y, radius], ...]: discs that melt together.").required(),
};

inline constexpr std::array ribbon_keys{
    key("spine", Type::list, "[[x, y], ...]: points that the band runs through.").required(),
    size("width", 0.2, "Of the band, or [start, end].").as(Type::pair),
};

/// In the order of `FillRule`.
inline constexpr std::array<std::string_view, 2> fill_rules{"nonzero", "evenodd"};

inline constexpr std::array path_keys{
    key("d", Type::text, "SVG path data.").required(),
    key("view", Type::list, "[x, y, width, height]: the SVG's viewBox, which becomes 2 units."),
    word("fill_rule", fill_rules, "Which side of crossing outlines is filled."),
};

inline constexpr auto box_keys =
    all_since(2, std::array{
                     size("width", 2, "From side to side."),
                     size("height", 2, "From top to bottom."),
                     size("corner", 0, "The radius of its corners, which stays as its size moves.")
                         .slides({0, 1, 0.01}),
                 });

inline constexpr std::array shapes{
    Table{"orb", orb_keys},   Table{"capsule", capsule_keys}, Table{"petal", petal_keys},
    Table{"drop", drop_keys}, Table{"shard", shard_keys},     Table{"ring", ring_keys},
    Table{"arc", arc_keys},   Table{"blob", blob_keys},       Table{"ribbon", ribbon_keys},
    Table{"path", path_keys}, Table{"box", box_keys},         Table{"text", text_keys},
};

inline constexpr auto shape_names = [] {
  std::array<std::string_view, shapes.size()> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = shapes[i].noun;
  return names;
}();

/// The keys of the shape with that name; none if there is no such shape.
[[nodiscard]] constexpr std::span<const Key> keys_of_shape(std::string_view name) {
  for (const Table& shape : shapes) {
    if (shape.noun == name) return shape.keys;
  }
  return {};
}

/// In the order of `Gradient`.
inline constexpr std::array<std::string_view, 2> gradients{"linear", "radial"};

// A table that has `shape` also takes the keys of that shape.
inline constexpr Key shape_key = word("shape", shape_names, "Its outline.").optional();
inline constexpr Key fill_key = key("fill", Type::fill, "A colour, or 2 to 4 as a gradient.");
inline constexpr Key gradient_key =
    word("gradient", gradients, "Linear runs from bottom to top, radial outward from the origin.");

}  // namespace anima::detail::schema
