#pragma once

// Finds what became of one element of a TOML list, such as a part or a partial, in another version
// of the file. It is how a merge puts a value in the right table after that table has moved.

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "asset/toml/node.hpp"

namespace anima::studio {

struct Counterpart {
  /// Indices in the later list. With `certain` there is exactly one; without, they are the elements
  /// that it may have become, if any.
  std::vector<std::size_t> candidates;
  bool certain = false;
};

/// A table's `name`; empty if it has none.
[[nodiscard]] std::string_view name_of(detail::Origin table);

/// A table is known by its name, and a renamed one by having most of its other keys as they were.
/// An element with no name is known by its contents, or by its place if nothing has moved.
[[nodiscard]] Counterpart find_counterpart(std::span<const detail::Origin> before,
                                           std::size_t index,
                                           std::span<const detail::Origin> after);

}  // namespace anima::studio
