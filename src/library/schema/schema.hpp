#pragma once

// The whole asset format: the keys of a file, which lead through `Key::inner` to every other table.
// The shapes' keys are in `schema::shapes`. See key.hpp.

#include "library/schema/burst_keys.hpp"
#include "library/schema/clip_keys.hpp"
#include "library/schema/figure_keys.hpp"
#include "library/schema/sound_keys.hpp"

namespace anima::detail::schema {

inline constexpr std::array file_keys{
    number("format", 1, {.low = 1, .whole = true}, "A file in a later format is refused."),
    tables("figure", figure, "Parts in a hierarchy, with their clips."),
    tables("family", family, "Figures that share their parts, and differ by four knobs."),
    tables("clip", clip, "Motion that any figure can play."),
    tables("voice", voice, "Synthesised sounds."),
    tables("burst", burst, "Particles that a cue throws."),
    tables("haptic", haptic, "Pulses of vibration."),
};
inline constexpr Table file{"file", file_keys};

}  // namespace anima::detail::schema
