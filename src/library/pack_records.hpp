#pragma once

// Reading and checking each kind of record. What they return means nothing after a fault.

#include <vector>

#include "library/contents.hpp"
#include "library/pack_cursor.hpp"

namespace anima::detail::pack {

/// Every record read so far, in the pack's order.
struct Tables : Contents {
  std::vector<Outline> outlines;
};

/// A count, then that many records of at least `bytes_each`, each read by `read(cursor)`.
template <class Item, class Read>
void read_list(Cursor& in, std::vector<Item>& items, std::size_t bytes_each, const char* what,
               std::size_t most, Read read) {
  items.resize(in.count(4 + bytes_each, what, most));
  for (Item& item : items) {
    if (!in.ok()) return;
    Cursor record = in.record();
    read(record, item);
  }
}

void read_record(Cursor& in, const Tables& tables, Outline& outline);
void read_record(Cursor& in, const Tables& tables, ClipDef& clip);
void read_record(Cursor& in, const Tables& tables, VoiceDef& voice);
void read_record(Cursor& in, const Tables& tables, HapticDef& haptic);
void read_record(Cursor& in, const Tables& tables, BurstDef& burst);
void read_record(Cursor& in, const Tables& tables, FigureDef& figure);

}  // namespace anima::detail::pack
