#include "album.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace updraft {
namespace {

constexpr Vec2 corner{108, 84};
constexpr float side = 49;
constexpr float close_up_x = 776;
/// Where the cursor waits on a cell that the keys have chosen, so as not to hide its figure.
constexpr Vec2 cursor_offset{22, 22};

}  // namespace

Album::Album(Params params) : game_(*params.game) {
  for (const Figure figure : game_.hundred()) players_.emplace_back(figure);
  const auto first = std::find_if(players_.begin(), players_.end(), [this](const Player& player) {
    return game_.progress.found(player.figure());
  });
  select(first == players_.end() ? 0 : static_cast<int>(first - players_.begin()));
  if (!game_.input.pointing()) game_.cursor.aim_at(centre_of(selected_) + cursor_offset);
  tweens_.play(stagger(rows_shown_, 35ms,
                       [](float& shown) { return to(&shown, 1.f, 400ms, ease::out_cubic); }));
}

Vec2 Album::centre_of(int cell) {
  const int row = cell / columns;
  return corner +
         side * Vec2{static_cast<float>(cell % columns) + 0.5f, static_cast<float>(row) + 0.5f};
}

int Album::cell_at(Vec2 point) {
  for (int cell = 0; cell < Progress::figure_count; ++cell) {
    const Vec2 offset = point - centre_of(cell);
    if (std::max(std::abs(offset.x), std::abs(offset.y)) <= side / 2) return cell;
  }
  return -1;
}

void Album::select(int cell) {
  if (cell == selected_) return;
  selected_ = cell;
  close_up_ = Player{players_[cell].figure()};
  close_up_fade_.cancel();
  close_up_fade_ = tweens_.play(from_to(&close_up_shown_, 0.3f, 1.f, 250ms, ease::out_quad));
}

void Album::update(StateStack& screens, Time step) {
  const Action action = game_.input.action();
  const int pointed = game_.input.pointing() ? cell_at(game_.input.pointer()) : -1;
  if (pointed >= 0) select(pointed);
  if (action <= Action::down) {
    constexpr std::array moves{-1, 1, -columns, columns};
    constexpr int count = Progress::figure_count;
    select((selected_ + moves[static_cast<std::size_t>(action)] + count) % count);
    game_.cursor.aim_at(centre_of(selected_) + cursor_offset);
  }
  const Figure figure = close_up_.figure();
  const bool touched = action == Action::confirm || (action == Action::click && pointed >= 0);
  if (touched && game_.progress.found(figure)) {
    close_up_.play(figure.clip("turn"), {.fade = 120ms});
    game_.mixer.play(figure.voice(), {.pitch = figure.pitch(), .gain = 0.7f});
  }

  tweens_.update(step);
  close_up_.set_reduce_motion(game_.calm());
  if (game_.progress.found(figure)) close_up_.update(step);
  for (Player& player : players_) {
    player.set_reduce_motion(game_.calm());
    if (game_.progress.found(player.figure())) player.update(step);
  }
  if (back_.pressed(game_)) screens.pop();
}

void Album::add_figure(const Player& player, Vec2 at, float radius, float opacity) {
  const Placement placement = fitted(player.figure(), at, radius, opacity);
  if (game_.progress.found(player.figure())) {
    game_.list.add(player, placement);
    return;
  }
  shape_.clear();
  shape_.add(player, placement);
  for (DrawItem item : shape_.items()) {
    item.fill = slate;
    if (item.role == DrawItem::Role::body) game_.list.add(item);
  }
}

void Album::draw() {
  game_.veil(0.82f);
  game_.write("Collection", {.at = {26, 48}, .size = 28, .anchor = 0});
  game_.write(game_.progress.tally(), {.at = {592, 48}, .color = mist, .anchor = 1});
  game_.list.add(
      {.outline = &frame_, .matrix = placed(centre_of(selected_)), .fill = faded(mist, 0.3f)});
  for (int cell = 0; cell < Progress::figure_count; ++cell) {
    const float shown = rows_shown_[cell / columns];
    const Vec2 at = centre_of(cell) + Vec2{0, game_.slide(14) * (1 - shown)};
    add_figure(players_[cell], at, 22, shown);
    if (cell % columns != 0) continue;
    game_.write(players_[cell].figure().family(),
                {.at = {26, at.y + 5}, .size = 15, .color = faded(mist, shown), .anchor = 0});
  }
  draw_close_up();
  back_.draw(game_);
}

void Album::draw_close_up() {
  const Figure figure = close_up_.figure();
  const int releases = game_.progress.releases(figure);
  const auto label = [this](float y, float size, Color color) {
    return Label{.at = {close_up_x, y}, .size = size, .color = faded(color, close_up_shown_)};
  };
  add_figure(close_up_, {close_up_x, 232}, 118, close_up_shown_);
  game_.write(releases > 0 ? figure.title() : "Not yet found",
              label(400, 26, releases > 0 ? gold : mist));
  game_.write("No. " + std::to_string(figure.number()) + ", " + std::string(figure.rarity()),
              label(428, 15, mist));
  if (releases == 0) return;
  game_.lettering.add_lines(game_.list, figure.line(), label(468, 17, paper), 280);
  game_.write(releases == 1 ? "Released once" : "Released " + std::to_string(releases) + " times",
              label(554, 15, mist));
}

}  // namespace updraft
