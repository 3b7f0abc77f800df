#include "check/flashing.hpp"

#include <anima/render/rasterizer.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <deque>
#include <map>

#include "figure/model/definition.hpp"

namespace anima::check {
namespace {

constexpr int side = 40;
constexpr int pixel_count = side * side;
/// The figure's box fills the middle of the picture, with room around it to move in.
constexpr float box_side = 26;

/// A change counts from these sizes: of relative luminance, and of WCAG's measure of saturated red.
constexpr float luminance_step = 0.1f;
constexpr float red_step = 20;
/// Changes among luminances brighter than this do not count.
constexpr float too_bright = 0.8f;

/// Follows one quantity at one pixel, and notices when it turns around.
class Swing {
 public:
  explicit Swing(float start = 0) : low_(start), high_(start) {}

  /// Whether `value` completes a change of `step` against the last one.
  bool turns(float value, float step, float ceiling) {
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
    const bool rises = direction_ <= 0 && value - low_ >= step && low_ < ceiling;
    const bool falls = direction_ >= 0 && high_ - value >= step && value < ceiling;
    if (!rises && !falls) return false;
    direction_ = rises ? 1 : -1;
    low_ = high_ = value;
    return true;
  }

 private:
  float low_;
  float high_;
  int direction_ = 0;
};

/// Luminance on black, luminance on white, and saturated red.
using Look = std::array<float, 3>;

Look look_of(std::uint32_t pixel) {
  static const auto linear = [] {
    std::array<float, 512> table{};
    for (std::size_t level = 0; level < table.size(); ++level) {
      const float v = std::min(static_cast<float>(level) / 255, 1.f);
      table[level] = v <= 0.04045f ? v / 12.92f : std::pow((v + 0.055f) / 1.055f, 2.4f);
    }
    return table;
  }();
  std::array<std::uint8_t, 4> rgba{};
  std::memcpy(rgba.data(), &pixel, sizeof pixel);
  const auto luminance = [&](int ground) {
    return 0.2126f * linear[rgba[0] + ground] + 0.7152f * linear[rgba[1] + ground] +
           0.0722f * linear[rgba[2] + ground];
  };
  const float red = linear[rgba[0]];
  const float others = linear[rgba[1]] + linear[rgba[2]];
  return {luminance(0), luminance(255 - rgba[3]), red >= 4 * others ? (red - others) * 320 : 0};
}

/// Counts the changes of the last second at every pixel.
class Watcher {
 public:
  Watcher(int frames_a_second, double least_pixels)
      : window_(frames_a_second), least_pixels_(least_pixels) {
    for (std::vector<int>& at_least : at_least_) at_least.resize(window_ + 2);
  }

  /// Returns how many changes a large enough area has now made within a second.
  int watch(const std::vector<std::uint32_t>& pixels) {
    if (last_.empty()) start(pixels);
    ++frame_;
    for (; !changes_.empty() && changes_.front().frame <= frame_ - window_; changes_.pop_front()) {
      const Change& old = changes_.front();
      --at_least_[old.kind][counts_[old.pixel][old.kind]--];
    }
    for (int pixel = 0; pixel < pixel_count; ++pixel) {
      if (pixels[pixel] != last_[pixel]) follow(pixel, look_of(pixels[pixel]));
    }
    last_ = pixels;

    int most = 0;
    for (const std::vector<int>& at_least : at_least_) {
      while (at_least[most + 1] >= least_pixels_) ++most;
    }
    return most;
  }

 private:
  struct Change {
    int frame;
    int pixel;
    int kind;
  };

  void start(const std::vector<std::uint32_t>& pixels) {
    last_ = pixels;
    for (int pixel = 0; pixel < pixel_count; ++pixel) {
      const Look look = look_of(pixels[pixel]);
      swings_[pixel] = {Swing{look[0]}, Swing{look[1]}, Swing{look[2]}};
    }
  }

