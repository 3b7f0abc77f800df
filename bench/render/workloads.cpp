#include "workloads.hpp"

#include <anima/asset/load.hpp>

#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "measure.hpp"

namespace anima::bench {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;

class Dice {
 public:
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24);
  }
  Vec2 on_screen() { return {between(0, screen_width), between(0, screen_height)}; }

 private:
  std::mt19937 engine_{1};
};

Outline wavy(float waves, float phase) {
  std::array<Vec2, 64> points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float angle = turn * static_cast<float>(i) / points.size();
    const float radius = 0.85F + 0.15F * std::sin(waves * angle + phase);
    points[i] = Vec2{std::cos(angle), std::sin(angle)} * radius;
  }
  return Outline::polygon(points);
}

}  // namespace

Polygons::Polygons(float size, float squash) {
  constexpr int count = 8000;
  Dice dice;
  outlines.reserve(count);
  Vec2 cluster;
  for (int i = 0; i < count; ++i) {
    if (i % 8 == 0) cluster = dice.on_screen();
    const float waves = std::floor(dice.between(2, 6));
    outlines.push_back(wavy(waves, dice.between(0, turn)));
    const float radius = dice.between(8, 34) * size;
    const Vec2 at = cluster + Vec2{dice.between(-30, 30), dice.between(-30, 30)};
    const Affine matrix = Affine::translate(at) * Affine::rotate(dice.between(0, 360)) *
                          Affine::scale(radius, radius / squash);
    const Color color{dice.between(0, 1), dice.between(0, 1), dice.between(0, 1), 0.9F};
    list.add({.outline = &outlines.back(), .matrix = matrix, .fill = color});
  }
}

Scene::Scene() : library_(builtin_library()) {
  const std::span<const Figure> figures = library_.figures();
  require(!figures.empty(), "the built-in library has figures");
  Dice dice;
  for (std::size_t i = 0; i < 1000; ++i) {
    Player& player = first_players_.emplace_back(figures[i % figures.size()]);
    player.update(frames(static_cast<int>(dice.between(0, 600))));
    placements_.push_back({.at = dice.on_screen(), .scale = 24});
  }
  rewind();
}

const DrawList& Scene::next_frame() {
  list_.clear();
  for (Player& player : players_) player.update(frames(1));
  list_.add(players_, placements_);
  return list_;
}

}  // namespace anima::bench
