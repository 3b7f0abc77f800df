#include "check/measure/flash_counter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace anima::check {
namespace {

/// A pixel's relative luminance on black and on white, and WCAG's measure of its saturated red.
using Look = std::array<float, 3>;

/// The least change of each that counts.
constexpr Look steps{0.1f, 0.1f, 20};
/// A change counts only if its lower end is under this.
constexpr Look ceilings{0.8f, 0.8f, 1e9f};

constexpr int quarter_of_a_field = field_width * field_height / 4;

/// WCAG adds up flashes that occur "concurrently", and does not say how closely. Within a twentieth
/// of a second, at least two in five pixels that flash four times a second change, whatever their
/// phases, while a limb sweeps only part of its arc.
constexpr int moments_a_second = 20;

/// From sRGB. It runs past 255 for the rounding of a colour plus its ground.
const auto linear = [] {
  std::array<float, 512> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const float v = std::min(static_cast<float>(level) / 255, 1.f);
    table[level] = v <= 0.04045f ? v / 12.92f : std::pow((v + 0.055f) / 1.055f, 2.4f);
  }
  return table;
}();

Look look_of(std::uint32_t pixel) {
  const auto rgba = std::bit_cast<std::array<std::uint8_t, 4>>(pixel);
  const auto luminance = [&](int ground) {
    return 0.2126f * linear[rgba[0] + ground] + 0.7152f * linear[rgba[1] + ground] +
           0.0722f * linear[rgba[2] + ground];
  };
  const float red = linear[rgba[0]];
  const float others = linear[rgba[1]] + linear[rgba[2]];
  return {luminance(0), luminance(255 - rgba[3]), red >= 4 * others ? (red - others) * 320 : 0};
}

}  // namespace

inline bool FlashCounter::Swing::turns(float value, float step, float ceiling) {
  low = std::min(low, value);
  high = std::max(high, value);
  if (high - low < step) return false;
  const bool rises = direction <= 0 && value - low >= step && low < ceiling;
  const bool falls = direction >= 0 && high - value >= step && value < ceiling;
  if (!rises && !falls) return false;
  direction = rises ? 1 : -1;
  low = high = value;
  return true;
}

FlashCounter::FlashCounter(int frames_a_second, const FlashPicture& first)
    : frames_a_second_(frames_a_second), last_(first), swings_(first.size()) {
  for (std::size_t pixel = 0; pixel < first.size(); ++pixel) {
    const Look look = look_of(first[pixel]);
    for (std::size_t kind = 0; kind < kinds; ++kind)
      swings_[pixel][kind] = {look[kind], look[kind]};
  }
}

void FlashCounter::watch(int frame, const FlashPicture& picture) {
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    std::deque<Change>& changes = changes_[kind];
    while (!changes.empty() && changes.front().frame <= frame - frames_a_second_) {
      --swings_[changes.front().pixel][kind].changes;
      changes.pop_front();
    }
  }
  for (std::size_t pixel = 0; pixel < picture.size(); ++pixel) {
    if (picture[pixel] == last_[pixel]) continue;
    const Look look = look_of(picture[pixel]);
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      Swing& swing = swings_[pixel][kind];
      if (!swing.turns(look[kind], steps[kind], ceilings[kind])) continue;
      ++swing.changes;
      changes_[kind].push_back({frame, pixel});
    }
  }
  last_ = picture;
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    while (fills_quarter_of_a_field(kind, frame, most_changes_ + 1)) ++most_changes_;
  }
}

bool FlashCounter::fills_quarter_of_a_field(std::size_t kind, int frame, int least_changes) const {
  const int moment = (frames_a_second_ + moments_a_second - 1) / moments_a_second;
  const std::deque<Change>& changes = changes_[kind];
  const auto now = std::ranges::upper_bound(changes, frame - moment, {}, &Change::frame);
  const auto counts = [&](const Change& change) {
    return swings_[change.pixel][kind].changes >= least_changes;
  };
  if (std::count_if(now, changes.end(), counts) <= quarter_of_a_field) return false;

  // A summed-area table: each entry counts the pixels above it and to its left.
  std::array<std::array<int, picture_width + 1>, picture_height + 1> sums{};
  std::for_each(now, changes.end(), [&](const Change& change) {
    if (counts(change))
      sums[change.pixel / picture_width + 1][change.pixel % picture_width + 1] = 1;
  });
  for (int y = 1; y <= picture_height; ++y) {
    for (int x = 1; x <= picture_width; ++x) {
      sums[y][x] += sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
      if (y < field_height || x < field_width) continue;
      const int top = y - field_height;
      const int left = x - field_width;
      if (sums[y][x] - sums[top][x] - sums[y][left] + sums[top][left] > quarter_of_a_field) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace anima::check
