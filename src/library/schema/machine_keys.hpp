#pragma once

// The keys of machines, with their layers, states and transitions. See key.hpp.

#include "figure/model/machine_def.hpp"
#include "library/schema/key.hpp"
#include "library/schema/sound_keys.hpp"
#include "library/schema/waiver_keys.hpp"

namespace anima::detail::schema {

/// A number, or an expression of the inputs. `allowed` holds for one that reads no input.
[[nodiscard]] constexpr Key of_inputs(std::string_view name, Allowed allowed,
                                      std::string_view help) {
  return number(name, allowed, help).as(Type::expression);
}

inline constexpr auto state_keys = all_since(
    2,
    joined(
        std::array{
            own_name("Unique in the layer."),
            key("clip", Type::name, "The clip that it plays."),
            key("blend", Type::list, "[[at, \"clip\"], ...]: clips to mix, with at rising."),
            of_inputs("by", any_number, "Where the blend stands among its points."),
            of_inputs("speed", any_number, "How fast its clips run.").otherwise(1),
            of_inputs("time", any_number, "Shows the clip at that many seconds; it does not run."),
        },
        signature_keys));
inline constexpr Table state{"state", state_keys};

inline constexpr auto transition_keys = all_since(
    2, std::array{
           key("from", Type::names, "A state, a list, or \"*\" for any state but to.").required(),
           key("to", Type::name, "The state that it enters.").required(),
           of_inputs("when", any_number, "It is taken only while this is not 0."),
           number("after", 0, not_negative, "Seconds in the state first, or \"end\".")
               .slides({0, 3, 0.01}),
           number("fade", 0, up_to_an_hour, "Seconds of crossfade.").slides({0, 1, 0.01}),
       });
inline constexpr Table transition{"transition", transition_keys};

inline constexpr std::array<std::string_view, 2> layer_modes{"replace", "add"};

inline constexpr auto layer_keys = all_since(
    2, std::array{
           own_name("Unique in the machine."),
           key("mask", Type::names, "The parts that it moves, with their descendants."),
           word("mode", layer_modes, "How it meets the layers below.").in<&LayerDef::adds>(),
           of_inputs("weight", share, "How much of it shows, held to 0..1.").otherwise(1),
           tables("states", state, "It starts in the first.").required(),
           tables("transitions", transition, "The first that holds is taken."),
       });
inline constexpr Table layer{"layer", layer_keys};

inline constexpr auto machine_keys = all_since(
    2, std::array{
           own_name("Unique among machines."),
           key("inputs", Type::map, "What the game sets: each a first value, or \"trigger\"."),
           tables("layer", layer, "From the bottom up.").required(),
           waive_key(machine_waivers),
       });
inline constexpr Table machine{"machine", machine_keys};

}  // namespace anima::detail::schema
