#pragma once

#include <cstddef>
#include <span>

/// The pack of the figures that scripts/cross names.
std::span<const std::byte> assets();
