#include "export/vector/vector_shape.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace anima::exports {
namespace {

/// What a player makes of a channel, at a sample or between two.
float read(const Channel& channel, std::size_t row, double sample) {
  const std::vector<double>& values = channel.values[row];
  if (channel.constant()) return static_cast<float>(values[0]);
  std::size_t key = 1;
  while (channel.keys[key].place < sample) ++key;
  const double from = channel.keys[key - 1].place;
  const double share = (sample - from) / (channel.keys[key].place - from);
  return static_cast<float>(std::lerp(values[key - 1], values[key], share));
}

Affine played(const VectorShape& shape, double sample) {
  return Affine::translate({read(shape.position, 0, sample), read(shape.position, 1, sample)}) *
         Affine::rotate(read(shape.rotation, 0, sample)) *
         Affine::scale(read(shape.scale, 0, sample), read(shape.scale, 1, sample)) *
         Affine::rotate(read(shape.inner_rotation, 0, sample));
}

/// How far, in pixels, a player strays from `motion` at its 121 samples and between them.
template <class Motion>
float worst_miss(Motion motion) {
  ItemTrack track;
  track.outline.set(
      0, std::make_shared<Contours>(Contours::of(Outline::rectangle({{-1, -1}, {1, 1}}))));
  track.fill.set(0, {});
  track.opacity.set(0, 1);
  SampleTimes times{std::vector<double>(121), std::vector<bool>(121)};
  for (std::size_t i = 0; i <= 120; ++i) {
    track.matrix.set(i, motion(static_cast<float>(i) / 120));
    times.places[i] = static_cast<double>(i);
  }
  const VectorShape shape = vector_shape(track, times, {});
  float worst = 0;
  for (int half = 0; half <= 240; ++half) {
    for (const Segment& side : shape.contour(0, 0)) {
      const Vec2 corner{std::copysign(1.f, side.start.x), std::copysign(1.f, side.start.y)};
      const Vec2 truth = motion(static_cast<float>(half) / 240) * corner;
      worst = std::max(worst, length(played(shape, half / 2.0) * side.start - truth));
    }
  }
  return worst;
}

TEST(VectorShape, FollowsAnyShearBetweenItsSamplesToo) {
  std::mt19937 random{8};
  std::uniform_real_distribution<float> any{-1, 1};
  for (int trial = 0; trial < 300; ++trial) {
    const float spin = 720 * any(random);
    const float squash = 0.5f * any(random);
    const float rest = 180 * any(random);
    const float twist = 360 * any(random);
    const float own = trial % 2 == 0 ? 1 : 1 + 0.4f * any(random);
    const float miss = worst_miss([&](float t) {
      const float stretch = std::exp(squash * std::sin(7 * t));
      return Affine::translate({100 * t, 0}) * Affine::rotate(spin * t) *
             Affine::scale(30 * stretch, 30 / stretch) * Affine::rotate(rest + twist * t) *
             Affine::scale(own, 1 / own);
    });
    EXPECT_LT(miss, 0.6f) << "trial " << trial;
  }
}

TEST(VectorShape, FollowsAScaleThroughZeroAndIntoAMirror) {
  EXPECT_LT(worst_miss([](float t) { return Affine::rotate(30) * Affine::scale(40 - 80 * t); }),
            0.3f);
  EXPECT_LT(
      worst_miss([](float t) { return Affine::rotate(90 * t) * Affine::scale(40 - 80 * t, 40); }),
      0.3f);
}

}  // namespace
}  // namespace anima::exports
