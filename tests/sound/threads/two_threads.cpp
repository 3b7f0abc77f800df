// Plays, changes, releases, stops and reloads on one thread while another renders, under
// ThreadSanitizer.

#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <deque>
#include <memory>
#include <string>
#include <thread>

#include "core/access.hpp"
#include "core/evaluator.hpp"
#include "sound/live/live_def.hpp"

namespace {

using namespace anima;

/// Every other version holds, and has an input for its gain.
detail::VoiceDef beep(std::size_t version) {
  detail::VoiceDef voice{
      .name = "beep", .duration = 0.02f, .partials = {{}}, .noise = detail::NoiseDef{}};
  if (version % 2 == 0) return voice;
  const auto live = std::make_shared<detail::LiveDef>();
  live->hold = true;
  live->release = 0.005f;
  live->limit = 3;
  live->inputs.push_back({"level", 1});
  live->formulas.push_back({.program = {{make_step(detail::Operation::variable, 0)}}});
  live->peak = 2.5f;
  voice.live = live;
  return voice;
}

/// Gives how many of the changes were taken.
int change(Mixer& mixer, Sound sound, const std::string& bus, std::uint32_t turn) {
  const float value = static_cast<float>(turn % 10) / 10;
  int taken = mixer.set(sound, {.gain = value, .pitch = 300 + 100 * value, .pan = value}) ? 1 : 0;
  taken += mixer.set(sound, "level", value) ? 1 : 0;
  if (turn % 5 == 0) mixer.set_bus(bus, {.gain = 1, .mute = turn % 3 == 0, .pause = turn % 4 == 0});
  if (turn % 11 == 0) mixer.duck("main", bus, {.gain = value});
  if (turn % 2 == 0 && mixer.playing(sound)) mixer.release(sound);
  return taken;
}

/// Returns once `count` sounds have been accepted, which takes the audio thread's help. Gives how
/// many changes were taken.
int play_sounds(Mixer& mixer, std::deque<detail::VoiceDef>& versions, std::uint32_t count) {
  const detail::VoiceDef* slot = nullptr;
  const auto voice = detail::Access::handle<Voice>(&slot);
  std::string bus;
  Sound last;
  int changes = 0;
  for (std::uint32_t played = 0; played < count;) {
    if (played / 100 == versions.size()) {
      slot = &versions.emplace_back(beep(versions.size()));
      if (mixer.add_bus(std::to_string(played))) bus = std::to_string(played);
    }
    // What waits on a paused bus waits for good, so those sounds have no delay.
    const Sound sound = mixer.play(
        voice, played % 2 == 0 ? SoundOptions{.delay = frames(played % 300, 48000), .seed = played}
                               : SoundOptions{.bus = bus});
    if (!sound) {
      std::this_thread::yield();
      continue;
    }
    ++played;
    changes += change(mixer, last, bus, played);
    last = sound;
    if (played % 3 == 0) mixer.stop(sound);
    if (played % 7 == 0) {
      mixer.play(std::array<Cue, 2>{{{.voice = voice}, {.voice = voice, .holder = 1}}});
    }
    if (played % 13 == 0) mixer.play(Cue{.holder = 1, .release = true});
    if (played % 500 == 250) mixer.stop_all();
    if (mixer.sounding() > 4) return 0;
  }
  return changes;
}

}  // namespace

int main() {
  std::deque<detail::VoiceDef> versions;
  Mixer mixer{{.sample_rate = 48000, .voices = 4}};
  // Relaxed, so that only the mixer orders the two threads.
  std::atomic<bool> done{false};
  float peak = 0;
  std::thread audio{[&] {
    std::array<float, 200> block{};
    while (!done.load(std::memory_order_relaxed)) {
      mixer.render(block);
      for (const float sample : block) peak = std::max(peak, std::abs(sample));
      std::this_thread::yield();
    }
  }};
  const int changes = play_sounds(mixer, versions, 2000);
  done.store(true, std::memory_order_relaxed);
  audio.join();

  std::printf("%zu versions of the voice, %d changes, peak %.3f\n", versions.size(), changes,
              static_cast<double>(peak));
  return versions.size() == 20 && changes > 500 && peak > 0.1f && peak < 1 ? 0 : 1;
}
