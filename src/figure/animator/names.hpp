#pragma once

// How an id stands for a name: by a 64-bit hash of it, and the place where it was found.

#include <anima/figure/ids.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace anima::detail {

/// FNV-1a, and never zero.
[[nodiscard]] std::uint64_t hash_name(std::string_view name, bool ignore_case);

struct IdAccess {
  template <class Id = NameId>
  [[nodiscard]] static Id make(std::uint64_t hash, std::size_t index) {
    Id id;
    static_cast<NameId&>(id).hash_ = hash;
    static_cast<NameId&>(id).index_ = static_cast<std::uint32_t>(index);
    return id;
  }

  /// The one of `items` whose `hash` is the id's, or null.
  template <class Items>
  [[nodiscard]] static auto* find(Items& items, NameId id) {
    auto* const first = items.data();
    if (id.index_ < items.size() && first[id.index_].hash == id.hash_) return first + id.index_;
    for (auto& item : items) {
      if (item.hash == id.hash_) return &item;
    }
    return decltype(first){};
  }
};

}  // namespace anima::detail
