// The cues that carry a `Signature`: those of a clip that name their own, and those of states.

#include "core/access.hpp"
#include "figure/model/figure_data.hpp"
#include "figure/model/signature.hpp"
#include "figure/playback/cue_run.hpp"

namespace anima::detail {
namespace {

Voice voice_of(const Signature& signature, const FigureData& figure) {
  if (figure.voice_handles != nullptr) {
    const auto named = figure.voice_handles->find(signature.voice.get());
    if (named != figure.voice_handles->end()) return named->second;
  }
  return Access::handle<Voice>(&signature.voice_slot);
}

}  // namespace

void apply_signature(const Signature& signature, const FigureData& figure, Cue& cue) {
  if (signature.voice) cue.voice = voice_of(signature, figure);
  if (signature.haptic) cue.haptic = signature.haptic->pulses;
  cue.pitch = signature.pitch.value_or(cue.pitch);
  cue.gain = signature.gain;
  if (!signature.vary.any()) return;
  const Vary::Picked picked = signature.vary.pick(Vary::Owner::cue, cue.seed, cue.count);
  cue.pitch *= picked.pitch;
  cue.gain *= picked.gain;
  cue.seed = picked.seed;
}

Cue cue_of(const StateCue& event, const FigureData& figure, std::uint32_t seed) {
  Cue cue{.name = event.state->name,
          .offset = event.offset,
          .pitch = figure.def->pitch,
          .seed = seed,
          .layer = event.layer,
          .count = event.count,
          .holder = event.holder,
          .release = event.release};
  if (!event.release) apply_signature(*event.state->signature, figure, cue);
  return cue;
}

}  // namespace anima::detail
