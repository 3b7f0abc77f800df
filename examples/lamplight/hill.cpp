#include "hill.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lamplight {
namespace {

/// The ground goes smoothly from each of these to the next.
constexpr auto heights = std::to_array<Vec2>({{-20, 0},
                                              {5, 0},
                                              {12, -1.8f},
                                              {17, -1.8f},
                                              {23, 0.2f},
                                              {29, 0.2f},
                                              {37, -2.4f},
                                              {43, -2.4f},
                                              {52, -4.6f},
                                              {63, -4.6f},
                                              {80, 0}});

struct Ledge {
  float left;
  float right;
  float y;
};
constexpr auto ledges = std::to_array<Ledge>({{20.5f, 24, -2.9f}, {26, 29.5f, -3.7f}});

constexpr auto pines = std::to_array<float>({-3, -1.2f, 9, 15.5f, 17, 31, 39, 41, 47.5f, 62, 64});

/// A line from left to right, through a point of `height` every `pace`.
template <class Height>
Path skyline(float pace, const Height& height) {
  Path path;
  path.move_to({-20, height(-20.f)});
  for (int i = 1; i <= static_cast<int>(100 / pace); ++i) {
    const float x = -20 + static_cast<float>(i) * pace;
    path.line_to({x, height(x)});
  }
  return path;
}

Outline filled_below(Path line) { return line.line_to({80, 12}).line_to({-20, 12}).filled(); }

}  // namespace

Hill::Hill(const Library& library) {
  for (const float range : {0.f, 1.f}) {
    ranges_.push_back(filled_below(skyline(0.25f, [=](float x) {
      return 1.2f * range - 1 + 0.8f * std::sin(x * 0.45f + 4 * range) + 0.3f * std::sin(x * 1.1f);
    })));
  }
  Path edge = skyline(0.25f, [](float x) { return ground(x) + 0.15f; });
  earth_ = filled_below(edge);
  for (const Ledge& ledge : ledges) {
    edge.move_to({ledge.left, ledge.y + 0.15f}).line_to({ledge.right, ledge.y + 0.15f});
  }
  grass_ = edge.stroked({.width = 0.3f, .cap = LineCap::round, .join = LineJoin::round});
  for (const float x : pines) pines_.emplace_back(library.figure("pine")).seek(seconds(x + 20));
}

float Hill::ground(float x) {
  const auto* next =
      std::ranges::upper_bound(heights.begin() + 1, heights.end() - 1, x, {}, &Vec2::x);
  const Vec2 last = next[-1];
  return lerp(last.y, next->y, ease::in_out_sine((x - last.x) / (next->x - last.x)));
}

float Hill::floor_under(Vec2 from) {
  float floor = ground(from.x);
  for (const Ledge& ledge : ledges) {
    const bool over =
        from.x > ledge.left - 0.3f && from.x < ledge.right + 0.3f && from.y <= ledge.y;
    if (over) floor = std::min(floor, ledge.y);
  }
  return floor;
}

void Hill::update(Time step, bool reduce_motion) {
  for (Player& pine : pines_) {
    pine.set_reduce_motion(reduce_motion);
    pine.update(step);
  }
}

void Hill::draw(DrawList& list, const Camera& camera, float dawn) const {
  const auto lit = [=](std::uint32_t night, std::uint32_t day) {
    return lerp(Color::hex(night), Color::hex(day), dawn);
  };
  const Fill sky{Gradient::linear,
                 {lit(0x7a5090, 0xffb877), lit(0x3b3670, 0xd9788a), lit(0x141633, 0x46458f)}};
  list.add_fill(sky_, {.fill = sky});
  for (int i = 1; i <= 70; ++i) {
    const Placement star{
        .at = {static_cast<float>(i * i * 89 % 953), static_cast<float>(i * 61 % 241)},
        .scale = 0.7f + 0.3f * static_cast<float>(i % 4)};
    list.add_fill(disc_, {.matrix = star.matrix(), .opacity = 0.7f * (1 - dawn)});
  }
  const Placement moon{.at = {850, 165}, .scale = 38};
  list.push_mask(disc_, Affine::translate({-17, -9}) * moon.matrix(), true);
  list.add_fill(disc_, {.matrix = moon.matrix(), .fill = Color::hex(0xfff1dc)});
  list.pop();

  list.add_fill(ranges_[0],
                {.matrix = camera.show({}, 6).matrix(), .fill = lit(0x40397a, 0xa85f86)});
  list.add_fill(ranges_[1],
                {.matrix = camera.show({}, 3).matrix(), .fill = lit(0x2e2d60, 0x6c477c)});
  for (std::size_t i = 0; i < pines.size(); ++i) {
    const float size = 1 + 0.2f * static_cast<float>(i % 3);
    list.add(pines_[i], camera.show({.at = {pines[i], ground(pines[i])}, .scale = size}));
  }
  list.add_fill(earth_, {.matrix = camera.show().matrix(), .fill = lit(0x1a1c38, 0x2e2545)});
  list.add_fill(grass_, {.matrix = camera.show().matrix(), .fill = lit(0x3f8f7f, 0x7fb069)});
}

}  // namespace lamplight
