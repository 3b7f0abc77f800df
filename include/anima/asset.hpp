#pragma once

// Assets from TOML, and files. Link `anima::asset`.

#include <anima/anima.hpp>
