// Two seconds of tweens, figures and voices, which need no feature of `ANIMA_WITHOUT`.

#include <array>
#include <vector>

#include "assets.hpp"
#include "report.hpp"

using namespace anima;
using namespace anima::report;
using namespace std::chrono_literals;

int main() {
  const Result<Library> library = Library::from_pack(assets());
  if (!library) return 1;
  std::vector<Player> players;
  for (const Figure figure : library->figures()) players.emplace_back(figure);

  int frame = 0;
  std::array<float, 4> values{};
  Color tint = Color::hex(0x3050c0);
  Spring<float> spring;
  Tweener tweens;
  tweens.play(sequence(to(&values[0], 1.f, 330ms, ease::out_elastic),
                       call([&] { event(frame, "between"); }),
                       parallel(to(&values[1], 1.f, 170ms, ease::in_out_sine).yoyo().repeat(3),
                                to(&tint, Color::hex(0xf0c080), 700ms, ease::out_expo)))
                  .on_complete([&] { event(frame, "complete"); }));
  tweens.play(to(&values[2], 1.f, 1500ms, ease::out_bounce));
  for (std::size_t at = 0; at < players.size(); ++at) {
    const auto release = [&, at] { players[at].play(library->clip("release"), {.fade = 80ms}); };
    tweens.play(sequence(delay(400ms + at * 190ms), call(release)));
  }

  Mixer mixer{{.sample_rate = 22050, .voices = 4}};
  std::vector<float> samples(2 * 441);
  DrawList list;
  for (; frame < 100; ++frame) {
    const Time step = frames(1, 50);
    tweens.update(step);

    values[3] = spring.update(1, step);
    print("values", values);
    print("values", std::array{tint});

    list.clear();
    Vec2 at{40, 60};
    for (Player& player : players) {
      for (const Cue& cue : player.update(step)) {
        event(frame, cue.name, cue.offset);
        mixer.play(cue);
      }
      print_pose(player);
      list.add(player, {.at = at, .scale = 24});
      at.x += 80;
    }
    mixer.render(samples);
    print("samples", samples);
    if (frame % 15 == 0) print_pictures(list);
  }
}
