#include "figure/playback/crossfade.hpp"

#include <algorithm>

#include "core/access.hpp"
#include "figure/model/clip_data.hpp"

namespace anima::detail {

Weights weights_of(const Crossfade& fade) {
  Weights weights;
  if (fade.count == 0) return weights;
  auto progress = static_cast<float>(fade.elapsed.seconds() / fade.length.seconds());
  std::array<float, 3>& shares = weights.outgoing;
  for (int i = 0; i < fade.count; ++i) shares[i] = fade.takes[i].share;
  if (fade.count == static_cast<int>(shares.size())) {
    float& lightest = *std::min_element(shares.begin(), shares.end());
    const float wait = lightest;
    lightest = std::max(0.f, wait - progress);
    progress = std::max(0.f, progress - wait) / (1 - wait);
  }
  weights.incoming = std::min(1.f, progress * progress * (3 - 2 * progress));
  const float scale = (1 - weights.incoming) / (shares[0] + shares[1] + shares[2]);
  for (float& share : shares) share *= scale;
  return weights;
}

void begin_fade(Crossfade& fade, Take leaving, Time length) {
  const Weights weights = weights_of(fade);
  Crossfade next{.count = 0, .elapsed = {}, .length = length};
  const auto keep = [&](Take take, float weight) {
    take.share = weight;
    if (weight > 0 && length > Time{}) next.takes[next.count++] = take;
  };
  for (int i = 0; i < fade.count; ++i) keep(fade.takes[i], weights.outgoing[i]);
  if (fade.count == 0) leaving.mark = leaving.time;
  keep(leaving, weights.incoming);
  fade = next;
}

void move_take(Take& take, Time by) {
  const ClipData* clip = Access::data(take.clip);
  if (clip == nullptr) return;
  const Time to = take.time + by;
  take.time = clip->wrap(to);
  if (take.time == to) return;
  constexpr std::int64_t most = 1 << 30;
  take.laps = static_cast<std::int32_t>(std::clamp(take.laps + clip->lap(to), -most, most));
  take.mark -= to - take.time;
}

}  // namespace anima::detail
