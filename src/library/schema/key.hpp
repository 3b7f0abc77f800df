#pragma once

// How a key of the asset format is declared. The headers beside this one declare each key once, and
// the loader, the pack, the studio and the manual's test all read them; `schema::file` in
// schema.hpp leads to every one.
//
// To add a key: give its definition a member, add a row such as
//
//     number("mass", 1, not_negative, "How heavy it is.").in<&PartDef::mass>().since(2),
//
// and add it to the manual's table. A key that is bound with `in` is loaded, range-checked, packed
// and unpacked with no more code. One that is not must be asked for by its table's reader in
// asset/read, or it stays an unknown key.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "library/schema/allowed.hpp"

namespace anima::detail::schema {

/// How a value is written in TOML. Any number may also be an expression in a string.
enum class Type : std::uint8_t {
  number,
  /// One number, or two: `[start, end]`.
  pair,
  /// One number, or `[low, high]`.
  interval,
  flag,
  /// One of the key's `words` (or if it has `inner`, such a table), and one or a list of them.
  word,
  words,
  /// A name, and one or a list of them.
  name,
  names,
  /// Any other text.
  text,
  /// An expression of a machine's inputs.
  expression,
  /// A colour or a paint's name; a fill may also be a list of those.
  color,
  fill,
  /// A list of the form that the key's `help` gives.
  list,
  /// A table whose keys are the user's own.
  map,
  /// One table, and any number of tables, with the keys of `inner`.
  table,
  tables,
};

enum class Presence : std::uint8_t {
  /// It may be left out, and no one value then stands in.
  optional,
  defaulted,
  required,
};

/// What a control spans at first; `allowed` says what loads. With no step, there is no control.
struct Slider {
  double low = 0;
  double high = 0;
  double step = 0;
};

/// The C++ type of the member that a key is bound to.
enum class Storage : std::uint8_t {
  unbound,
  number,
  integer,
  /// A `Range`: two floats.
  interval,
  flag,
  /// An enum of one byte, in the order of the key's `words`. One of two words may be a `flag`.
  word,
  text,
  /// A `std::optional` of the definition that `inner` describes.
  table,
};

/// Finds a member in a definition. Writing makes an optional one; reading one that is absent gives
/// null.
template <auto member>
struct MemberAccess;

template <class Def, class Value, Value Def::* member>
struct MemberAccess<member> {
  static constexpr bool is_optional = requires(Value value) { value.has_value(); };

  static void* write(void* def) {
    Value& value = static_cast<Def*>(def)->*member;
    if constexpr (is_optional) {
      return value ? &*value : &value.emplace();
    } else {
      return &value;
    }
  }

  static const void* read(const void* def) {
    const Value& value = static_cast<const Def*>(def)->*member;
    if constexpr (is_optional) {
      return value ? &*value : nullptr;
    } else {
      return &value;
    }
  }

  static consteval Storage storage() {
    if constexpr (std::is_same_v<Value, float>) {
      return Storage::number;
    } else if constexpr (std::is_same_v<Value, int>) {
      return Storage::integer;
    } else if constexpr (std::is_same_v<Value, bool>) {
      return Storage::flag;
    } else if constexpr (std::is_enum_v<Value> && sizeof(Value) == 1) {
      return Storage::word;
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return Storage::text;
    } else if constexpr (is_optional) {
      return Storage::table;
    } else {
      static_assert(requires(Value value) { value.low + value.high; }, "this cannot be bound");
      return Storage::interval;
    }
  }
};

struct Table;

struct Key {
  std::string_view name;
  Type type = Type::number;
  /// One line, for a tooltip or an editor's schema.
  std::string_view help;
  /// Of each number in it.
  Allowed allowed{};
  std::span<const std::string_view> words{};
  const Table* inner = nullptr;
  Presence presence = Presence::optional;
  /// The default of a number, of a flag (0 or 1) or of a word (its index).
  double fallback = 0;
  /// The default of any other type, as TOML.
  std::string_view fallback_toml{};
  Slider slider{};
  /// The asset format that brought it.
  int format = 1;
  Storage storage = Storage::unbound;
  void* (*write)(void* def) = nullptr;
  const void* (*read)(const void* def) = nullptr;

  [[nodiscard]] constexpr bool bound() const { return storage != Storage::unbound; }

  /// A copy with one field changed.
  template <class Value>
  [[nodiscard]] constexpr Key with(Value Key::* field, std::type_identity_t<Value> value) const {
    Key changed = *this;
    changed.*field = value;
    return changed;
  }

