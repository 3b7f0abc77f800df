#pragma once

// What the game has set on an animator's parts, paints and constraints, and the stages of the pose
// and of drawing that read it.

#include <anima/figure/figure.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "figure/animator/text_overrides.hpp"
#include "figure/pose/constrain.hpp"

namespace anima::detail {

struct PartOverride {
  std::optional<Channels> adjustment;
  std::optional<Vec2> place;
  std::optional<Vec2> aim;
  Figure attached;
  /// In place of the part's own `hidden`.
  std::optional<bool> hidden;
};

struct PaintOverride {
  std::uint64_t hash = 0;
  std::optional<Fill> fill;
};

struct ConstraintOverride {
  std::uint64_t hash = 0;
  std::optional<float> weight;
};

class Overrides {
 public:
  Overrides() = default;
  explicit Overrides(const FigureData& figure);

  [[nodiscard]] const PartOverride& of(int part) const { return parts_[part]; }
  void set(const FigureData& figure, int part, const PartOverride& now);

  /// Takes over what was set on an earlier version of the figure, wherever the name survives.
  void carry_on(const Overrides& old, const FigureDef& was, Figure now);

  /// Whether neither it nor an ancestor is hidden.
  [[nodiscard]] bool shows(int part) const { return hiders_[part] == 0; }
  /// The outline that the game's text has put in place of the part's own, or null. It is inline,
  /// since a build without machines reads it too.
  [[nodiscard]] const Outline* text_of(int part) const { return texts.outline_of(part); }
  /// The parts that hold a figure, back to front.
  [[nodiscard]] std::span<const std::uint16_t> holders() const { return holders_.parts(); }

  /// Combines the adjustments with what the clips gave.
  void adjust(const LocalPose& pose) const;
  /// `place`, `aim`, and then the constraints.
  void constrain(MovablePose& pose) const;
  /// `fill` with the paints that were set, for a part, or with -1 for the glow.
  [[nodiscard]] Fill repaint(const FigureDef& figure, int part, Fill fill) const;

  std::vector<PaintOverride> paints;
  std::vector<ConstraintOverride> constraints;
  TextOverrides texts;

 private:
  /// The few parts that have some kind of override, in order of a key, in room for every part.
  class PartList {
   public:
    explicit PartList(std::size_t most = 0) : room_(most) {}
    [[nodiscard]] std::span<const std::uint16_t> parts() const { return {room_.data(), count_}; }
    template <class Key>
    void set(int part, bool listed, const Key& key_of);

   private:
    std::vector<std::uint16_t> room_;
    std::size_t count_ = 0;
  };

  std::vector<PartOverride> parts_;
  /// For each part, how many of itself and its ancestors are hidden.
  std::vector<std::uint16_t> hiders_;
  /// Those that are adjusted, placed or aimed, parents first.
  PartList moved_;
  PartList holders_;
};

}  // namespace anima::detail
