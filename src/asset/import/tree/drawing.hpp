#pragma once

// The small tree that both SVG and Lottie are reduced to. It says only what the asset format can,
// in the format's own terms, so that writing it as TOML takes no decision about the picture.

#include <anima/core/color.hpp>
#include <anima/core/geometry.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "asset/import/import.hpp"
#include "asset/import/tree/contours.hpp"

namespace anima::detail::art {

/// What a reader throws for a file that cannot be imported. `read_drawing` catches it.
struct Refusal {
  std::string cause;
  std::string place{};
};

/// Of elements, layers and groups, where what is referred to counts as inside what refers to it.
inline constexpr int max_nesting = 200;
/// Of elements, or of layers and their items, where every copy counts.
inline constexpr std::size_t max_expanded_items = 200'000;
/// Of all outlines, where every copy and every form counts.
inline constexpr std::size_t max_drawing_vertices = 2'000'000;
inline constexpr std::size_t max_stops = 64;

/// Throws a `Refusal` past `max_nesting`.
void check_nesting(int depth);

/// Does `work`, and gives what `place()` says to a `Refusal` from it that has no place yet.
template <class Place, class Work>
void at_place(const Place& place, const Work& work) {
  try {
    work();
  } catch (Refusal& refusal) {
    if (refusal.place.empty()) refusal.place = place();
    throw;
  }
}

/// What a drawing is read for. A rig may move parts off the page, so its page cuts nothing off.
enum class Purpose : unsigned char { picture, rig };

struct Reading {
  Purpose purpose = Purpose::picture;
  /// Of an SVG, in its user units, to take the place of its page.
  std::optional<Box> view{};
};

inline constexpr Color mask_white{1, 1, 1, 1};

struct ColorStop {
  double offset = 0;
  Color color{};
};

/// In the part's own units. A radial one has its centre at `from`, and `to` on its rim.
struct PlacedRamp {
  bool radial = false;
  Vec2 from{};
  Vec2 to{};
  std::optional<Vec2> focus{};
  Affine transform{};
  std::vector<ColorStop> stops{};
};

/// SVG's `currentColor`, where the file leaves it to whoever shows the picture.
struct CurrentColor {};

using Paint = std::variant<Color, CurrentColor, PlacedRamp>;

struct Stroke {
  Paint paint{};
  double width = 1;
  std::string_view cap = "butt";
  std::string_view join = "miter";
  double miter_limit = 4;
  std::vector<double> dash{};
  double dash_offset = 0;
  double trim_start = 0;
  double trim_end = 1;
  double trim_offset = 0;
};

struct PathShape {
  std::string data;
  /// Called `key1`, `key2`...
  std::vector<std::string> forms{};
  bool even_odd = false;
};

struct OrbShape {
  double radius = 0;
};

struct BoxShape {
  double width = 0;
  double height = 0;
  double corner = 0;
};

struct TextShape {
  std::string text;
  double size = 1;
  std::string_view align = "left";
  double spacing = 0;
  bool bold = false;
};

/// The first is a joint's.
using Shape = std::variant<std::monostate, PathShape, OrbShape, BoxShape, TextShape>;

/// The keys of a part that make its local matrix.
struct Transform {
  Vec2 position{};
  Vec2 pivot{};
  float rotation = 0;
  float skew = 0;
  Vec2 scale{1, 1};

  /// The keys that give `matrix` with that pivot.
  [[nodiscard]] static Transform of(const Affine& matrix, Vec2 pivot = {});
  [[nodiscard]] Affine matrix() const;

  friend bool operator==(const Transform&, const Transform&) = default;
};

/// A CSS cubic Bézier, which is linear as it starts out; or a hold.
struct Easing {
  std::array<float, 4> handles{0, 0, 1, 1};
  bool hold = false;

  [[nodiscard]] double operator()(double progress) const;

  friend bool operator==(const Easing&, const Easing&) = default;
};

struct Key {
  /// In seconds.
  double time = 0;
  /// One number, or the four of a colour.
  std::vector<double> value{};
  /// Of the approach to this key.
  Easing ease{};

  friend bool operator==(const Key&, const Key&) = default;
};

struct Track {
  std::string channel;
  std::vector<Key> keys{};
  int decimals = 3;
};

/// Whether it is on a channel of the part's matrix.
[[nodiscard]] bool moves_part(const Track& track);

struct Part {
  /// The artist's, or else a word for what it is.
  std::string name{};
  /// Whether the name is the artist's. Such a part is not simplified away.
  bool named = false;
  /// Rises through the file that was read, and so says which of two keeps a name that they share.
  std::size_t order = 0;
  int parent = 0;
  Transform transform{};
  double opacity = 1;
  bool hidden = false;
  /// Whether what it holds would fade as one. `simplify` clears it where that changes nothing.
  bool group = false;
  /// Empty for the normal one.
  std::string_view blend{};
  int mask = -1;
  bool mask_invert = false;
  Shape shape{};
  std::optional<Paint> fill{};
  std::optional<Stroke> stroke{};
  /// Holds its shape and its stroke at all times, in its own units.
  Box extent{};
  /// Whether it is exactly that rectangle.
  bool fills_extent = false;
  /// Whether it is the mask of the whole picture.
  bool is_page = false;
  /// Of its lengths.
  int decimals = 4;
  /// Over the whole animation.
  std::vector<Track> tracks{};

  [[nodiscard]] bool is_joint() const { return shape.index() == 0; }
  /// Makes it a joint.
  void drop_shape();
};

/// A moment or a stretch of the animation, in seconds.
struct Marker {
  std::string name;
  double time = 0;
  double duration = 0;
};

struct Drawing {
  /// The first is the root. They are drawn in this order, and a parent may follow its child.
  std::vector<Part> parts{Part{.name = "root", .parent = -1}};
  /// The picture, in the file's own units. Its centre is the figure's origin.
  Box page{};
  /// Whether paths and their strokes are in the page's units, and so need it as their `view`.
  bool paths_have_view = false;
  /// In seconds; 0 for a still.
  double duration = 0;
  std::vector<Marker> markers{};
  std::vector<Omission> omissions{};

  /// Gives its index.
  int add(Part part);
  /// Lets a part show only inside `mask`, or outside it, as well as within the masks that it has.
  void add_mask(int part, int mask, bool invert = false);
  /// Lets a child of the root show only on the page.
  void cut_to_page(int part);
  [[nodiscard]] Part& operator[](int index) { return parts[static_cast<std::size_t>(index)]; }
  [[nodiscard]] const Part& operator[](int index) const {
    return parts[static_cast<std::size_t>(index)];
  }
};

/// From the page's units to the figure's.
[[nodiscard]] Affine view_of(const Box& page);
/// How many decimals a length in the page's units needs.
[[nodiscard]] int decimals_on(const Box& page);

/// Counts one more thing of that kind.
void leave_out(std::vector<Omission>& omissions, std::string_view what, const std::string& place);

/// A sum that may not pass its limit.
class Budget {
 public:
  /// `unit` completes "over the limit of 100 ".
  Budget(std::size_t limit, std::string_view unit) : limit_(limit), unit_(unit) {}

  /// Throws a `Refusal`, which has no place yet, once the sum is past the limit.
  void spend(std::size_t amount);

 private:
  std::size_t limit_;
  std::string_view unit_;
  std::size_t spent_ = 0;
};

}  // namespace anima::detail::art
