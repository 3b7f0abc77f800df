#include "play.hpp"

#include <cmath>
#include <string>

#include "menu.hpp"

namespace lamplight {
namespace {

constexpr float beacon_x = 57;
/// On the fox, in its own units.
constexpr Vec2 knees{0, -0.4f};
constexpr Vec2 chest{0, -1.2f};
constexpr Vec2 head{0.1f, -1.8f};

}  // namespace

Play::Play(Params params)
    : game_(*params.game),
      hill_(game_.library),
      fox_(game_.library),
      beacon_(game_.library.figure("beacon"), {beacon_x, Hill::ground(beacon_x)}),
      spark_(game_.library.figure("ember"), {}),
      hud_(game_),
      wind_(game_.mixer.play(game_.library.voice("wind"), {.gain = 0.5f, .bus = "weather"})) {
  spark_.placement.opacity = 0;
  add_creature(false, {17, 0}, {13, 0}, 4s);
  add_creature(false, {24, 0}, {29, 0}, 5s);
  add_creature(false, {43, 0}, {38, 0}, 4500ms);
  add_creature(true, {35, -3.6f}, {32, -2.6f}, 2200ms);
  add_creature(true, {46, -4.4f}, {49, -5.6f}, 1800ms);
  for (const float x : {6.f, 8.f, 10.f, 21.5f, 23.f, 27.f, 28.5f, 36.f, 44.f, 51.f}) {
    const Vec2 at{x, Hill::floor_under({x, -9}) - 1.2f};
    embers_.emplace_back(game_.library.figure("ember"), at).animator.seek(seconds(x));
  }
}

Play::~Play() {
  game_.mixer.release(wind_);
  game_.mixer.play(beacon_.animator.release_sounds());
}

void Play::add_creature(bool flies, Vec2 from, Vec2 to_there, Time time) {
  const Figure figure = game_.library.figure(flies ? "bat" : "gloom");
  creatures_.push_back({{figure, from}, flies ? 1 : 2, flies});
  rules_.play(
      to(&creatures_.back().placement.at, to_there, time, ease::in_out_sine).yoyo().forever());
}

void Play::update(StateStack& screens, Time step) {
  const bool playing = screens.size() == 1 && !over_;
  if (playing && game_.controls.pressed(Button::pause))
    screens.push<Menu>({&game_, Menu::Kind::pause});
  effects_.set_reduce_motion(game_.reduce_motion);
  rules_.update(step);
  effects_.update(step);

  fox_.steer(playing ? game_.controls : Controls{}, step);
  for (Creature& creature : creatures_) move_creature(creature, step);
  if (fox_.animate(game_, camera_, step)) strike();
  gather_embers(step);
  if (playing && fox_.placement.at.x > beacon_x - 4.5f) play_ending();

  const Vec2 feet = fox_.placement.at;
  const Vec2 eye{std::max(feet.x + 2, 5.f), lerp(Hill::ground(feet.x), feet.y, 0.4f) - 2.4f};
  camera_.eye.update(eye, step);
  game_.mixer.set(wind_, "strength", 0.2f - feet.y / 7, 100ms);
  beacon_.update(game_, camera_, step);
  spark_.update(game_, camera_, step);
  hill_.update(step, game_.reduce_motion);
  hud_.update(step);
}

void Play::move_creature(Creature& creature, Time step) {
  Placement& placement = creature.placement;
  if (!creature.flies) {
    const float x = placement.at.x;
    placement.at.y = Hill::ground(x);
    placement.rotation = std::atan(Hill::ground(x + 0.5f) - Hill::ground(x - 0.5f)) * 180 / pi;
    placement.flip = fox_.placement.at.x < x;
  }
  creature.update(game_, camera_, step);
  if (creature.health <= 0 || over_) return;
  for (const Vec2 point : {knees, chest, head}) {
    if (mercy_.done() && creature.animator.contains(placement.to_figure(fox_.at(point))))
      hurt(placement.at);
  }
}

void Play::strike() {
  for (Creature& creature : creatures_) {
    const Vec2 seen = fox_.placement.to_figure(creature.placement.at);
    if (creature.health <= 0 || seen.x < -0.3f || seen.x > 2.7f || std::abs(seen.y + 1) > 1.8f)
      continue;
    creature.animator.fire("hit");
    creature.animator.set("beaten", --creature.health == 0);
    effects_.play(parallel(creature.flash(), shake(&camera_.jolt, Vec2{0.08f, 0.05f}, 150ms)));
    if (creature.health == 0) hud_.gain(25);
    game_.note(creature.health == 0 ? "beaten" : "struck");
  }
}

void Play::hurt(Vec2 from) {
  health_ -= 25;
  hud_.hurt(static_cast<float>(health_) / 100, 0.25f);
  fox_.knock_back(from);
  game_.mixer.play(game_.library.voice("hit"), {.pitch = 150, .bus = "world"});
  effects_.play(parallel(fox_.flash(), shake(&camera_.jolt, Vec2{0.2f, 0.15f}, 300ms)));
  game_.note("health " + std::to_string(health_));
  mercy_ = rules_.play(delay(1200ms));
  if (health_ > 0) return;
  over_ = true;
  fox_.placement.group = true;
  rules_.play(sequence(to(&fox_.placement.opacity, 0.f, 900ms),
                       call([this] { game_.screens.push<Menu>({&game_, Menu::Kind::lost}); })));
}

void Play::gather_embers(Time step) {
  for (Actor& ember : embers_) {
    if (ember.animator.input("taken") == 0 && length(ember.placement.at - fox_.at(chest)) < 1) {
      ember.animator.set("taken", true);
      hud_.gain(10);
      game_.note("embers " + std::to_string(++gathered_));
    }
    ember.update(game_, camera_, step);
  }
}

void Play::draw() {
  DrawList& list = game_.list;
  hill_.draw(list, camera_, dawn_);
  beacon_.draw(list, camera_);
  for (const Actor& ember : embers_) ember.draw(list, camera_);
  for (const Creature& creature : creatures_) creature.draw(list, camera_);
  fox_.draw(list, camera_);
  spark_.draw(list, camera_);
  hud_.draw(camera_.show(fox_.placement).matrix() * Vec2{-0.2f, -2.6f});
}

}  // namespace lamplight
