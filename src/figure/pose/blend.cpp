#include "figure/pose/blend.hpp"

#include <bit>
#include <cmath>

namespace anima::detail {

namespace {

template <class Visit>
void for_each_channel(unsigned bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<Channel>(std::countr_zero(bits)));
}

}  // namespace

void Mix::add(const ClipSample& clip, float weight) {
  if (weight <= 0 || clip.tracks.clip() == nullptr) return;
  const unsigned channels = clip.tracks.clip()->channels;
  const LocalPose sampled = change_.next();
  const std::size_t stride = sampled.stride;
  for_each_channel(channels, [&](Channel channel) {
    const float* base = base_.row(channel);
    fill_row(stride, sampled.row(channel), [=](std::size_t n) { return base[n]; });
  });
  sample(figure_, clip, sampled);
  for_each_channel(channels, [&](Channel channel) {
    const float* given = sampled.row(channel);
    const float* base = base_.row(channel);
    float* sum = change(channel);
    fill_row(stride, sum, [=](std::size_t n) { return sum[n] + (given[n] - base[n]) * weight; });
  });
}

float* Mix::change(Channel channel) {
  const unsigned bit = 1U << static_cast<unsigned>(channel);
  float* row = change_.row(channel);
  if ((changed_ & bit) == 0) fill_row(change_.stride, row, [](std::size_t) { return 0.f; });
  changed_ |= bit;
  return row;
}

void Mix::restrict_to(std::span<const std::uint8_t> mask) {
  // The row in which clips were sampled is free again.
  float* const kept = change_.next().values;
  for (std::size_t n = 0; n < change_.stride; ++n) {
    kept[n] = n < change_.nodes.size() ? mask[change_.nodes[n].part] : 0;
  }
  for_each_channel(changed_, [&](Channel channel) {
    float* row = change_.row(channel);
    fill_row(change_.stride, row, [=](std::size_t n) { return kept[n] != 0 ? row[n] : 0; });
  });
}

void Mix::apply(const LocalPose& below, bool as_track) const {
  for_each_channel(changed_, [&](Channel channel) {
    const float* by = change_.row(channel);
    float* row = below.row(channel);
    if (as_track && multiplies(channel)) {
      fill_row(below.stride, row, [=](std::size_t n) { return row[n] + row[n] * by[n]; });
    } else {
      fill_row(below.stride, row, [=](std::size_t n) { return row[n] + by[n]; });
    }
  });
}

void blend_two(const FigureData& figure, const ClipSample& first, const ClipSample& second,
               float share, const LocalPose& pose) {
  const unsigned channels = first.tracks.clip()->channels | second.tracks.clip()->channels;
  const LocalPose other = pose.next();
  for_each_channel(channels, [&](Channel channel) {
    const float* base = pose.row(channel);
    fill_row(pose.stride, other.row(channel), [=](std::size_t n) { return base[n]; });
  });
  sample(figure, first, pose);
  sample(figure, second, other);
  for_each_channel(channels, [&](Channel channel) {
    const float* to = other.row(channel);
    float* row = pose.row(channel);
    fill_row(pose.stride, row, [=](std::size_t n) { return row[n] + (to[n] - row[n]) * share; });
  });
}

float turns_toward(float from, float to) {
  const float apart = from - to;
  return std::abs(apart) > 180.001f ? 360 * std::round(apart / 360) : 0;
}

}  // namespace anima::detail
