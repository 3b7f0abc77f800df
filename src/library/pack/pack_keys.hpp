#pragma once

// Reads the keys that the schema binds from a pack's records. The schema is boiled down at compile
// time to what reading needs, so its help texts never reach a program that only loads packs.

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "library/pack/pack_cursor.hpp"
#include "library/schema/key.hpp"

namespace anima::detail::pack {

struct StoredTable;

struct StoredKey {
  const char* name;
  void* (*write)(void* def);
  const StoredTable* inner;
  float low;
  float high;
  schema::Storage storage;
  /// Format 1's keys have fixed places in their record. Later ones follow it, by name.
  bool named;
};

struct StoredTable {
  const char* noun;
  std::span<const StoredKey> keys;
};

template <const schema::Table& table>
struct Stored {
  /// Where each bound key is in the table, and last how many there are.
  static constexpr auto rows = [] {
    std::array<std::size_t, table.keys.size() + 1> found{};
    for (std::size_t row = 0; row < table.keys.size(); ++row) {
      if (table.keys[row].bound()) found[found.back()++] = row;
    }
    return found;
  }();

  template <std::size_t row>
  static constexpr StoredKey boiled_down() {
    constexpr schema::Key key = table.keys[row];
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a whole literal.
    StoredKey stored{key.name.data(),
                     key.write,
                     nullptr,
                     static_cast<float>(key.allowed.low),
                     static_cast<float>(key.allowed.high),
                     key.storage,
                     key.format > 1};
    if constexpr (key.storage == schema::Storage::table) stored.inner = &Stored<*key.inner>::value;
    return stored;
  }

  template <std::size_t... n>
  static constexpr std::array<StoredKey, sizeof...(n)> boil_down(std::index_sequence<n...>) {
    return {boiled_down<rows[n]>()...};
  }

  static constexpr auto keys = boil_down(std::make_index_sequence<rows.back()>());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a whole literal.
  static constexpr StoredTable value{table.noun.data(), keys};
};

/// The bound keys of one definition that is being read.
class KeyReader {
 public:
  /// `def` is of the type that `table` is bound to.
  KeyReader(Cursor& in, const StoredTable& table, void* def) : in_(in), table_(table), def_(def) {}

  /// A word whose lowest bits are format 1's flags. It is returned, for the bits above those.
  std::uint32_t flags();
  /// Format 1's other keys, one after another.
  void values();
  /// The list of later keys that ends a record, if it has one.
  void named_keys();

 private:
  void value(Cursor& from, const StoredKey& key);

  Cursor& in_;
  const StoredTable& table_;
  void* def_;
};

template <const schema::Table& table>
[[nodiscard]] KeyReader keys_of(Cursor& in, void* def) {
  return {in, Stored<table>::value, def};
}

}  // namespace anima::detail::pack
