#include "sound/render_voice.hpp"

#include "core/access.hpp"
#include "sound/synthesiser.hpp"

namespace anima::detail {

std::vector<float> render_voice(const VoiceDef& voice, const RenderOptions& options) {
  if constexpr (built_with_live_sound) {
    if (voice.live) return perform_voice(voice, options);
  }
  const sound::Kernels& kernels = sound::best_kernels();
  sound::Synthesiser synthesiser{voice, options.pitch, options.sample_rate, options.seed};
  std::vector<float> samples;
  samples.reserve(static_cast<std::size_t>(synthesiser.frames_left()));
  sound::SynthesiserCache cache;
  sound::Chunk chunk;
  while (synthesiser.frames_left() > 0) {
    const int count = synthesiser.next(kernels, cache, chunk);
    samples.insert(samples.end(), chunk.begin(), chunk.begin() + count);
  }
  return samples;
}

std::vector<float> render_voice(Voice voice, const RenderOptions& options) {
  return voice ? render_voice(*Access::data(voice), options) : std::vector<float>{};
}

}  // namespace anima::detail
