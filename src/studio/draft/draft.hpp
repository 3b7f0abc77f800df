#pragma once

// Unsaved work on one file. `DraftStore` keeps it on disk, and `merge` joins it with whatever the
// file holds by then.

#include <string>

namespace anima::studio {

/// Both texts are UTF-8, whatever the file's encoding.
struct Draft {
  /// The text that the edits started from.
  std::string base;
  /// The edited text.
  std::string text;

  friend bool operator==(const Draft&, const Draft&) = default;
};

}  // namespace anima::studio
