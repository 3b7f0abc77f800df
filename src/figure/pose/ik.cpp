#include "figure/pose/ik.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/maths.hpp"
#include "figure/pose/constrain.hpp"

namespace anima::detail {
namespace {

/// Lays bones of these lengths end to end, each turned from the one before by `bend`, and gives
/// where the last one ends.
Vec2 curl(std::span<const float> lengths, Vec2 bend, std::span<Vec2> bones) {
  Vec2 heading{1, 0};
  Vec2 end;
  for (std::size_t k = 0; k < lengths.size(); ++k) {
    end += bones[k] = heading * lengths[k];
    heading = turned(heading, bend);
  }
  return end;
}

/// The law of cosines.
Vec2 bend_of_two(double first, double second, double distance) {
  if (!(first * second > 0)) return {1, 0};
  const double cosine = std::clamp(
      (distance * distance - first * first - second * second) / (2 * first * second), -1.0, 1.0);
  return {static_cast<float>(cosine), static_cast<float>(std::sqrt(1 - cosine * cosine))};
}

/// The least even bend that brings the end within `distance`, or else the one that comes nearest.
/// It steps until it has passed the answer, and then halves the step.
Vec2 bend_of_many(std::span<const float> lengths, float distance, std::span<Vec2> room) {
  const auto span_at = [&](float angle) { return length(curl(lengths, heading_of(angle), room)); };
  const float step = 30 / static_cast<float>(lengths.size());
  float angle = 0;
  float span = span_at(0);
  if (!(span > distance)) return {1, 0};
  while (true) {
    const float next = span_at(angle + step);
    if (!(next > distance)) break;
    if (!(next < span)) return heading_of(angle);
    span = next;
    angle += step;
  }
  float half = step;
  for (int round = 0; round < 22; ++round) {
    half /= 2;
    if (span_at(angle + half) > distance) angle += half;
  }
  return heading_of(angle);
}

Vec2 sum_of(std::span<const Vec2> bones) {
  Vec2 sum;
  for (const Vec2 bone : bones) sum += bone;
  return sum;
}

/// Turns the bones from `first` on about that one's joint, so that their end faces the target.
void point_at(std::span<Vec2> bones, std::size_t first, Vec2 target) {
  const std::span<Vec2> moved = bones.subspan(first);
  const Vec2 turn = turn_between(sum_of(moved), target - sum_of(bones.first(first)));
  for (Vec2& bone : moved) bone = turned(bone, turn);
}

}  // namespace

void reach(std::span<Vec2> bones, Vec2 target, bool clockwise) {
  std::array<float, max_ik_chain> room;
  const std::span<float> lengths = std::span{room}.first(bones.size());
  std::transform(bones.begin(), bones.end(), lengths.begin(), [](Vec2 v) { return length(v); });
  const Vec2 first_heading = turn_between({1, 0}, bones.front());
  const float distance = length(target);

  Vec2 bend = bones.size() == 1   ? Vec2{1, 0}
              : bones.size() == 2 ? bend_of_two(lengths[0], lengths[1], distance)
                                  : bend_of_many(lengths, distance, bones);
  if (!clockwise) bend.y = -bend.y;
  const Vec2 end = curl(lengths, bend, bones);
  // With the target or the end on the first joint, any direction would do: keep the clips'.
  const bool has_direction = distance > 0 && dot(end, end) > 0;
  const Vec2 turn = has_direction ? turn_between(end, target) : first_heading;
  for (Vec2& bone : bones) bone = turned(bone, turn);

  // Bones of very different lengths cannot fold tightly by an even bend. Cyclic coordinate descent
  // takes them the rest of the way.
  if (bones.size() <= 2 || length(end) <= distance * 1.0001f) return;
  for (int round = 0; round < 64; ++round) {
    for (std::size_t k = bones.size(); k-- > 0;) point_at(bones, k, target);
  }
}

}  // namespace anima::detail
