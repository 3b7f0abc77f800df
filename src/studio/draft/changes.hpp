#pragma once

// The values in which one TOML text differs from an earlier one. The studio counts and marks them,
// and a merge carries them over to the file one by one.

#include <string>
#include <vector>

#include "asset/toml/node.hpp"

namespace anima::studio {

/// A value that was replaced, or a key that was added.
struct Change {
  /// In the earlier text, from the root down to the table or list that holds the value.
  std::vector<detail::Origin> path;
  /// Empty if the key was added.
  detail::Origin before;
  detail::Origin after;
  /// Its place in words, such as `figure "moth", part "wing", x`.
  std::string label;
};

/// In the order of the later text. It leaves out what is not a value with one place in the text:
/// comments, and keys or tables that were removed, moved or added under a header.
[[nodiscard]] std::vector<Change> changes_between(detail::Origin before, detail::Origin after);

/// An element in words: `part "wing"`, or `partial 2` for one with no name.
[[nodiscard]] std::string element_label(std::string_view key, detail::Origin element,
                                        std::size_t index);

}  // namespace anima::studio
