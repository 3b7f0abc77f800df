#pragma once

#include <cstddef>
#include <span>

/// The pack that scripts/cross makes for this program.
std::span<const std::byte> assets();
