// Plays script.txt on the hero of a pack, and prints each cue and each pose at the end of a `run`.
// The same scene in C, Lua and JavaScript is held to what this prints.

#include <anima/asset/load.hpp>
#include <anima/figure/animator.hpp>

#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>

namespace {

using namespace anima;

void run(Animator& hero, int count) {
  for (int frame = 0; frame < count; ++frame) {
    for (const Cue& cue : hero.update(frames(1))) {
      std::printf("cue %d %s %d %.9g %.9g\n", frame, std::string(cue.name).c_str(), cue.layer,
                  cue.offset.seconds(), cue.pitch);
    }
  }
  for (int part = 0; part < hero.figure().part_count(); ++part) {
    const Affine m = hero.matrix(part);
    std::printf("part %s %.9g %.9g %.9g %.9g %.9g %.9g %.9g\n",
                std::string(hero.figure().part_name(part)).c_str(), m.a, m.b, m.c, m.d, m.e, m.f,
                hero.opacity(part));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Result<Library> library = load_library(argc > 1 ? argv[1] : "");
  if (!library) return 1;
  Animator hero{library->figure("hero")};
  Animator saved;
  for (std::string line; std::getline(std::cin, line);) {
    std::string verb, a, b, c;
    std::istringstream{line} >> verb >> a >> b >> c;
    if (verb == "run") run(hero, std::stoi(a));
    if (verb == "seed") hero.set_seed(std::stoi(a));
    if (verb == "speed") hero.set_speed(std::stod(a));
    if (verb == "set") hero.set(a, std::stof(b));
    if (verb == "fire") hero.fire(a);
    if (verb == "aim") hero.aim(a, {std::stof(b), std::stof(c)});
    if (verb == "place") hero.place(a, {std::stof(b), std::stof(c)});
    if (verb == "adjust") hero.adjust(a, {.rotation = std::stof(b)});
    if (verb == "move_to") hero.move_to({.at = {std::stof(a), std::stof(b)}});
    if (verb == "play") hero.play(library->clip(a), {.fade = seconds(std::stod(b))});
    if (verb == "go") hero.layer(a).go(b);
    if (verb == "save") saved = hero;
    if (verb == "restore") hero = saved;
  }
}
