#pragma once

// Counts flashes in a row of pictures by WCAG 2.3.1's "general flash and red flash thresholds". It
// knows nothing of figures.

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

namespace anima::check {

/// WCAG's 10 degrees of view, 341 by 256 of its pixels, in our pictures' coarser ones.
inline constexpr int field_width = 24;
inline constexpr int field_height = 18;
/// A picture has room around the field for a figure to move in. The field may lie anywhere in it.
inline constexpr int picture_width = 36;
inline constexpr int picture_height = 28;

/// Premultiplied RGBA.
using FlashPicture = std::array<std::uint32_t, std::size_t{picture_width} * picture_height>;

class FlashCounter {
 public:
  FlashCounter(int frames_a_second, const FlashPicture& first);

  /// Frames count from 0, and one that shows nothing new may be left out.
  void watch(int frame, const FlashPicture& picture);

  /// The most changes that pixels have made within a second, where enough of them to cover over a
  /// quarter of a field were changing together. Two changes make a flash.
  [[nodiscard]] int most_changes() const { return most_changes_; }

 private:
  /// Luminance on black, luminance on white, and saturated red.
  static constexpr std::size_t kinds = 3;

  /// Follows one quantity at one pixel, and notices when it turns around.
  struct Swing {
    /// Whether `value` completes a change of `step` against the last one.
    bool turns(float value, float step, float ceiling);

    float low = 0;
    float high = 0;
    std::int16_t direction = 0;
    /// In the last second.
    std::int16_t changes = 0;
  };

  struct Change {
    int frame;
    std::size_t pixel;
  };

  [[nodiscard]] bool fills_quarter_of_a_field(std::size_t kind, int frame, int least_changes) const;

  int frames_a_second_;
  int most_changes_ = 0;
  FlashPicture last_;
  std::vector<std::array<Swing, kinds>> swings_;
  /// Those of the last second, the oldest first.
  std::array<std::deque<Change>, kinds> changes_;
};

}  // namespace anima::check
