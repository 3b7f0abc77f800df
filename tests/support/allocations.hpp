#pragma once

#include <cstddef>

namespace anima::testing {

/// How many times this thread has called `operator new`. Link `count_allocations`.
std::size_t allocations();
/// How many bytes it has asked for in all, whether or not it has given them back.
std::size_t allocated_bytes();

}  // namespace anima::testing