  void follow(int pixel, const Look& look) {
    constexpr Look steps{luminance_step, luminance_step, red_step};
    constexpr Look ceilings{too_bright, too_bright, 1e9f};
    for (int kind = 0; kind < 3; ++kind) {
      if (!swings_[pixel][kind].turns(look[kind], steps[kind], ceilings[kind])) continue;
      changes_.push_back({frame_, pixel, kind});
      ++at_least_[kind][++counts_[pixel][kind]];
    }
  }

  int window_;
  double least_pixels_;
  int frame_ = 0;
  std::vector<std::uint32_t> last_;
  std::vector<std::array<Swing, 3>> swings_{pixel_count};
  std::vector<std::array<int, 3>> counts_{pixel_count};
  /// For each kind, how many pixels have made at least so many changes.
  std::array<std::vector<int>, 3> at_least_;
  std::deque<Change> changes_;
};

/// Enough to see the clip's two closest keys apart.
int frame_rate(const detail::ClipDef& clip) {
  double closest = clip.duration.seconds();
  for (const detail::TrackDef& track : clip.tracks) {
    for (std::size_t key = 1; key < track.keys.size(); ++key) {
      closest = std::min<double>(closest, track.keys[key].time - track.keys[key - 1].time);
    }
  }
  return static_cast<int>(std::clamp(std::ceil(2 / std::max(closest, 1e-3)), 30.0, 240.0));
}

struct Stretch {
  double from;
  double length;
};

/// All of a clip, and a second more of a loop. Of a very long one, the seconds with the most keys.
std::vector<Stretch> stretches_to_watch(Figure figure, Clip clip) {
  constexpr std::size_t most_seconds = 120;
  const double length = detail::length_with_bursts(figure, clip).seconds();
  if (length <= most_seconds) return {{0, length + (clip.loops() ? 1 : 0)}};

  std::map<double, int> keys_in_second;
  for (const detail::TrackDef& track : detail::definition(clip)->tracks) {
    for (const detail::KeyDef& key : track.keys) ++keys_in_second[std::floor(key.time)];
  }
  std::multimap<int, double, std::greater<>> busiest;
  for (const auto& [second, keys] : keys_in_second) busiest.emplace(keys, second);
  std::vector<Stretch> stretches;
  for (const auto& [keys, second] : busiest) {
    if (stretches.size() < most_seconds / 3) stretches.push_back({std::max(second - 1, 0.0), 3});
  }
  return stretches;
}

}  // namespace

double flashes_a_second(Subject& subject, Clip clip, double silhouette_area) {
  // A figure that is clear at rest is measured against its reach.
  const float reach = subject.figure().reach() > 0 ? subject.figure().reach() : 1;
  const bool shows = silhouette_area > 0;
  const Bounds box = shows ? bounds_of(subject.bodies()) : Bounds{{-reach, -reach}, {reach, reach}};
  const Vec2 size = box.max - box.min;
  const float scale = box_side / std::max(size.x, size.y);
  const Placement placement{.at = Vec2{side, side} / 2 - (box.min + box.max) * (scale / 2),
                            .scale = scale};
  const double quarter = double{size.x} * size.y / 4;
  const double least_area = shows ? std::min(quarter, silhouette_area / 2) : quarter;

  const int rate = frame_rate(*detail::definition(clip));
  Rasterizer rasterizer;
  std::vector<std::uint32_t> pixels;
  int most = 0;
  for (const Stretch& stretch : stretches_to_watch(subject.figure(), clip)) {
    Watcher watcher{rate, std::max(1.0, least_area * scale * scale)};
    for (int frame = 0; frame <= std::ceil(stretch.length * rate); ++frame) {
      pixels.assign(pixel_count, 0);
      rasterizer.draw(subject.draw(clip, seconds(stretch.from) + frames(frame, rate), placement),
                      Surface{.pixels = pixels.data(), .width = side, .height = side});
      most = std::max(most, watcher.watch(pixels));
    }
  }
  return most / 2.0;
}

}  // namespace anima::check
