#pragma once

// The first step of the sampler (item_tracks.hpp): one item of one list, as values that outlive the
// list and that say only what SVG, Lottie and a canvas can all say.

#include <anima/render/draw_list.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace anima::exports {

/// The edge of a fill, or the middle line of a stroke.
struct Contours {
  [[nodiscard]] static Contours of(const Outline& outline);
  [[nodiscard]] static Contours of(const detail::PathData& line);

  /// As in `Path`: only a stroke has open contours.
  std::vector<Vec2> points{};
  std::vector<std::uint32_t> ends{};
  FillRule rule = FillRule::nonzero;
  /// Of a fill, whose plain gradients they place.
  Bounds bounds{};
  /// From the origin to the furthest point of a fill's edge, or of a line's controls.
  float radius = 0;
  /// Of each contour of a line, and of them all.
  std::vector<float> lengths{};
  float length = 0;

  /// Whether the two can be mixed point by point.
  [[nodiscard]] bool pairs_with(const Contours& other) const;
  [[nodiscard]] bool same_edge(const Contours& other) const;
};

struct GradientSample {
  Gradient kind = Gradient::linear;
  Vec2 from{};
  Vec2 to{};
  Vec2 focus{};
  std::vector<GradientStop> stops{};

  friend bool operator==(const GradientSample&, const GradientSample&) = default;
};

/// As `Stroke`, but with an even number of dashes, which are all drawn, and a trim that is either
/// the default or cuts something.
struct StrokeSample {
  float width = 0;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  float miter_limit = 4;
  std::vector<float> dash{};
  float dash_offset = 0;
  float trim_start = 0;
  float trim_end = 1;
  float trim_offset = 0;

  [[nodiscard]] bool trimmed() const { return trim_start > 0 || trim_end < 1; }
  /// As SVG and a canvas call them.
  [[nodiscard]] const char* cap_name() const;
  [[nodiscard]] const char* join_name() const;

  friend bool operator==(const StrokeSample&, const StrokeSample&) = default;
};

struct ItemSample {
  Affine matrix{};
  /// With what means nothing cleared, so that fills that look the same are equal.
  Fill fill{};
  std::shared_ptr<const Contours> outline{};
  std::optional<GradientSample> gradient{};
  std::optional<StrokeSample> stroke{};
};

/// Keeps one copy of each outline that is drawn.
class ItemReader {
 public:
  /// An address names an outline only within one list: by the next, the list's arena or the scene
  /// may have put another there.
  void begin_list() { ++list_; }

  [[nodiscard]] ItemSample read(const DrawItem& item, const DrawStep& step);

 private:
  struct Copy {
    std::shared_ptr<const Contours> contours;
    /// The last list in which the original was found to be equal.
    std::size_t checked = 0;
  };

  template <class Original>
  std::shared_ptr<const Contours> copy_of(const void* address, const Original& original);

  std::unordered_map<const void*, Copy> copies_;
  std::size_t list_ = 0;
};

}  // namespace anima::exports
