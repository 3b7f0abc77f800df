// The kernels of kernels.cpp, with one frame in each lane.

#include "sound/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sound/kernels/kernels_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && !HWY_HAVE_SCALABLE
#include "sound/kernels/bank-inl.hpp"
#include "sound/kernels/glide-inl.hpp"
#include "sound/kernels/waves-inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace anima::detail::sound::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

const Kernels* target_kernels() { return &plain_kernels(); }

#else
namespace {

void envelope(Decay decay, Attack attack, Chunk& out) {
  const Floats factor = level_factor(decay);
  Floats levels = levels_at(decay, frames_from(0));
  for (int i = 0; i < chunk_frames; i += lanes, levels *= factor) {
    Floats values = levels;
    if (attack.start < 1) {
      const Floats progress = hn::MulAdd(frames_from(i), all(attack.step), all(attack.start));
      const Floats root = sines(all(0.25f) * unit_clamp(progress));
      values *= root * root;
    }
    hn::StoreU(values, d, out.data() + i);
  }
}

void add_sine(Chirp phase, Decay decay, Chunk& out) {
  if (phase.bend == 0) {
    const SteadyPhase steady{phase, decay};
    for (int i = 0; i < chunk_frames; i += lanes) {
      hn::StoreU(load(out, i) + steady.sin_from(i), d, out.data() + i);
    }
    return;
  }
  const Floats factor = level_factor(decay);
  Floats levels = levels_at(decay, frames_from(0));
  for (int i = 0; i < chunk_frames; i += lanes, levels *= factor) {
    add_product(levels, sines(at(phase, frames_from(i))), out.data() + i);
  }
}

void mix(std::span<const float> mono, Gains gains, float* left, float* right) {
  const auto add_vector = [&](std::size_t i) HWY_ATTR {
    const Floats samples = hn::LoadU(d, mono.data() + i);
    add_product(all(gains.left), samples, left + i);
    add_product(all(gains.right), samples, right + i);
  };
  // The usual length has a loop of its own, which the compiler unrolls.
  if (mono.size() == chunk_frames) {
    for (std::size_t i = 0; i < chunk_frames; i += lanes) add_vector(i);
    return;
  }
  std::size_t i = 0;
  for (; i + lanes <= mono.size(); i += lanes) add_vector(i);
  for (; i < mono.size(); ++i) {
    left[i] += gains.left * mono[i];
    right[i] += gains.right * mono[i];
  }
}

#ifdef ANIMA_WITHOUT_LIVE_SOUND
constexpr Kernels kernels{envelope, add_sine, add_wave, add_noise,
                          mix,      tabulate, add_bank, mix_banks};
#else
constexpr Kernels kernels{envelope, add_sine,  add_wave,       add_noise, mix,       tabulate,
                          add_bank, mix_banks, tabulate_glide, add_glide, mix_glides};
#endif

}  // namespace

const Kernels* target_kernels() { return &kernels; }

#endif

}  // namespace anima::detail::sound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail::sound {

HWY_EXPORT(target_kernels);

const Kernels& best_kernels() { return *HWY_DYNAMIC_DISPATCH(target_kernels)(); }

}  // namespace anima::detail::sound
#endif
