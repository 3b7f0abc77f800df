#include "library/pack/record_writer.hpp"

#include <algorithm>
#include <vector>

#include "figure/model/figure_def.hpp"

namespace anima::detail::pack {
namespace {

using schema::Key;
using schema::Storage;

template <class T>
const T& as(const void* member) {
  return *static_cast<const T*>(member);
}

bool is_default(const Key& key, const void* member) {
  const auto fallback = static_cast<float>(key.fallback);
  switch (key.storage) {
    case Storage::number:
      return as<float>(member) == fallback;
    case Storage::integer:
      return as<int>(member) == key.fallback;
    case Storage::interval:
      return as<Range>(member).low == fallback && as<Range>(member).high == fallback;
    case Storage::text:
      return as<std::string>(member).empty();
    case Storage::table:
      return member == nullptr;
    default:
      return as<unsigned char>(member) == key.fallback;
  }
}

}  // namespace

Record& Record::needs(int format) {
  format_ = std::max(format_, format);
  return *this;
}

Record& Record::append(std::span<const std::byte> values) {
  if (!values.empty()) bytes_.append(reinterpret_cast<const char*>(values.data()), values.size());
  bytes_.resize((bytes_.size() + 3) / 4 * 4);
  return *this;
}

Record& Record::numbers(std::initializer_list<float> values) {
  return raw(std::span{values.begin(), values.size()});
}

Record& Record::time(Time value) {
  const std::int64_t ticks = value.ticks();
  return raw(std::span{&ticks, 1});
}

Record& Record::fill(const Fill& paint) {
  word(paint.gradient).word(paint.count);
  for (std::size_t i = 0; i < paint.count; ++i) color(paint.colors[i]);
  return *this;
}

Record& Record::flags(const schema::Table& table, const void* def,
                      std::initializer_list<bool> more) {
  std::uint32_t bits = 0;
  int count = 0;
  const auto add = [&](bool flag) { bits |= (flag ? 1U : 0U) << count++; };
  for (const Key& key : table.keys) {
    if (key.format == 1 && key.storage == Storage::flag) add(as<bool>(key.read(def)));
  }
  for (const bool flag : more) add(flag);
  return word(bits);
}

Record& Record::values(const schema::Table& table, const void* def) {
  for (const Key& key : table.keys) {
    if (key.format == 1 && key.bound() && key.storage != Storage::flag) value(key, key.read(def));
  }
  return *this;
}

Record& Record::named_keys(const schema::Table& table, const void* def) {
  std::vector<const Key*> given;
  for (const Key& key : table.keys) {
    if (key.format > 1 && key.bound() && !is_default(key, key.read(def))) given.push_back(&key);
  }
  if (given.empty()) return *this;
  return list(given, [&](Record& to, const Key* key) {
    to.needs(key->format).text(key->name).value(*key, key->read(def));
  });
}

Record& Record::value(const Key& key, const void* member) {
  switch (key.storage) {
    case Storage::number:
      return numbers({as<float>(member)});
    case Storage::integer:
      return word(as<int>(member));
    case Storage::interval:
      return numbers({as<Range>(member).low, as<Range>(member).high});
    case Storage::text:
      return text(as<std::string>(member));
    case Storage::table:
      return named_keys(*key.inner, member);
    default:
      return word(as<unsigned char>(member));
  }
}

}  // namespace anima::detail::pack
