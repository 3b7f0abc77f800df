#pragma once

// Reading and checking each kind of record. What they return means nothing after a fault.

#include <vector>

#include "library/contents.hpp"
#include "library/pack/pack_cursor.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::pack {

/// Every record read so far, in the pack's order.
struct Tables : Contents {
  std::vector<Outline> outlines;
};

/// Gives an empty vector its size. Unlike `resize`, it brings in no code to move items, which is
/// about 200 bytes for each type on a Cortex-M7.
template <class Item>
void set_size(std::vector<Item>& items, std::size_t count) {
  std::vector<Item>(count).swap(items);
}

/// A count, then that many records of at least `bytes_each`, each read by `read(cursor)`.
template <class Item, class Read>
void read_list(Cursor& in, std::vector<Item>& items, std::size_t bytes_each, const char* what,
               std::size_t most, Read read) {
  set_size(items, in.count(4 + bytes_each, what, most));
  for (Item& item : items) {
    if (!in.ok()) return;
    Cursor record = in.record();
    read(record, item);
  }
}

[[nodiscard]] constexpr bool bit(std::uint32_t flags, int which) {
  return (flags >> which & 1) != 0;
}

[[nodiscard]] Color read_color(Cursor& in);
[[nodiscard]] Fill read_fill(Cursor& in);
[[nodiscard]] Outline read_outline_link(Cursor& in, const Tables& tables);

void read_record(Cursor& in, const Tables& tables, Outline& outline);
void read_record(Cursor& in, const Tables& tables, ClipDef& clip);
void read_record(Cursor& in, const Tables& tables, VoiceDef& voice);
void read_record(Cursor& in, const Tables& tables, HapticDef& haptic);
void read_record(Cursor& in, const Tables& tables, BurstDef& burst);
void read_record(Cursor& in, const Tables& tables, MachineDef& machine);
void read_record(Cursor& in, const Tables& tables, FigureDef& figure);

/// A number of a voice, which is refused outside its range.
inline float ranged(Cursor& in, const char* what, voice_ranges::Range range) {
  return in.number(what, range.low, range.high);
}

}  // namespace anima::detail::pack
