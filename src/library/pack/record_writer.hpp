#pragma once

// Writes the fields of one record of a pack; `Cursor` and `KeyReader` read them back.

#include <anima/core/time.hpp>
#include <anima/shape/fill.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "library/schema/key.hpp"

namespace anima::detail::pack {

/// Its bytes are always a whole number of words.
class Record {
 public:
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  /// The earliest format that has everything written so far.
  [[nodiscard]] int format() const { return format_; }
  Record& needs(int format);

  template <class T>
  Record& raw(std::span<const T> values) {
    return append(std::as_bytes(values));
  }

  template <class T>
  Record& word(T value) {
    const auto bits = static_cast<std::uint32_t>(value);
    return raw(std::span{&bits, 1});
  }

  template <class T>
  Record& array(std::span<const T> values) {
    return word(values.size()).raw(values);
  }

  Record& flags(std::initializer_list<bool> lowest_first) { return flags({}, {}, lowest_first); }
  Record& numbers(std::initializer_list<float> values);
  Record& time(Time value);
  Record& text(std::string_view letters) { return array<char>(letters); }
  Record& record(const Record& inner) { return needs(inner.format_).text(inner.bytes_); }
  Record& color(Color c) { return numbers({c.r, c.g, c.b, c.a}); }
  Record& fill(const Fill& paint);

  /// A count, then a record for each item, which `write(record, item)` fills.
  template <class Items, class Write>
  Record& list(const Items& items, Write write) {
    word(items.size());
    for (const auto& item : items) {
      Record inner;
      write(inner, item);
      record(inner);
    }
    return *this;
  }

  // These three write what the `KeyReader` functions of the same names read. `def` is of the type
  // that `table` is bound to.
  Record& flags(const schema::Table& table, const void* def, std::initializer_list<bool> more = {});
  Record& values(const schema::Table& table, const void* def);
  /// Those at their defaults are left out, and so is a list that would be empty.
  Record& named_keys(const schema::Table& table, const void* def);

 private:
  Record& append(std::span<const std::byte> values);
  Record& value(const schema::Key& key, const void* member);

  std::string bytes_;
  int format_ = 1;
};

}  // namespace anima::detail::pack
