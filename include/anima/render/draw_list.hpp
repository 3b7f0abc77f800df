#pragma once

// What to draw in one frame. Figures and a game's own shapes go in; a `Rasterizer` makes pixels of
// it, and a `Mesh` triangles.

#include <anima/core/geometry.hpp>
#include <anima/core/placement.hpp>
#include <anima/figure/player.hpp>
#include <anima/figure/poses.hpp>
#include <anima/render/detail/list_memory.hpp>
#include <anima/render/draw_item.hpp>
#include <anima/render/draw_style.hpp>
#include <anima/shape/fill.hpp>
#include <anima/shape/outline.hpp>
#include <anima/shape/path.hpp>
#include <anima/shape/stroke.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace anima {

class Animator;
class Font;
struct TextStyle;

namespace detail {
struct ListAccess;
}  // namespace detail

/// What to draw, back to front. Keep one and `clear` it each frame: it keeps its memory.
class DrawList {
 public:
  DrawList() = default;
  DrawList(const DrawList& other);
  DrawList(DrawList&& other) noexcept = default;
  DrawList& operator=(const DrawList& other);
  DrawList& operator=(DrawList&& other) noexcept = default;
  ~DrawList() = default;

  void clear() {
    items_.clear();
    arena_.clear();
    steps_.clear();
  }

  /// Poses the figure and adds its halo, its bodies by depth, then its highlights and particles.
  /// What is fully transparent is left out.
  void add(const Player& player, const Placement& placement = {});
  /// The same for each player in turn, and faster when several play the same figure and clip. A
  /// player past the end of `placements` is left out.
  void add(std::span<const Player> players, std::span<const Placement> placements);
  /// The same for an animator, with its paints, hidden parts and attachments.
  void add(const Animator& animator, const Placement& placement = {});
  void add(const DrawItem& item) { items_.push_back(item); }

  /// Fills an outline, which is borrowed as a `DrawItem`'s is.
  void add_fill(const Outline& outline, const DrawStyle& style);
  /// These two keep what they need of the path, so it can be refilled at once.
  void add_fill(const Path& path, const DrawStyle& style, FillRule rule = FillRule::nonzero);
  void add_stroke(const Path& path, const Stroke& stroke, const DrawStyle& style);

  /// Lays out UTF-8 in the glyphs that the font keeps, with the origin on the first baseline.
  void add_text(Font font, std::string_view text, const TextStyle& style, Color color,
                const Placement& placement = {});

  /// Until the matching `pop`, what is added shows only inside the outline, or with `invert` only
  /// outside it. The outline is borrowed. Masks and groups nest up to 64 deep, and a deeper one
  /// does nothing.
  void push_mask(const Outline& outline, const Affine& matrix, bool invert = false);
  /// For a mask of many shapes: what is added from `begin_mask` to `push_mask` is not painted, and
  /// its area is the mask, whatever its colour. Halos and highlights do not count.
  void begin_mask();
  void push_mask(bool invert = false);
  /// Until the matching `pop`, what is added makes one picture, which fades and blends as one.
  void push_group(float opacity = 1, BlendMode blend = BlendMode::normal);
  /// Ends the latest mask or group. The end of the list ends any that are left.
  void pop();

  /// All that is painted, as filled outlines with the nearest `Fill`.
  [[nodiscard]] std::span<const DrawItem> items() const { return items_; }
  /// The rest, in order. An item that has no step is just what it says.
  [[nodiscard]] std::span<const DrawStep> steps() const { return steps_.all(); }

 private:
  friend struct detail::ListAccess;

  /// What was made or copied for this frame.
  detail::FrameArena arena_;
  std::vector<DrawItem> items_;
  [[no_unique_address]] detail::StepLog steps_;
  [[no_unique_address]] detail::PathScratch path_scratch_;
  /// Room to pose one figure in, and many.
  detail::PoseScratch scratch_;
  Poses poses_;
};

}  // namespace anima
