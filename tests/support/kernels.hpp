#pragma once

#include <functional>

namespace anima::testing {

/// Runs `body` with the plain kernels first, then with each SIMD target that this machine has.
/// Objects pick their kernels when they are made, so make them inside `body`.
void for_each_kernel(const std::function<void(bool plain)>& body);

}  // namespace anima::testing
