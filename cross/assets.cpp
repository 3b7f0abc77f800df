#include "assets.hpp"

#include "figures.h"

std::span<const std::byte> assets() { return std::as_bytes(std::span{figures_pack}); }
