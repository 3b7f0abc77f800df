#pragma once

// The climb: the fox, what is in its way, and the beacon at the top.

#include <deque>

#include "fox.hpp"
#include "hill.hpp"
#include "hud.hpp"

namespace lamplight {

class Play {
 public:
  using Params = ScreenParams;

  explicit Play(Params params);
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;
  ~Play();

  void update(StateStack& screens, Time step);
  void draw();

 private:
  struct Creature : Actor {
    int health = 1;
    bool flies = false;
  };

  void add_creature(bool flies, Vec2 from, Vec2 to_there, Time time);
  void move_creature(Creature& creature, Time step);
  void strike();
  void hurt(Vec2 from);
  void gather_embers(Time step);
  /// In ending.cpp.
  void play_ending();

  Game& game_;
  Camera camera_;
  Hill hill_;
  Fox fox_;
  Actor beacon_;
  /// What the fox throws into the beacon.
  Actor spark_;
  /// A deque, since tweens point into them.
  std::deque<Creature> creatures_;
  std::vector<Actor> embers_;
  Hud hud_;
  Sound wind_;
  int health_ = 100;
  int gathered_ = 0;
  float dawn_ = 0;
  /// The game is won or lost, and the buttons no longer move the fox.
  bool over_ = false;
  /// Nothing hurts the fox while this plays.
  Playback mercy_;
  /// Reduce Motion must not change the rules, so only the second of these follows it.
  Tweener rules_;
  Tweener effects_;
};

}  // namespace lamplight
