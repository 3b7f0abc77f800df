// The part of `render_voice` that is for voices of live sound. It plays them on a mixer.

#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "core/access.hpp"
#include "core/sort.hpp"
#include "sound/live/live_def.hpp"
#include "sound/render_voice.hpp"

namespace anima::detail {

std::vector<float> perform_voice(const VoiceDef& voice, const RenderOptions& options) {
  // Every move may fall on one frame, and a mixer has room for eight changes a voice.
  Mixer mixer{
      {.sample_rate = options.sample_rate,
       .voices = static_cast<int>(std::min<std::size_t>(options.moves.size() / 8 + 1, 4096))}};
  const VoiceDef* const slot = &voice;
  const Sound sound =
      mixer.play(Access::handle<Voice>(&slot), {.pitch = options.pitch, .seed = options.seed});

  std::vector<float> samples;
  const auto render_until = [&](std::size_t end) {
    std::array<float, 512> stereo;
    while (samples.size() < end && mixer.playing(sound)) {
      const std::size_t frames = std::min(end - samples.size(), stereo.size() / 2);
      mixer.render(std::span{stereo}.first(2 * frames));
      for (std::size_t i = 0; i < frames; ++i) samples.push_back(stereo[2 * i]);
    }
  };
  const auto frame_of = [&](double time) {
    return static_cast<std::size_t>(std::round(std::max(0.0, time) * options.sample_rate));
  };
  const std::size_t least =
      frame_of(voice.live->hold ? options.hold + voice.live->release : voice.duration);
  if (sound) samples.reserve(least + 512);
  const auto release_by = [&](double time) {
    if (time < options.hold) return;
    render_until(frame_of(options.hold));
    mixer.release(sound);
  };

  std::vector<const InputMove*> moves;
  moves.reserve(options.moves.size());
  for (const InputMove& move : options.moves) moves.push_back(&move);
  sort_items(std::span{moves}, [](const InputMove* a, const InputMove* b) {
    return std::pair{a->time, a} < std::pair{b->time, b};
  });
  for (const InputMove* move : moves) {
    release_by(move->time);
    render_until(frame_of(move->time));
    mixer.set(sound, move->input, move->value, seconds(move->over));
  }
  release_by(options.hold);
  render_until(std::numeric_limits<std::size_t>::max());

  // The last block ran past the end.
  while (samples.size() > least && samples.back() == 0) samples.pop_back();
  return samples;
}

}  // namespace anima::detail
