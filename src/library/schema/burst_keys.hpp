#pragma once

// The keys of bursts. See key.hpp.

#include "figure/model/figure_def.hpp"
#include "library/schema/limits.hpp"
#include "library/schema/shape_keys.hpp"

namespace anima::detail::schema {

inline constexpr std::array<std::string_view, 2> burst_spaces{"figure", "world"};

inline constexpr std::array burst_keys{
    own_name("Unique among bursts."),
    shape_key.required(),
    number("count", 12, {1, max_particles, true, "particles"}, "How many particles it throws.")
        .in<&BurstDef::count>()
        .slides({1, 100, 1}),
    number("life", 0.6, {0.001, 3600}, "Seconds, or [low, high].")
        .as(Type::interval)
        .in<&BurstDef::life>()
        .slides({0.05, 3, 0.01}),
    number("speed", 2, any_number, "Units a second, or [low, high].")
        .as(Type::interval)
        .in<&BurstDef::speed>()
        .slides({0, 10, 0.1}),
    number("spin", 0, any_number, "Degrees a second, or [low, high].")
        .as(Type::interval)
        .in<&BurstDef::spin>()
        .slides({-720, 720, 5}),
    number("spread", 360, {0, 360}, "Degrees, centred on the direction.")
        .in<&BurstDef::spread>()
        .slides({0, 360, 1}),
    number("direction", 0, any_number, "Degrees clockwise from up.")
        .in<&BurstDef::direction>()
        .slides(angle_slider),
    number("gravity", 0, any_number, "Downward, in units a second squared.")
        .in<&BurstDef::gravity>()
        .slides({-10, 10, 0.1}),
    number("drag", 0, not_negative, "How fast the particles slow down.")
        .in<&BurstDef::drag>()
        .slides({0, 10, 0.1}),
    fill_key,
    gradient_key,
    word("space", burst_spaces,
         "In the world, an animator's particles stay where they were thrown.")
        .in<&BurstDef::world_space>()
        .since(2),
};
inline constexpr Table burst{"burst", burst_keys};

}  // namespace anima::detail::schema
