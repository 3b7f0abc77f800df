#include "asset/import/tree/drawing.hpp"

#include <anima/ease/ease.hpp>

#include <algorithm>
#include <cmath>

#include "asset/diagnostics/report.hpp"
#include "core/maths.hpp"

namespace anima::detail::art {

void check_nesting(int depth) {
  if (depth <= max_nesting) return;
  throw Refusal{"it is over the limit of " + std::to_string(max_nesting) + " levels of nesting"};
}

bool moves_part(const Track& track) {
  const std::string& name = track.channel;
  return name == "x" || name == "y" || name == "rotation" || name == "skew" ||
         name.starts_with("scale");
}

void Part::drop_shape() {
  shape = {};
  fill.reset();
  stroke.reset();
  std::erase_if(tracks, [](const Track& track) { return !moves_part(track); });
}

Transform Transform::of(const Affine& matrix, Vec2 pivot) {
  Transform keys{.position = matrix * pivot - pivot, .pivot = pivot};
  const Vec2 across{matrix.a, matrix.b};
  const Vec2 down{matrix.c, matrix.d};
  // A mirror image is a negative scale, and not half a turn as well.
  const bool mirrored = matrix.a * matrix.d < matrix.b * matrix.c && matrix.a < 0;
  keys.scale.x = mirrored ? -length(across) : length(across);
  const Vec2 axis = keys.scale.x != 0 ? across / keys.scale.x : Vec2{1, 0};
  keys.rotation = static_cast<float>(std::atan2(axis.y, axis.x) * degrees_a_radian);
  keys.scale.y = dot(down, {-axis.y, axis.x});
  if (keys.scale.y != 0) {
    keys.skew = static_cast<float>(std::atan(dot(down, axis) / keys.scale.y) * degrees_a_radian);
  }
  return keys;
}

Affine Transform::matrix() const {
  const Affine shear{.c = static_cast<float>(std::tan(skew / degrees_a_radian))};
  return Affine::translate(position + pivot) * Affine::rotate(rotation) * shear *
         Affine::scale(scale.x, scale.y) * Affine::translate(-pivot);
}

double Easing::operator()(double progress) const {
  if (hold) return progress < 1 ? 0 : 1;
  if (*this == Easing{}) return progress;
  const auto [x1, y1, x2, y2] = handles;
  return ease::cubic_bezier(x1, y1, x2, y2)(static_cast<float>(progress));
}

int Drawing::add(Part part) {
  if (parts.size() >= max_expanded_items) {
    throw Refusal{"it is over the limit of " + spell_count(max_expanded_items) +
                  " groups and shapes, where every copy counts"};
  }
  parts.push_back(std::move(part));
  return static_cast<int>(parts.size() - 1);
}

void Drawing::add_mask(int part, int mask, bool invert) {
  const int wrapper =
      add({.name = "masked", .parent = (*this)[part].parent, .mask = mask, .mask_invert = invert});
  (*this)[part].parent = wrapper;
}

void Drawing::cut_to_page(int part) {
  const Box box = page.under(view_of(page));
  add_mask(part, add({.name = "page",
                      .hidden = true,
                      .shape = BoxShape{box.size().x, box.size().y, 0},
                      .fill = mask_white,
                      .extent = box,
                      .fills_extent = true,
                      .is_page = true}));
}

Affine view_of(const Box& page) {
  return Affine::scale(2 / std::max(page.size().x, page.size().y)) *
         Affine::translate(-page.centre());
}

int decimals_on(const Box& page) {
  return decimals_for(std::max(page.size().x, page.size().y) / 4'000.0);
}

void leave_out(std::vector<Omission>& omissions, std::string_view what, const std::string& place) {
  const auto known = std::ranges::find(omissions, what, &Omission::what);
  if (known != omissions.end()) {
    ++known->count;
  } else {
    omissions.push_back({std::string(what), 1, place});
  }
}

void Budget::spend(std::size_t amount) {
  spent_ += amount;
  if (spent_ <= limit_) return;
  throw Refusal{"it is over the limit of " + spell_count(limit_) + ' ' + std::string(unit_)};
}

}  // namespace anima::detail::art
