#pragma once

// A family and its members as they are written, with the four knobs that its expressions see. The
// loader keeps them for the checks and the studio; the runtime has only the figures.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "asset/toml/node.hpp"

namespace anima::detail {

inline constexpr std::array<std::string_view, 4> knob_names{"trait", "accent", "count", "tilt"};

/// In the order of `knob_names`.
using Knobs = std::array<double, 4>;

/// What a member gets for the knobs that it leaves out.
[[nodiscard]] Knobs derived_knobs(int number);

struct Member {
  std::string name;
  int number = 0;
  /// Written or derived; `origin["trait"]` tells which.
  Knobs knobs{};
  Origin origin;
};

struct Family {
  std::string name;
  std::string title;
  std::string line;
  /// In the order of `knob_names`; empty for a knob that it does not describe.
  std::array<std::string, 4> knob_descriptions;
  /// Each part's shape as written, before repeats; empty for a joint.
  std::vector<std::string_view> shapes;
  /// In file order.
  std::vector<Member> members;
  Origin origin;
};

}  // namespace anima::detail
