#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace anima::detail {

/// What a file, a figure or a whole library takes of the limits on a library.
struct Cost {
  std::size_t bytes = 0;
  std::size_t values = 0;
  std::size_t figures = 0;
  std::size_t parts = 0;
  std::size_t points = 0;
  /// Of expressions, and their like in shapes and patterns.
  std::size_t steps = 0;
  /// Pairs of a part and a track that may move it.
  std::size_t bindings = 0;

  Cost& operator+=(const Cost& other);
  Cost& operator-=(const Cost& other);

  /// A message that names a limit which it is over, if there is one.
  [[nodiscard]] std::optional<std::string> excess() const;
};

}  // namespace anima::detail
