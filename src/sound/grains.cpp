#include "sound/grains.hpp"

namespace anima::detail::sound {
namespace {

struct Crackle {
  double start;
  float strength;
};

/// One falls at random in each cell of time, except that the first is at once and at full strength.
Crackle crackle_in(std::int32_t cell, double cell_seconds, double length, std::uint32_t key) {
  if (cell == 0) return {0, 1};
  const std::uint32_t counter = ~key + 2 * static_cast<std::uint32_t>(cell);
  return {cell * cell_seconds + random_fraction(counter) * (cell_seconds - length),
          crackle_strength(random_fraction(counter + 1))};
}

}  // namespace

void cut_into_grains(float grains, std::uint32_t key, double time, double frame_seconds,
                     Chunk& envelope) {
  const double cell_seconds = 1.0 / grains;
  const double length = crackle_length(cell_seconds);
  const auto step = static_cast<float>(frame_seconds / length);
  const auto last = static_cast<std::int32_t>((time + chunk_frames * frame_seconds) * grains);
  Chunk gate{};
  for (auto cell = static_cast<std::int32_t>(time * grains); cell <= last; ++cell) {
    const Crackle crackle = crackle_in(cell, cell_seconds, length, key);
    const double progress = (time - crackle.start) / length;
    if (progress >= 1 || progress + chunk_frames * step <= 0) continue;
    for (int i = 0; i < chunk_frames; ++i) {
      const float x = static_cast<float>(progress) + static_cast<float>(i) * step;
      if (x > 0 && x < 1) gate[i] = crackle_shape(crackle.strength, x);
    }
  }
  for (int i = 0; i < chunk_frames; ++i) envelope[i] *= gate[i];
}

}  // namespace anima::detail::sound
