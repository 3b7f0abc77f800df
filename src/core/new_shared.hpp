#pragma once

// The runtime's `std::make_shared`. GCC's own links the code that compares types even without RTTI,
// which is 1.5 KB on a Cortex-M7.

#include <memory>
#include <utility>

namespace anima::detail {

template <class Value, class... Arguments>
[[nodiscard]] std::shared_ptr<Value> new_shared(Arguments&&... arguments) {
  return std::make_unique<Value>(std::forward<Arguments>(arguments)...);
}

}  // namespace anima::detail
