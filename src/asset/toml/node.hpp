#pragma once

// TOML as a small tree that knows where everything was written.

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <variant>
#include <vector>

#include "asset/io/source_file.hpp"

namespace anima::detail {

struct Node {
  /// A `broken` value has had its error reported already, and raises no other.
  enum class Kind : std::uint8_t { broken, table, list, text, number, boolean, date };

  Kind kind = Kind::broken;
  /// A table that a `[header]` opens, or a list of such tables.
  bool has_header = false;
  std::uint32_t size = 0;
  /// The value as written, quotes and brackets included, or a table's header.
  Span span{};
  Span key_span{};
  /// In lower case, with `_` for `-` and spaces.
  const std::string* folded_key = nullptr;
  std::variant<double, const std::string*, const Node*> value{};

  [[nodiscard]] std::string_view key() const;
  /// Empty, zero or nothing for another kind. A boolean's number is 0 or 1.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] double number() const;
  /// A list's elements or a table's entries, in file order.
  [[nodiscard]] std::span<const Node> items() const;
  [[nodiscard]] const Node* find(std::string_view wanted) const;
};

/// Owns a tree.
struct Document {
  Node root{};
  std::unordered_set<std::string> strings{};
  std::deque<std::vector<Node>> blocks{};
  /// Roughly how many nodes it has.
  std::size_t values = 0;
};

/// One of the format's own words in the form that is compared.
[[nodiscard]] std::string fold_word(std::string_view word);

/// A hash of what a value says, wherever and however it is written.
[[nodiscard]] std::uint64_t fingerprint(const Node& node, std::uint64_t seed = 0);

/// A table or a value, in its file. An empty one tests false and is harmless to use.
struct Origin {
  const SourceFile* file = nullptr;
  const Node* node = nullptr;

  explicit operator bool() const { return node != nullptr; }

  /// The value as written, which can be replaced by another, or a table's header.
  [[nodiscard]] Place place() const;
  /// All of its TOML: for a table, from its header to the end of the last value under it.
  [[nodiscard]] Place extent() const;
  /// A table's value for that key, if it was written.
  [[nodiscard]] Origin operator[](std::string_view key) const;
  /// A list's elements; anything else counts as a list of one.
  [[nodiscard]] std::vector<Origin> list() const;
  /// One of those, if there are so many.
  [[nodiscard]] Origin at(int index) const;
};

}  // namespace anima::detail
