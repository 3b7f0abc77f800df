#include "fox.hpp"

#include <cmath>

#include "hill.hpp"

namespace lamplight {
namespace {

// In units and seconds.
constexpr float run_speed = 5.5f;
constexpr float jump_speed = 11.5f;
constexpr float gravity = 28;
/// It keeps to ground that falls away by no more than this in a step.
constexpr float step_down = 0.2f;

}  // namespace

Fox::Fox(const Library& library) : Actor(library.figure("fox"), {}) {
  animator.attach("grip", library.figure("sword"));
}

void Fox::steer(const Controls& controls, Time step) {
  const auto dt = static_cast<float>(step.seconds());
  const int way = (controls.held(Button::right) ? 1 : 0) - (controls.held(Button::left) ? 1 : 0);
  if (way != 0) placement.flip = way < 0;
  velocity_.x =
      damp(velocity_.x, run_speed * static_cast<float>(way), grounded_ ? 70ms : 160ms, step);
  if (controls.pressed(Button::attack)) animator.fire("attack");
  if (controls.pressed(Button::jump) && grounded_) velocity_.y = -jump_speed;
  // Letting go cuts a jump short.
  velocity_.y += (velocity_.y < 0 && !controls.held(Button::jump) ? 2 : 1) * gravity * dt;

  Vec2& feet = placement.at;
  feet.x = std::clamp(feet.x + velocity_.x * dt, Hill::start, Hill::end);
  const float floor = Hill::floor_under(feet);
  feet.y += velocity_.y * dt;
  grounded_ = feet.y >= floor - (grounded_ && velocity_.y >= 0 ? step_down : 0);
  if (grounded_) {
    feet.y = floor;
    velocity_.y = std::min(velocity_.y, 0.f);
  }
}

void Fox::knock_back(Vec2 from) {
  velocity_ = {from.x < placement.at.x ? 7.f : -7.f, -9};
  animator.fire("hit");
}

bool Fox::animate(Game& game, const Camera& camera, Time step) {
  const float moved = placement.at.x - std::exchange(last_x_, placement.at.x);
  animator.set("speed", std::abs(moved) / static_cast<float>(step.seconds()));
  animator.set("grounded", grounded_);
  bool strikes = false;
  for (const Cue& cue : update(game, camera, step)) strikes = strikes || cue.name == "strike";
  plant_feet();
  return strikes;
}

void Fox::plant_feet() {
  const auto drop = [&](float ahead) { return Hill::ground(at({ahead, 0}).x) - placement.at.y; };
  const float slope = drop(0) == 0 ? drop(0.5f) - drop(-0.5f) : 0;
  animator.adjust("hips", {.y = 0.3f * std::abs(slope)});
  for (const char* goal : {"left_foot_goal", "right_foot_goal"}) {
    animator.clear(goal);
    const float ahead = animator.matrix(goal).e;
    animator.adjust(goal, {.y = slope * ahead, .rotation = std::atan(slope) * 180 / pi});
  }
}

}  // namespace lamplight
