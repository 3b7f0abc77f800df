#pragma once

// The design checks that each kind of asset may waive, each with a reason. `anima check` reads them
// from the TOML, so none is bound to a definition or packed. See key.hpp.

#include "library/schema/key.hpp"

namespace anima::detail::schema {

[[nodiscard]] constexpr Key waiver(std::string_view check) {
  return key(check, Type::text, "Why this check does not apply.").since(2);
}

[[nodiscard]] constexpr Key waive_key(const Table& checks) {
  return table("waive", checks, "Design checks that it is excused from, with reasons.").since(2);
}

inline constexpr std::array figure_waiver_keys{waiver("hidden_part"), waiver("flashing")};
inline constexpr auto member_waiver_keys =
    joined(figure_waiver_keys, std::array{waiver("twins"), waiver("closest_pair")});
inline constexpr auto family_waiver_keys =
    joined(member_waiver_keys, std::array{waiver("reach_spread"), waiver("dead_knob")});
inline constexpr std::array clip_waiver_keys{waiver("loop_seam"), waiver("flashing")};
inline constexpr std::array voice_waiver_keys{waiver("twins"), waiver("loudness"),
                                              waiver("unread_input")};
inline constexpr std::array machine_waiver_keys{waiver("unreached_state"), waiver("unread_input"),
                                                waiver("mixed_blend")};

inline constexpr Table figure_waivers{"waive", figure_waiver_keys};
inline constexpr Table member_waivers{"waive", member_waiver_keys};
inline constexpr Table family_waivers{"waive", family_waiver_keys};
inline constexpr Table clip_waivers{"waive", clip_waiver_keys};
inline constexpr Table voice_waivers{"waive", voice_waiver_keys};
inline constexpr Table machine_waivers{"waive", machine_waiver_keys};

}  // namespace anima::detail::schema
