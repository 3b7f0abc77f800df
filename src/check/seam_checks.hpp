#pragma once

// The check that each track of a loop ends where it begins.

#include "asset/load/loader.hpp"
#include "check/report.hpp"

namespace anima::check {

void check_loop_seams(const detail::Loaded& loaded, Report& report);

}  // namespace anima::check
