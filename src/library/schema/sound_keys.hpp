#pragma once

// The keys of voices and haptics. See key.hpp.

#include "library/schema/key.hpp"
#include "library/schema/waiver_keys.hpp"
#include "sound/voice_def.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::schema {

/// The synthesiser holds its numbers to these same ranges.
[[nodiscard]] constexpr Allowed within(voice_ranges::Range range) {
  return {range.low, range.high};
}

inline constexpr Key ratio_key =
    number("ratio", 1, within(voice_ranges::ratio), "Its frequency over the pitch.")
        .slides({0.25, 12, 0.01});
inline constexpr Key gain_key =
    number("gain", 1, within(voice_ranges::gain), "How loud it is.").slides({0, 2, 0.01});
inline constexpr Key decay_key =
    number("decay", 0, within(voice_ranges::decay), "It falls 40 dB in 4.6 / decay seconds.")
        .slides({0, 60, 0.1});

/// In the order of `Wave`.
inline constexpr std::array<std::string_view, 4> waves{"sine", "triangle", "square", "saw"};

inline constexpr std::array partial_keys{
    ratio_key.in<&PartialDef::ratio>(),
    gain_key.in<&PartialDef::gain>(),
    decay_key.in<&PartialDef::decay>(),
    number("detune", 0, within(voice_ranges::detune), "Cents.")
        .in<&PartialDef::detune>()
        .slides({-100, 100, 1}),
    number("delay", 0, within(voice_ranges::delay), "Seconds before it starts.")
        .in<&PartialDef::delay>()
        .slides({0, 0.5, 0.005}),
    word("wave", waves, "The shape of one cycle.").in<&PartialDef::wave>(),
};
inline constexpr Table partial{"partial", partial_keys};

inline constexpr std::array noise_keys{
    gain_key.in<&NoiseDef::gain>(),
    ratio_key.in<&NoiseDef::ratio>(),
    number("q", 4, within(voice_ranges::q), "How narrow the band is: 1 is a rush, 50 a whistle.")
        .in<&NoiseDef::q>()
        .slides({0.25, 30, 0.05}),
    decay_key.in<&NoiseDef::decay>(),
    number("grains", 0, within(voice_ranges::grains), "Crackles a second; 0 is steady.")
        .in<&NoiseDef::grains>()
        .slides({0, 300, 1}),
};
inline constexpr Table noise{"noise", noise_keys};

// The keys of live sound are not bound, so that a build without it has no trace of them.

inline constexpr auto vary_keys = all_since(
    2,
    std::array{
        number("pitch", 1, within(voice_ranges::vary_pitch), "[low, high]: factors of the pitch.")
            .as(Type::interval),
        number("gain", 1, within(voice_ranges::vary_gain), "[low, high]: factors of the gain.")
            .as(Type::interval),
    });
inline constexpr Table vary{"vary", vary_keys};
inline constexpr Key vary_key =
    table("vary", vary, "How one playing differs from the last.").since(2);

/// What a cue and a state have for their sound.
inline constexpr auto signature_keys = all_since(
    2, std::array{
           key("voice", Type::name, "The voice that it plays."),
           number("pitch", within(voice_ranges::pitch), "In Hz; by default the figure's."),
           number("gain", 1, within(voice_ranges::play_gain), "How loud its voice is played."),
           vary_key,
       });

/// In the orders of `LfoWave` and `FilterKind`.
inline constexpr std::array<std::string_view, 2> lfo_waves{"sine", "drift"};
inline constexpr std::array<std::string_view, 3> filter_kinds{"lowpass", "bandpass", "highpass"};

inline constexpr auto lfo_keys = all_since(
    2,
    std::array{
        own_name("What expressions call it; it moves between 0 and 1."),
        number("rate", 1, within(voice_ranges::lfo_rate), "Cycles a second.").slides({0, 12, 0.05}),
        word("wave", lfo_waves, "A drift goes smoothly from one random value to the next."),
    });
inline constexpr Table lfo{"lfo", lfo_keys};

inline constexpr auto filter_keys = all_since(
    2, std::array{
           word("kind", filter_kinds, "What it lets through."),
           number("ratio", 4, within(voice_ranges::ratio), "Its cutoff over the pitch.")
               .slides({0.25, 24, 0.05}),
           number("q", 0.7, within(voice_ranges::filter_q), "How much it rings at the cutoff.")
               .slides({0.5, 10, 0.05}),
       });
inline constexpr Table filter{"filter", filter_keys};

inline constexpr std::array voice_keys{
    own_name("Unique among voices."),
    number("duration", {0.001, voice_ranges::duration.high}, "Seconds; needed unless it holds.")
        .in<&VoiceDef::duration>()
        .slides({0.02, 3, 0.01}),
    number("attack", 0.005, within(voice_ranges::attack), "Seconds that it takes to rise.")
        .in<&VoiceDef::attack>()
        .slides({0.001, 0.3, 0.001}),
    number("glide", 1, within(voice_ranges::falling_glide),
           "The last pitch over the first; under 0.94 it needs allow_fall.")
        .in<&VoiceDef::glide>()
        .slides({0.94, 3, 0.01}),
    flag("allow_fall", "Lets glide go down to 1/16.").in<&VoiceDef::allow_fall>(),
    key("vibrato", Type::list, "[hz, cents]: how often, and how far each way."),
    tables("partial", partial, "The tones that it is made of."),
    table("noise", noise, "A band of noise."),
    flag("hold", "It sounds until it is released.").since(2),
    number("release", 0.1, within(voice_ranges::release), "Seconds that it then takes to die away.")
        .slides({0.005, 2, 0.005})
        .since(2),
    key("inputs", Type::map, "What the game sets, from 0 to 1: each with its first value.")
        .since(2),
    tables("lfo", lfo, "Slow waves for its expressions to read.").since(2),
    tables("band", noise, "More bands of noise.").since(2),
    table("filter", filter, "A resonant filter over the whole voice.").since(2),
    vary_key,
    number("limit", {1, voice_ranges::most_voices, true}, "How many can sound at once.").since(2),
    waive_key(voice_waivers),
};
inline constexpr Table voice{"voice", voice_keys};

inline constexpr std::array haptic_keys{
    own_name("Unique among haptics."),
    key("pulses", Type::list, "[[time, strength, duration], ...], from its cue.").required(),
};
inline constexpr Table haptic{"haptic", haptic_keys};

}  // namespace anima::detail::schema
