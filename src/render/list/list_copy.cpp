// A copy of a list has its own copies of the outlines that the list owns, and borrows the rest.

#include <anima/render/draw_list.hpp>

namespace anima {

DrawList::DrawList(const DrawList& other) { *this = other; }

DrawList& DrawList::operator=(const DrawList& other) {
  if (this == &other) return *this;
  items_ = other.items_;
  arena_.copy(other.arena_);
  for (DrawItem& item : items_) item.outline = arena_.copy_of(item.outline, other.arena_);
  return *this;
}

}  // namespace anima
