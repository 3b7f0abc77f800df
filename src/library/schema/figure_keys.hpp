#pragma once

// The keys of figures, families and members. None is bound to a definition, since a member's
// values lie over its family's. See key.hpp.

#include "library/schema/constraint_keys.hpp"
#include "library/schema/part_keys.hpp"
#include "library/schema/sound_keys.hpp"
#include "library/schema/waiver_keys.hpp"

namespace anima::detail::schema {

inline constexpr std::array label_keys{
    own_name("Unique among figures, or for a family among families."),
    key("title", Type::text, "A name to show to people."),
    key("line", Type::text, "One sentence about it."),
};

inline constexpr Key pitch_key =
    number("pitch", 440, within(voice_ranges::pitch), "Of its voice, in Hz.").slides({55, 1760, 1});
inline constexpr Key glow_key = key("glow", Type::color, "The colour of its halo, or \"none\".");
inline constexpr Key paints_key = key("paints", Type::map, "Fills by name, for its parts to use.");

/// What a figure and a family both have.
inline constexpr auto body_keys = joined(
    label_keys,
    std::array{
        key("clips", Type::names, "Its own clips; the first is its idle.")
            .otherwise(R"(["breathe", "wake", "release"])"),
        key("voice", Type::name, "The voice that its cues play."),
        key("haptic", Type::name, "The haptic that its cues play."),
        key("burst", Type::name, "The burst that its cues throw."),
        pitch_key,
        glow_key.otherwise("\"none\""),
        paints_key,
        tables("part", part, "One or more, unless it has art; the first is the root."),
        key("art", Type::text, "An SVG file to take its parts from.").since(2),
        key("view", Type::list, "[x, y, width, height]: the box of its art that spans 2 units.")
            .since(2),
        key("machine", Type::name, "The machine that an animator runs for it.").since(2),
        tables("constraint", constraint, "They turn parts toward targets.").since(2),
    });
inline constexpr auto figure_keys = joined(body_keys, std::array{waive_key(figure_waivers)});
inline constexpr Table figure{"figure", figure_keys};

inline constexpr std::array<std::string_view, 4> rarities{"common", "uncommon", "rare", "secret"};

inline constexpr std::string_view knob_help =
    "A knob for the family's expressions; by default it is derived from the number.";

inline constexpr auto member_keys =
    joined(label_keys, std::array{
                           number("number", {0, 1e9, true}, "Unique among members.").required(),
                           word("rarity", rarities, "For a game's own use."),
                           number("trait", share, knob_help).slides(share_slider),
                           number("accent", share, knob_help).slides(share_slider),
                           number("count", {1, 12, true}, knob_help).slides({1, 12, 1}),
                           number("tilt", {-360, 360}, knob_help).slides({-90, 90, 1}),
                           glow_key,
                           pitch_key.optional(),
                           paints_key,
                           waive_key(member_waivers),
                       });
inline constexpr Table member{"member", member_keys};

inline constexpr std::array knob_description_keys{
    key("trait", Type::text, "What this knob does."),
    key("accent", Type::text, "What this knob does."),
    key("count", Type::text, "What this knob does."),
    key("tilt", Type::text, "What this knob does."),
};
inline constexpr Table knob_descriptions{"knobs", knob_description_keys};

inline constexpr auto family_keys = joined(
    body_keys, std::array{
                   table("knobs", knob_descriptions, "Says in a few words what each knob does."),
                   tables("member", member, "Each is a figure made from the family's parts."),
                   waive_key(family_waivers),
               });
inline constexpr Table family{"family", family_keys};

}  // namespace anima::detail::schema
