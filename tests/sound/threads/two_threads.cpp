// Plays, stops and reloads on one thread while another renders, under ThreadSanitizer.

#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdio>
#include <deque>
#include <thread>

#include "core/access.hpp"
#include "sound/voice_def.hpp"

namespace {

using namespace anima;

/// Returns once `count` sounds have been accepted, which takes the audio thread's help.
void play_sounds(Mixer& mixer, std::deque<detail::VoiceDef>& versions, std::uint32_t count) {
  const detail::VoiceDef* slot = nullptr;
  const auto voice = detail::Access::handle<Voice>(&slot);
  for (std::uint32_t played = 0; played < count;) {
    if (played / 100 == versions.size()) {
      slot = &versions.emplace_back(detail::VoiceDef{
          .name = "beep", .duration = 0.02f, .partials = {{}}, .noise = detail::NoiseDef{}});
    }
    const Sound sound = mixer.play(voice, {.delay = frames(played % 300, 48000), .seed = played});
    if (!sound) {
      std::this_thread::yield();
      continue;
    }
    ++played;
    if (played % 3 == 0) mixer.stop(sound);
    if (played % 7 == 0) mixer.play(std::array<Cue, 2>{{{.voice = voice}, {.voice = voice}}});
    if (played % 500 == 250) mixer.stop_all();
    if (mixer.sounding() > 4) return;
  }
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
  play_sounds(mixer, versions, 2000);
  done.store(true, std::memory_order_relaxed);
  audio.join();

  std::printf("%zu versions of the voice, peak %.3f\n", versions.size(), static_cast<double>(peak));
  return versions.size() == 20 && peak > 0.1f && peak < 1 ? 0 : 1;
}
