#pragma once

// A Lottie file with the JSON taken away: layers, and the items of their shapes. Times are frames
// of the composition that a layer is in, and percentages have become shares.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "asset/import/lottie/model/signal.hpp"

namespace anima::detail::art::lottie {

/// The transform of a layer or of a group.
struct Placing {
  [[nodiscard]] Affine matrix(double frame) const;
  /// Those that `matrix` reads.
  [[nodiscard]] std::vector<Signal> signals() const;

  Signal2 position{};
  Signal2 anchor{};
  Signal2 scale{1, 1};
  Signal rotation{};
  /// As ours, which leans the other way from Lottie's.
  Signal skew{};
  Signal skew_axis{};
  Signal opacity = 1;
};

/// A path, a rectangle, an ellipse or a star.
struct Curve {
  enum class Kind : unsigned char { other, rectangle, ellipse };

  /// About `centre`.
  std::function<Contour(double frame)> at{};
  /// Those that `at` reads.
  std::vector<Signal> inputs{};
  Signal2 centre{};
  Kind kind = Kind::other;
  Signal2 size{};
  Signal corner{};
};

using Rgb = std::array<Signal, 3>;

struct Ramp {
  bool radial = false;
  Signal2 from{};
  Signal2 to{};
  /// The focus, as a share of the radius and an angle.
  Signal highlight{};
  Signal highlight_angle{};
  /// An offset, red, green and blue for each colour; then an offset and an alpha for each alpha.
  std::vector<Signal> numbers{};
  std::size_t colors = 0;
};

struct Line {
  Signal width = 1;
  std::string_view cap = "round";
  std::string_view join = "round";
  double miter_limit = 4;
  std::vector<Signal> dash{};
  Signal dash_offset{};
};

/// A fill or a stroke.
struct Ink {
  std::variant<Rgb, Ramp> paint{};
  Signal opacity = 1;
  bool even_odd = false;
  std::optional<Line> line{};
  std::string_view blend{};
};

struct Trim {
  Signal start{};
  Signal end = 1;
  /// In laps.
  Signal offset{};
  /// Whether it runs over its paths end to end, and not over each by itself.
  bool in_turn = false;
};

struct Rounding {
  Signal radius{};
};

struct Repeater {
  Signal count = 1;
  Signal offset{};
  /// From one copy to the next.
  Placing step{};
  Signal first_opacity = 1;
  Signal last_opacity = 1;
  bool first_on_top = true;
};

struct Item;

struct Group {
  std::string name{};
  Placing placing{};
  std::string_view blend{};
  /// The first is on top.
  std::vector<Item> items;
};

struct Item : std::variant<Group, Curve, Ink, Trim, Rounding, Repeater> {
  using variant::variant;
};

struct Mask {
  enum class Mode : unsigned char { add, subtract, intersect };

  std::string name{};
  Mode mode = Mode::add;
  bool invert = false;
  Curve curve{};
  Signal opacity = 1;
};

struct Layer {
  /// `layer "Shadow"`.
  std::string place{};
  /// Its name, its transform, and its shapes if it has any.
  Group content{};
  /// These are indices in its composition, or -1.
  int parent = -1;
  int matte = -1;
  bool matte_inverted = false;
  bool matte_by_light = false;
  /// False for one that is hidden, or is only a matte.
  bool drawn = true;
  double in = 0;
  double out = 0;
  std::vector<Mask> masks{};
  /// The colour of After Effects' Fill effect, which all that the layer draws takes.
  std::optional<Rgb> flood{};

  /// A precomp's: the composition that it shows, and how that one's time runs.
  std::optional<std::string> source{};
  Vec2 size{};
  double start = 0;
  double stretch = 1;
  std::optional<Signal> remap{};

  /// The kinds of thing in it that are left out.
  std::vector<std::string_view> lost{};
  /// The same, of its transform, which counts even if only its children are drawn.
  std::vector<std::string_view> lost_in_placing{};
};

/// The first is on top.
using Layers = std::vector<Layer>;

struct Animation {
  Vec2 size{};
  double rate = 30;
  double in = 0;
  double out = 0;
  Layers layers{};
  std::map<std::string, Layers> compositions{};
  /// In frames.
  std::vector<Marker> markers{};
};

}  // namespace anima::detail::art::lottie
