#pragma once

#include <anima/sdl/rumble.hpp>

#include <cstdint>
#include <deque>
#include <filesystem>
#include <random>
#include <span>

#include "cursor.hpp"
#include "input.hpp"
#include "lettering.hpp"
#include "progress.hpp"
#include "sky.hpp"

namespace updraft {

/// What the screens share. It starts at the title, and is over when no screen is left.
struct Game {
  Game(Library assets, Lettering font, std::filesystem::path save_file, std::uint32_t seed);

  void update(Time step);
  /// Fills `list`.
  void draw();

  /// The figures that can be collected, by number.
  [[nodiscard]] std::span<const Figure> hundred() const {
    return library.figures().first(Progress::figure_count);
  }
  [[nodiscard]] bool calm() const { return progress.reduce_motion(); }
  /// How far a thing slides on its way in: nowhere, with Reduce Motion.
  [[nodiscard]] float slide(float distance) const { return calm() ? 0 : distance; }

  /// Moves a player on, and plays its voice and its haptic from `x` across the view.
  void perform(Player& player, Time step, float x = view.x / 2);
  /// A menu's small sound.
  void tick(float pitch);
  void write(std::string_view text, const Label& label) { lettering.add(list, text, label); }
  /// Dims all that has been drawn so far.
  void veil(float opacity);

  Library library;
  Lettering lettering;
  Progress progress;
  std::mt19937 random;
  Mixer mixer;
  sdl::Rumble rumble;
  Input input;
  Cursor cursor;
  Sky sky;
  Outline whole_view = Outline::rectangle({{-2, -2}, view + Vec2{2, 2}});
  DrawList list;
  /// Figures just found, which the toast has yet to announce.
  std::deque<Figure> news;
  StateStack screens;
};

/// What every screen is pushed with.
struct ScreenParams {
  Game* game = nullptr;
};

}  // namespace updraft
