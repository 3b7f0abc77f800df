#pragma once

#include <cstddef>

namespace anima::testing {

/// How many times this thread has called `operator new`. Link `count_allocations`.
std::size_t allocations();

}  // namespace anima::testing
