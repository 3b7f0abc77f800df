#include "cursor.hpp"

#include <algorithm>

namespace updraft {

void Cursor::aim_at(Vec2 point) {
  aim_ = {std::clamp(point.x, 0.f, view.x), std::clamp(point.y, 0.f, view.y)};
}

void Cursor::update(Time step, bool reduce_motion) {
  place_.set_options({.smooth_time = reduce_motion ? 0ms : 80ms, .bounce = 0.35f});
  place_.update(aim_, step);
  if (reduce_motion) size_.reset(radius);
  size_.update(radius, step);
}

void Cursor::draw(DrawList& list) const {
  list.add({.outline = &ring_,
            .matrix = placed(place_.value(), size_.value()),
            .fill = faded(gold, 0.85f)});
  list.add({.outline = &dot_, .matrix = placed(aim_), .fill = paper});
}

}  // namespace updraft
