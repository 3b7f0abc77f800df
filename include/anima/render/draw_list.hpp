#pragma once

// What to draw in one frame. Figures and a game's own shapes go in; a `Rasterizer` makes pixels of
// it, and a `Mesh` triangles.

#include <anima/core/geometry.hpp>
#include <anima/core/placement.hpp>
#include <anima/figure/player.hpp>
#include <anima/figure/poses.hpp>
#include <anima/render/detail/outline_arena.hpp>
#include <anima/shape/fill.hpp>
#include <anima/shape/outline.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace anima {

class Animator;

namespace detail {
struct ListAccess;
}  // namespace detail

/// The one thing that every back end draws: an outline, filled and blended source-over.
struct DrawItem {
  enum class Role : std::uint8_t { body, halo, highlight, particle };

  /// Borrowed: it must outlive the drawing of the list.
  const Outline* outline = nullptr;
  /// From the outline's units to pixels.
  Affine matrix{};
  Fill fill{};
  float opacity = 1;
  /// Together these name the same item of a figure from frame to frame. `index` is the part's
  /// number for a body or a highlight, and the particle's for a particle.
  Role role = Role::body;
  std::int32_t index = 0;
};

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

  [[nodiscard]] std::span<const DrawItem> items() const { return items_; }

 private:
  friend struct detail::ListAccess;

  /// The outlines that were made for this frame.
  detail::OutlineArena arena_;
  std::vector<DrawItem> items_;
  /// Room to pose one figure in, and many.
  detail::PoseScratch scratch_;
  Poses poses_;
};

}  // namespace anima