  /// Binds it to a member, whose initial value must be the key's default.
  template <auto member>
  [[nodiscard]] constexpr Key in() const {
    using Access = MemberAccess<member>;
    return with(&Key::storage, Access::storage())
        .with(&Key::write, &Access::write)
        .with(&Key::read, &Access::read);
  }
  [[nodiscard]] constexpr Key as(Type other) const { return with(&Key::type, other); }
  [[nodiscard]] constexpr Key since(int number) const { return with(&Key::format, number); }
  [[nodiscard]] constexpr Key slides(Slider span) const { return with(&Key::slider, span); }
  [[nodiscard]] constexpr Key required() const { return with(&Key::presence, Presence::required); }
  [[nodiscard]] constexpr Key optional() const { return with(&Key::presence, Presence::optional); }
  [[nodiscard]] constexpr Key otherwise(std::string_view toml) const {
    return with(&Key::presence, Presence::defaulted).with(&Key::fallback_toml, toml);
  }
  [[nodiscard]] constexpr Key otherwise(double value) const {
    return with(&Key::presence, Presence::defaulted).with(&Key::fallback, value);
  }
};

/// The keys of one kind of TOML table. Those that format 1 binds are in the order of the pack.
struct Table {
  /// What it is called in a message, such as "part", or a shape's name.
  std::string_view noun;
  std::span<const Key> keys;

  /// Null if it has no such key.
  [[nodiscard]] constexpr const Key* find(std::string_view name) const {
    for (const Key& key : keys) {
      if (key.name == name) return &key;
    }
    return nullptr;
  }
};

// The rows of a table.

[[nodiscard]] constexpr Key key(std::string_view name, Type type, std::string_view help) {
  return {.name = name, .type = type, .help = help};
}

[[nodiscard]] constexpr Key number(std::string_view name, double fallback, Allowed allowed,
                                   std::string_view help) {
  return {.name = name,
          .help = help,
          .allowed = allowed,
          .presence = Presence::defaulted,
          .fallback = fallback};
}

/// A number with no default.
[[nodiscard]] constexpr Key number(std::string_view name, Allowed allowed, std::string_view help) {
  return number(name, 0, allowed, help).optional();
}

/// It is false by default.
[[nodiscard]] constexpr Key flag(std::string_view name, std::string_view help) {
  return number(name, 0, {.low = 0, .high = 1, .whole = true}, help).as(Type::flag);
}

/// The first of `words` is its default.
[[nodiscard]] constexpr Key word(std::string_view name, std::span<const std::string_view> words,
                                 std::string_view help) {
  Key made = number(name, 0, {0, static_cast<double>(words.size() - 1), true}, help).as(Type::word);
  made.words = words;
  return made;
}

[[nodiscard]] constexpr Key tables(std::string_view name, const Table& inner,
                                   std::string_view help) {
  return {.name = name, .type = Type::tables, .help = help, .inner = &inner};
}

[[nodiscard]] constexpr Key table(std::string_view name, const Table& inner,
                                  std::string_view help) {
  return tables(name, inner, help).as(Type::table);
}

/// The `name` that an asset or a part must have.
[[nodiscard]] constexpr Key own_name(std::string_view help) {
  return key("name", Type::name, help).required();
}

/// The rows of a table that a later format brought whole.
template <std::size_t size>
[[nodiscard]] constexpr std::array<Key, size> all_since(int format, std::array<Key, size> rows) {
  for (Key& row : rows) row.format = std::max(row.format, format);
  return rows;
}

/// The same rows, for a table that is bound to another type: its reader reads them itself.
template <std::size_t size>
[[nodiscard]] constexpr std::array<Key, size> unbound(std::array<Key, size> rows) {
  for (Key& row : rows) {
    row.storage = Storage::unbound;
    row.write = nullptr;
    row.read = nullptr;
  }
  return rows;
}

/// The rows of several lists, for tables that share some.
template <std::size_t... sizes>
[[nodiscard]] constexpr auto joined(const std::array<Key, sizes>&... lists) {
  std::array<Key, (sizes + ...)> all{};
  std::size_t count = 0;
  for (const std::span<const Key> list : {std::span<const Key>(lists)...}) {
    for (const Key& row : list) all[count++] = row;
  }
  return all;
}

// Spans that many sliders have.

inline constexpr Slider share_slider{0, 1, 0.01};
inline constexpr Slider offset_slider{-2, 2, 0.01};
inline constexpr Slider size_slider{0.01, 3, 0.01};
inline constexpr Slider angle_slider{-180, 180, 1};

}  // namespace anima::detail::schema
