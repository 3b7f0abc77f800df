// Two seconds of every feature of `ANIMA_WITHOUT`: a machine with IK and sway, strokes, masks,
// morphs, live text, and a held voice on a bus.

#include <array>
#include <string>
#include <vector>

#include "assets.hpp"
#include "report.hpp"

using namespace anima;
using namespace anima::report;
using namespace std::chrono_literals;

int main() {
  const Result<Library> library = Library::from_pack(assets());
  if (!library) return 1;
  Animator hero{library->figure("hero")};
  Animator face{library->figure("ui_face")};
  Animator ring{library->figure("ui_progress_ring")};
  Animator button{library->figure("ui_button")};

  Mixer mixer{{.sample_rate = 22050, .voices = 4}};
  mixer.add_bus("motors");
  const Sound engine = mixer.play(library->voice("engine"), {.pitch = 110, .bus = "motors"});
  if (!engine) return 1;
  std::vector<float> samples(2 * 441);
  DrawList list;
  for (int frame = 0; frame < 100; ++frame) {
    const float share = static_cast<float>(frame) / 80;
    hero.set("speed", 4 * share);
    hero.move_to({.at = {3 * share * share, 0}});
    hero.aim("head", {3, -4 * share});
    face.set("mood", static_cast<float>(frame / 25 % 5));
    ring.set("progress", share);
    button.set("down", frame > 40);
    button.set_text("label", std::to_string(frame));
    if (frame == 30) hero.fire("attack");
    if (frame == 20) mixer.set(engine, "rpm", 0.9f, 500ms);
    if (frame == 50) mixer.set_bus("motors", {.gain = 0.5f, .over = 200ms});
    if (frame == 85) mixer.release(engine);

    list.clear();
    Vec2 at{30, 70};
    for (Animator* animator : {&hero, &face, &ring, &button}) {
      for (const Cue& cue : animator->update(frames(1, 50))) {
        event(frame, cue.name, cue.offset);
        mixer.play(cue);
      }
      print_pose(*animator);
      list.add(*animator, {.at = at, .scale = 20});
      at.x += 56;
    }
    print("values", std::array{static_cast<float>(hero.time().seconds())});
    mixer.render(samples);
    print("samples", samples);
    if (frame % 15 == 0) print_pictures(list);
  }
}
