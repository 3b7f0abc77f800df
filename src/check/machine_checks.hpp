#pragma once

// The design checks of a machine: a state that cannot be reached, an input that nothing reads, and
// a blend of loops and one-shots.

#include "asset/load/loader.hpp"
#include "check/report.hpp"

namespace anima::check {

void check_machines(const detail::Loaded& loaded, Report& report);

}  // namespace anima::check
