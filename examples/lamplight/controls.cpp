#include "controls.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <string>

namespace lamplight {
namespace {

struct Binding {
  std::string_view name;
  std::array<SDL_Scancode, 2> keys;
};

/// In the order of `Button`.
constexpr std::array<Binding, 8> bindings{{{"left", {SDL_SCANCODE_LEFT, SDL_SCANCODE_A}},
                                           {"right", {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D}},
                                           {"up", {SDL_SCANCODE_UP, SDL_SCANCODE_W}},
                                           {"down", {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}},
                                           {"jump", {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z}},
                                           {"attack", {SDL_SCANCODE_X, SDL_SCANCODE_J}},
                                           {"choose", {SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE}},
                                           {"pause", {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_P}}}};

}  // namespace

void Controls::set(Button button, bool down) {
  if (down && !held(button)) pressed_.set(static_cast<int>(button));
  held_.set(static_cast<int>(button), down);
}

void Controls::set(SDL_Scancode key, bool down) {
  for (std::size_t i = 0; i < bindings.size(); ++i) {
    if (std::ranges::count(bindings[i].keys, key) > 0) set(static_cast<Button>(i), down);
  }
}

anima::Result<Script> Script::read(const std::filesystem::path& file) {
  std::ifstream lines(file);
  if (!lines) return anima::Error(file.string() + ": it cannot be read");
  Script script;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    std::istringstream words(line);
    if ((words >> std::ws).eof() || words.peek() == '#') continue;
    double at = 0;
    double held = 0;
    std::string name;
    words >> at >> name >> held;
    const auto* binding = std::ranges::find(bindings, name, &Binding::name);
    if (!words || binding == bindings.end()) {
      return anima::Error(file.string() + ":" + std::to_string(number) +
                          ": expected a time, a button and a length, as in `1.5 jump 0.2`");
    }
    for (const bool down : {true, false}) {
      const Change change{anima::seconds(down ? at : at + held),
                          static_cast<Button>(binding - bindings.begin()), down};
      script.changes_.insert(
          std::ranges::upper_bound(script.changes_, change.time, {}, &Change::time), change);
    }
  }
  return script;
}

void Script::play(anima::Time now, Controls& controls) {
  for (; !done() && changes_.front().time <= now; changes_.pop_front()) {
    controls.set(changes_.front().button, changes_.front().down);
  }
}

}  // namespace lamplight
