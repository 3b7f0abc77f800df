#pragma once

// Assets from TOML, and files. Link `anima::asset`.

#include <anima/anima.hpp>
#include <anima/asset/live_library.hpp>
#include <anima/asset/load.hpp>
#include <anima/asset/slots_file.hpp>
