#pragma once

// Names a place in an asset file by keys, indices and names, so that it can be found again after
// the text has changed.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "asset/toml/node.hpp"

namespace anima::detail {

namespace schema {
struct Key;
struct Table;
}  // namespace schema

/// Under an index or a name, a lone value counts as a list of one, as it does for the loader.
struct TomlStep {
  enum class Kind : std::uint8_t { key, index, name };

  TomlStep(std::string key) : text(std::move(key)) {}
  TomlStep(const char* key) : text(key) {}
  /// With a `size`, it finds nothing in a list of any other size, where the index is in doubt.
  TomlStep(int place, int size = -1) : kind(Kind::index), index(place), count(size) {}

  /// The table of a list that has that `name`.
  [[nodiscard]] static TomlStep named(std::string name) {
    TomlStep step{std::move(name)};
    step.kind = Kind::name;
    return step;
  }

  Kind kind = Kind::key;
  std::string text;
  int index = 0;
  int count = -1;
};

using TomlPath = std::vector<TomlStep>;

[[nodiscard]] inline TomlPath operator/(TomlPath path, TomlStep step) {
  path.push_back(std::move(step));
  return path;
}

/// Without its last `steps`.
[[nodiscard]] inline TomlPath above(const TomlPath& path, int steps = 1) {
  return {path.begin(), path.end() - steps};
}

/// In words, such as `figure "moth", part 3, x`.
[[nodiscard]] std::string describe(const TomlPath& path);

/// What a path meets on its way, as far as it leads.
struct Trail {
  Trail(Origin root, const TomlPath& path);

  /// The root, and then one for each step that was found.
  std::vector<Origin> origins;
  /// Empty unless every step was found.
  Origin target;
  /// The keys of those steps, as a `[header]` would have them.
  std::string header;
  /// Whether the last of `origins` lies inside brackets or braces.
  bool enclosed = false;
  /// The format's last key on the way, and the table that it opens; either may be null.
  const schema::Key* key = nullptr;
  const schema::Table* table = nullptr;
};

/// A table's `name`; empty if it has none.
[[nodiscard]] std::string name_in(Origin table);

}  // namespace anima::detail
