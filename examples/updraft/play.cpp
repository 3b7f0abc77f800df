#include "play.hpp"

#include <algorithm>
#include <cmath>

#include "pause.hpp"
#include "title.hpp"
#include "toast.hpp"

namespace updraft {
namespace {

constexpr float radius = 50;
/// Seconds; by then the slowest has reached the ceiling.
constexpr float lifetime = 22;
/// A figure fades as it nears this height, and so keeps clear of the words along the top.
constexpr float ceiling = 50;
/// Pixels a second, under the arrow keys.
constexpr float cursor_speed = 420;

double commonness(std::string_view rarity) {
  return rarity == "common" ? 8 : rarity == "uncommon" ? 4 : rarity == "rare" ? 2 : 1;
}

}  // namespace

void Play::init(StateStack& screens) {
  for (int i = 0; i < 9; ++i) launch(180, game_.calm() ? view.y - 90 : view.y + radius);
  if (game_.progress.found_count() == 0) {
    caption_.say("Touch one to let it go: click, or use the arrows and Space.");
  }
  screens.push<Toast>({&game_});
}

float Play::between(float low, float high) {
  return std::uniform_real_distribution(low, high)(game_.random);
}

/// Those not yet found come far more often, so that the last few do not take all night.
Figure Play::pick_figure() {
  std::vector<double> odds;
  for (const Figure figure : game_.hundred()) {
    const bool aloft = std::any_of(drifters_.begin(), drifters_.end(), [&](const Drifter& other) {
      return other.player.figure() == figure;
    });
    const double novelty = game_.progress.found(figure) ? 1 : 12;
    odds.push_back(aloft ? 0 : commonness(figure.rarity()) * novelty);
  }
  return game_.hundred()[std::discrete_distribution(odds.begin(), odds.end())(game_.random)];
}

void Play::launch(float top, float bottom) {
  Vec2 best;
  float most_room = -1;
  for (int i = 0; i < 8; ++i) {
    const Vec2 at{between(90, view.x - 90), between(top, bottom)};
    float room = view.x;
    for (const Drifter& other : drifters_) room = std::min(room, length(other.at - at));
    if (room > most_room) best = at;
    most_room = std::max(most_room, room);
  }
  drifters_.push_back(
      {.player = Player{pick_figure()}, .at = best, .speed = between(35, 44), .radius = radius});
}

Play::Drifter* Play::under_cursor() {
  Drifter* nearest = nullptr;
  float least = radius;
  for (Drifter& drifter : drifters_) {
    const float distance = length(drifter.at - game_.cursor.aim());
    if (drifter.released || distance > least) continue;
    nearest = &drifter;
    least = distance;
  }
  return nearest;
}

void Play::release(Drifter& drifter) {
  const Figure figure = drifter.player.figure();
  drifter.player.set_seed(figure.number());
  drifter.player.play(figure.clip("release"), {.fade = 80ms, .hold = true});
  drifter.released = true;
  game_.progress.count_release(figure);
  if (game_.progress.releases(figure) > 1) return;
  game_.news.push_back(figure);
  tweens_.play(from_to(&tally_ink_, gold, mist, 2s, ease::in_cubic));
  if (game_.progress.found_count() == 1) caption_.hush();
  if (game_.progress.found_count() == Progress::figure_count) {
    caption_.say("That is the whole hundred. Stay as long as you like.");
  }
}

void Play::drift(Time step) {
  const auto passed = static_cast<float>(step.seconds());
  const Drifter* const hovered = game_.calm() ? nullptr : under_cursor();
  for (Drifter& drifter : drifters_) {
    game_.perform(drifter.player, step, drifter.at.x);
    if (drifter.released) continue;
    drifter.age += passed;
    drifter.radius =
        damp(drifter.radius, &drifter == hovered ? radius * 1.15f : radius, 70ms, step);
    const float sway = 12 * std::sin(drifter.age * 0.6f + drifter.speed * 5);
    if (!game_.calm()) drifter.at += Vec2{sway, -drifter.speed} * passed;
  }
  std::erase_if(drifters_, [](const Drifter& drifter) {
    return drifter.released ? drifter.player.done()
                            : drifter.age > lifetime || drifter.at.y < ceiling;
  });
}

void Play::update(StateStack& screens, Time step) {
  if (pause_.pressed(game_)) {
    screens.push<Pause>({&game_}, [this](Pause::Result choice) {
      if (choice == Pause::Result::leave) game_.screens.reset<Title>({&game_});
    });
    return;
  }
  const float stride = cursor_speed * static_cast<float>(step.seconds());
  game_.cursor.aim_at(game_.cursor.aim() + game_.input.steering() * stride);
  const Action action = game_.input.action();
  if (action == Action::click || action == Action::confirm) {
    if (Drifter* const touched = under_cursor()) release(*touched);
  }
  if (launches_.advance(step) > 0) {
    if (game_.calm()) {
      launch(140, view.y - 90);
    } else {
      launch(view.y + radius, view.y + radius + 20);
    }
  }
  if (!game_.calm()) game_.sky.update(step);
  drift(step);
  tweens_.update(step);
  caption_.update(step);
}

void Play::draw() {
  for (const Drifter& drifter : drifters_) {
    const Figure figure = drifter.player.figure();
    const float opacity =
        std::min({1.f, drifter.age, lifetime - drifter.age, (drifter.at.y - ceiling) / 70});
    game_.list.add(drifter.player, fitted(figure, drifter.at, drifter.radius, opacity));
    if (game_.progress.found(figure)) continue;
    game_.list.add({.outline = &sparkle_,
                    .matrix = placed(drifter.at + Vec2{-0.9f, -0.9f} * drifter.radius),
                    .fill = faded(gold, opacity)});
  }
  game_.write(game_.progress.tally(), {.at = {26, 44}, .color = tally_ink_, .anchor = 0});
  caption_.draw();
  pause_.draw(game_);
}

}  // namespace updraft
