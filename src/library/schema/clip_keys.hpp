#pragma once

// The keys of clips, with their tracks and cues. See key.hpp.

#include "figure/model/figure_def.hpp"
#include "library/schema/key.hpp"
#include "library/schema/sound_keys.hpp"
#include "library/schema/waiver_keys.hpp"

namespace anima::detail::schema {

inline constexpr std::array track_keys{
    key("part", Type::name, "What it moves, by default the root; * matches any characters.")
        .in<&TrackDef::part>(),
    word("channel", channel_names, "Which value it moves; a name or a number goes for NAME or N.")
        .required()
        .in<&TrackDef::channel>(),
    key("keys", Type::list, "[[time, value or colour], ...]; a third entry is the ease toward it.")
        .required(),
    number("stagger", 0, up_to_an_hour, "Seconds by which each match runs later than the last.")
        .in<&TrackDef::stagger>()
        .slides({0, 0.5, 0.005}),
    flag("optional", "A figure that lists the clip may lack the part.").in<&TrackDef::optional>(),
    flag("essential", "Reduce Motion leaves it alone.").in<&TrackDef::essential>().since(2),
};
inline constexpr Table track{"track", track_keys};

inline constexpr std::array<std::string_view, 3> signatures{"voice", "haptic", "burst"};

inline constexpr auto cue_keys = joined(
    std::array{
        number("time", not_negative, "Seconds, within the clip's duration.").required(),
        key("name", Type::name, "What the game is told; needed if the cue plays nothing."),
        word("play", signatures, "Which of the figure's own it plays.").as(Type::words).optional(),
        key("haptic", Type::name, "The haptic that it plays.").since(2),
        key("burst", Type::name, "The burst that it throws.").since(2),
    },
    signature_keys);
inline constexpr Table cue{"cue", cue_keys};

inline constexpr std::array clip_keys{
    own_name("Unique among clips."),
    number("duration", positive, "Seconds.").required(),
    flag("loop", "It starts again at its end.").in<&ClipDef::loop>(),
    flag("essential", "Reduce Motion leaves it alone.").in<&ClipDef::essential>().since(2),
    tables("track", track, "Each moves one channel of some parts."),
    tables("cue", cue, "Moments that a player reports."),
    waive_key(clip_waivers),
};
inline constexpr Table clip{"clip", clip_keys};

}  // namespace anima::detail::schema
