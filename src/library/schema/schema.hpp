#pragma once

// The whole asset format: the keys of a file, which lead through `Key::inner` to every other table.
// The shapes' keys are in `schema::shapes`. See key.hpp.

#include "library/schema/burst_keys.hpp"
#include "library/schema/clip_keys.hpp"
#include "library/schema/figure_keys.hpp"
#include "library/schema/machine_keys.hpp"
#include "library/schema/sound_keys.hpp"
#include "library/schema/text_keys.hpp"

namespace anima::detail::schema {

inline constexpr auto needs_keys = all_since(
    2, std::array{
           key("figures", Type::names, "Built-in figures that the game asks for by name."),
           key("clips", Type::names, "Built-in clips that the game asks for by name."),
           key("voices", Type::names, "Built-in voices that the game asks for by name."),
           key("haptics", Type::names, "Built-in haptics that the game asks for by name."),
           key("fonts", Type::names, "Built-in fonts that the game asks for by name."),
       });
inline constexpr Table needs{"needs", needs_keys};

inline constexpr std::array file_keys{
    number("format", 1, {.low = 1, .whole = true}, "A file in a later format is refused."),
    tables("figure", figure, "Parts in a hierarchy, with their clips."),
    tables("family", family, "Figures that share their parts, and differ by four knobs."),
    tables("clip", clip, "Motion that any figure can play."),
    tables("voice", voice, "Synthesised sounds."),
    tables("burst", burst, "Particles that a cue throws."),
    tables("haptic", haptic, "Pulses of vibration."),
    tables("machine", machine, "Layers of states, which the game's inputs drive.").since(2),
    tables("font", font, "Glyphs to keep, for text that the game sets.").since(2),
    table("needs", needs, "Built-in assets to list, and so to pack, with your own.").since(2),
};
inline constexpr Table file{"file", file_keys};

}  // namespace anima::detail::schema
