#include "figure/pose/blend.hpp"

#include <cmath>

namespace anima::detail {

Mix::Mix(const FigureData& figure, const LocalPose& base, const LocalPose& room)
    : figure_(figure), base_(base), change_(room) {
  std::fill_n(change_.values, change_.size(), 0.f);
}

void Mix::add(const ClipSample& clip, float weight) const {
  if (weight <= 0 || clip.tracks.clip() == nullptr) return;
  const LocalPose sampled = change_.next();
  const std::size_t size = sampled.size();
  std::copy_n(base_.values, size, sampled.values);
  sample(figure_, clip, sampled);
  for (std::size_t i = 0; i < size; ++i) {
    change_.values[i] += (sampled.values[i] - base_.values[i]) * weight;
  }
}

void replace_by(const LocalPose& change, const LocalPose& below) {
  const std::size_t size = below.size();
  for (std::size_t i = 0; i < size; ++i) below.values[i] += change.values[i];
}

void combine(const LocalPose& change, const LocalPose& below) {
  for (std::size_t c = 0; c < channel_count; ++c) {
    const auto channel = static_cast<Channel>(c);
    const float* from = change.row(channel);
    float* to = below.row(channel);
    for (std::size_t n = 0; n < below.stride; ++n) {
      to[n] += multiplies(channel) ? to[n] * from[n] : from[n];
    }
  }
}

float turns_toward(float from, float to) {
  const float apart = from - to;
  return std::abs(apart) > 180.001f ? 360 * std::round(apart / 360) : 0;
}

}  // namespace anima::detail
