#include "figure/playback/crossfade.hpp"

namespace anima::detail {

Weights weights_of(const Crossfade& fade) {
  if (fade.count == 0) return {1};
  float progress = progress_of(fade);
  Weights weights{};
  std::copy_n(fade.shares.begin(), fade.count, weights.begin());
  if (fade.count == max_outgoing) {
    // Of equals, the latest drains: an earlier one may be the `TurnOrigin` of the two others.
    float& lightest = *std::min_element(weights.rbegin() + 1, weights.rend());
    const float wait = lightest;
    lightest = std::max(0.f, wait - progress);
    progress = std::max(0.f, progress - wait) / (1 - wait);
  }
  const float incoming = smooth_step(progress);
  const float scale = (1 - incoming) / (weights[0] + weights[1] + weights[2]);
  for (float& weight : weights) weight *= scale;
  weights[fade.count] = incoming;
  return weights;
}

std::array<int, max_outgoing + 1> begin_fade(Crossfade& fade, Time length) {
  const Weights weights = weights_of(fade);
  std::array<int, max_outgoing + 1> places{-1, -1, -1, -1};
  fade = {0, {}, {}, length};
  for (std::size_t i = 0; i < weights.size() && length > Time{}; ++i) {
    if (!(weights[i] > 0)) continue;
    places[i] = fade.count++;
    fade.shares[places[i]] = weights[i];
  }
  return places;
}

}  // namespace anima::detail
