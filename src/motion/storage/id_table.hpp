#pragma once

// A hash table of ids, with linear probing. The records that the ids name hold the keys.

#include <cstdint>

#include "motion/storage/pool.hpp"

namespace anima::detail::motion {

constexpr std::uint32_t hash_of(std::uint64_t key) {
  return static_cast<std::uint32_t>(key * 0x9e3779b97f4a7c15U >> 32);
}

inline std::uint32_t hash_of(const void* address) {
  return hash_of(std::uint64_t{reinterpret_cast<std::uintptr_t>(address) >> 2});
}

class IdTable {
 public:
  struct Entry {
    std::uint32_t hash = 0;
    Id id = no_id;
  };

  /// Nothing else allocates, so this comes before any other call.
  void reserve(std::size_t count) {
    if (count * 4 >= entries_.size() * 3) grow(count);
  }

  /// The entry whose id `matches`, or else the empty one where it belongs, ready for its id.
  template <class Matches>
  Entry& find(std::uint32_t hash, const Matches& matches) {
    for (std::size_t i = home(hash);; i = following(i)) {
      Entry& entry = entries_[i];
      if (entry.id == no_id) entry.hash = hash;
      if (entry.hash == hash && (entry.id == no_id || matches(entry.id))) return entry;
    }
  }

  /// `id` must be there.
  void erase(std::uint32_t hash, Id id);

  void prefetch_home(std::uint32_t hash) const { prefetch(&entries_[home(hash)]); }
  [[nodiscard]] std::size_t memory() const { return entries_.memory(); }

 private:
  [[nodiscard]] std::size_t home(std::uint32_t hash) const {
    return static_cast<std::size_t>(std::uint64_t{hash} * entries_.size() >> 32);
  }

  [[nodiscard]] std::size_t following(std::size_t i) const {
    return i + 1 == entries_.size() ? 0 : i + 1;
  }

  [[nodiscard]] std::size_t place_of(std::uint32_t hash, Id id) const {
    std::size_t i = home(hash);
    while (entries_[i].id != id) i = following(i);
    return i;
  }

  void grow(std::size_t count);

  Row<Entry> entries_;
};

}  // namespace anima::detail::motion
