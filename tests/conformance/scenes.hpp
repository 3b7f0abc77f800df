#pragma once

// Scenes that every back end must draw alike, made as a game would make them. A new key of a figure
// gets its scene in features.js.

#include <anima/library/library.hpp>

#include <vector>

#include "export/sampling/scene.hpp"

namespace anima::testing {

/// Each lasts a second or more, and lies within two units of the origin. `kites` is the library of
/// tests/export/kite.toml.
[[nodiscard]] std::vector<exports::Scene> conformance_scenes(const Library& builtin,
                                                             const Library& kites);

}  // namespace anima::testing
