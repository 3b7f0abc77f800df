#include "workloads.hpp"

#include <anima/asset/load.hpp>
#include <anima/motion/leaves.hpp>
#include <anima/motion/tweener.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <numbers>
#include <string>

#include "measure.hpp"

namespace anima::bench {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;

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
    list.add({.outline = &outlines.back(), .matrix = matrix, .fill = dice.color(0.9F)});
  }
}

Icons::Icons() {
  constexpr std::size_t count = 500;
  // Each icon is a line of the form: export var NAME = "PATH DATA";
  std::vector<std::string> paths;
  std::ifstream file(ANIMA_ICONS);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("export var ")) continue;
    const std::size_t first = line.find('"') + 1;
    paths.push_back(line.substr(first, line.rfind('"') - first));
  }
  require(paths.size() >= count, "`npm ci` has installed " ANIMA_ICONS);
  for (std::size_t i = 0; i < count; ++i) {
    Result<Outline> outline = Outline::path(paths[i * paths.size() / count]);
    require(static_cast<bool>(outline), "every icon is path data");
    outlines_.push_back(std::move(*outline));
  }
}

DrawList Icons::at_size(float pixels) const {
  Dice dice;
  DrawList list;
  for (const Outline& outline : outlines_) {
    const Affine matrix = dice.icon_place(pixels);
    list.add({.outline = &outline, .matrix = matrix, .fill = dice.color(1)});
  }
  return list;
}

Scribbles::Scribbles(int count, int corners, float pixels) : outlines_(count) {
  Dice dice;
  for (int i = 0; i < count; ++i) {
    const Vec2 centre = dice.on_screen();
    for (Vec2& corner : corners_.emplace_back(corners)) {
      corner = centre + Vec2{dice.between(-0.5F, 0.5F), dice.between(-0.5F, 0.5F)} * pixels;
    }
    colors_.push_back(dice.color(0.9F));
  }
}

const DrawList& Scribbles::next_frame() {
  list_.clear();
  for (std::size_t i = 0; i < outlines_.size(); ++i) {
    const FillRule rule = i % 2 == 0 ? FillRule::nonzero : FillRule::evenodd;
    outlines_[i] = Outline::polygon(corners_[i], rule);
    list_.add({.outline = &outlines_[i], .fill = colors_[i]});
  }
  return list_;
}

Handheld::Handheld() : library(builtin_library()) {
  using namespace std::chrono_literals;
  constexpr std::array names{"hare", "jellyfish", "moth"};
  std::array<Player, 6> players;
  std::array<Vec2, 6> places;
  Tweener tweens;
  for (std::size_t at = 0; at < players.size(); ++at) {
    players[at] = Player{library.figure(names[at % names.size()])};
    require(static_cast<bool>(players[at].figure()), "the reference figures are built in");
    places[at] = {50 + 60 * static_cast<float>(at), 200};
    tweens.play(to(&places[at].y, 80.f, 400ms + at * 100ms, ease::out_back).on_complete([&, at] {
      players[at].play(library.clip("release"));
    }));
  }
  for (int frame = 0; frame < 100; ++frame) {
    tweens.update(20ms);
    DrawList& list = lists.emplace_back();
    for (std::size_t at = 0; at < players.size(); ++at) {
      players[at].update(20ms);
      list.add(players[at], {.at = places[at], .scale = 32});
    }
  }
}

Scene::Scene() : library_(builtin_library()) {
  // The rivals draw plain fills, and the interface figures are made of strokes and masks.
  std::vector<Figure> figures(library_.figures().begin(), library_.figures().end());
  std::erase_if(figures, [](Figure figure) { return figure.name().starts_with("ui_"); });
  require(!figures.empty(), "the built-in library has figures");
  Dice dice;
  for (std::size_t i = 0; i < figure_count; ++i) {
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
