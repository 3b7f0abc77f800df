#pragma once

// A figure's `art`. The drawing is imported as TOML parts, and the figure's own parts are laid over
// them key by key, so that the reader of parts sees one ordinary list.

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "asset/table/table.hpp"

namespace anima::detail {

/// It points into itself, and into the figure's document. Whatever came from the drawing has the
/// place of the `art` key.
struct ArtParts {
  /// The drawing's parts, and then those that only the figure has.
  std::vector<const Node*> parts;
  /// The tables that the figure's own file has, by the part's name.
  std::map<std::string, Origin, std::less<>> written;
  /// The paints that the drawing names, as a table; null if there are none.
  const Node* paints = nullptr;
  Document imported;
};

/// `figure` has an `art`, and `own` are its `part` tables. Null after a fault.
[[nodiscard]] std::shared_ptr<const ArtParts> read_art(Table& figure, std::span<const Field> own);

}  // namespace anima::detail
