#include "hud.hpp"

#include <string>

namespace lamplight {

Hud::Hud(Game& game)
    : game_(game),
      bar_(game.library.figure("ui_health_bar")),
      score_(game.library.figure("ui_score")),
      bubble_(game.library.figure("ui_speech_bubble")) {
  bubble_.set("lines", 1);
  say("");
  bubble_.update(1s);
}

void Hud::hurt(float health, float lost) {
  bar_.set("health", health);
  bar_.set("lost", lost);
  bar_.fire("hit");
}

void Hud::gain(int points) {
  total_ += points;
  points_.retarget(static_cast<float>(total_), 500ms, ease::out_cubic);
  score_.set_text("gain", std::to_string(points).insert(0, "+"));
  score_.fire("gain");
}

void Hud::say(std::string_view line) {
  if (!line.empty()) bubble_.set_text("words", line);
  bubble_.set("open", !line.empty());
}

void Hud::update(Time step) {
  score_.set("score", points_.update(step));
  for (Animator* widget : {&bar_, &score_, &bubble_}) {
    widget->set_reduce_motion(game_.reduce_motion);
    widget->update(step);
  }
}

void Hud::draw(Vec2 speaker) const {
  game_.list.add(bar_, {.at = {125, 60}, .scale = 36});
  game_.list.add(score_, {.at = {view.x - 100, 60}, .scale = 34});
  game_.list.add(bubble_, {.at = speaker + Vec2{0, -45}, .scale = 50});
}

}  // namespace lamplight
