#include "motion/storage/id_table.hpp"

namespace anima::detail::motion {

void IdTable::erase(std::uint32_t hash, Id id) {
  std::size_t hole = place_of(hash, id);
  // Entries that were pushed past the hole move back, so that no search stops short of them.
  for (std::size_t i = following(hole); entries_[i].id != no_id; i = following(i)) {
    if (i - home(entries_[i].hash) >= i - hole) {
      entries_[hole] = entries_[i];
      hole = i;
    }
  }
  entries_[hole].id = no_id;
}

void IdTable::grow(std::size_t count) {
  const Row<Entry> old = std::exchange(entries_, {});
  entries_.reserve(count * 3 / 2 + (count > 4096 ? count / 2 : 8));
  std::fill_n(entries_.data(), entries_.size(), Entry{});
  for (std::size_t i = 0; i < old.size(); ++i) {
    const Entry& entry = old[i];
    if (entry.id != no_id) find(entry.hash, [](Id) { return false; }) = entry;
  }
}

}  // namespace anima::detail::motion
