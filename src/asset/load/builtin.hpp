#pragma once

// The built-in library, which lies under every other. It is read once in a process, and only as far
// as it is needed.

#include <memory>
#include <span>

#include "asset/link/catalog.hpp"
#include "asset/load/loader.hpp"

namespace anima::detail {

/// All of it.
[[nodiscard]] const std::shared_ptr<const Loaded>& builtin_assets();

/// For `link`: first the clips, voices and fonts at the top of library/, which are all that most
/// files name; then all of it.
[[nodiscard]] std::span<const Base> builtin_bases();

}  // namespace anima::detail
