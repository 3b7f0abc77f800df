#include "library/pack/pack_keys.hpp"

#include <algorithm>

#include "figure/model/figure_def.hpp"

namespace anima::detail::pack {

using schema::Storage;

std::uint32_t KeyReader::flags() {
  const std::uint32_t word = in_.word();
  std::uint32_t bits = word;
  for (const StoredKey& key : table_.keys) {
    if (key.named || key.storage != Storage::flag) continue;
    *static_cast<bool*>(key.write(def_)) = (bits & 1) != 0;
    bits >>= 1;
  }
  return word;
}

void KeyReader::values() {
  for (const StoredKey& key : table_.keys) {
    if (!key.named && key.storage != Storage::flag) value(in_, key);
  }
}

void KeyReader::named_keys() {
  if (in_.at_end()) return;
  for (std::size_t left = in_.count(8, "the number of keys"); left > 0 && in_.ok(); --left) {
    Cursor from = in_.record();
    const std::string_view name = from.text();
    const auto key = std::find_if(table_.keys.begin(), table_.keys.end(),
                                  [&](const StoredKey& k) { return k.named && name == k.name; });
    if (key == table_.keys.end()) {
      return from.refuse("the pack is too new: it needs the key ", name,
                         ", which this Anima lacks");
    }
    value(from, *key);
  }
}

void KeyReader::value(Cursor& from, const StoredKey& key) {
  void* const member = key.write(def_);
  from.set_owner(table_.noun);
  if (key.storage == Storage::number) {
    *static_cast<float*>(member) = from.number(key.name, key.low, key.high);
  } else if (key.storage == Storage::interval) {
    const float low = from.number(key.name, key.low, key.high);
    *static_cast<Range*>(member) = {low, from.number(key.name, low, key.high)};
  } else if (key.storage == Storage::text) {
    *static_cast<std::string*>(member) = from.text();
  } else if (key.storage == Storage::table) {
    from.set_owner(nullptr);
    KeyReader{from, *key.inner, member}.named_keys();
  } else {
    const auto whole = static_cast<int>(from.word());
    const auto number = static_cast<float>(whole);
    from.require(number >= key.low && number <= key.high, key.name);
    if (key.storage == Storage::integer) {
      *static_cast<int*>(member) = whole;
    } else if (from.ok()) {
      *static_cast<unsigned char*>(member) = static_cast<unsigned char>(whole);
    }
  }
  from.set_owner(nullptr);
}

}  // namespace anima::detail::pack
