#pragma once

// The last stage of a pose: aim and IK constraints turn finished parts about their joints, in the
// figure's own space, and carry their descendants rigidly. They keep no state.

#include <anima/figure/part_pose.hpp>

#include <array>
#include <optional>
#include <span>

#include "figure/model/figure_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

#ifdef ANIMA_WITHOUT_CONSTRAINTS
inline constexpr bool built_with_constraints = false;
#else
inline constexpr bool built_with_constraints = true;
#endif

[[nodiscard]] inline bool has_constraints(const FigureData& figure) {
  return built_with_constraints && !figure.def->constraints.empty();
}

/// Whether a constraint can move the part.
[[nodiscard]] inline bool is_constrained(const FigureData& figure, int part) {
  if (!has_constraints(figure)) return false;
  const std::span<const Bone> bones = figure.skeleton->bones;
  for (const ConstraintDef& constraint : figure.def->constraints) {
    int top = constraint.part;
    for (int k = 0; constraint.kind == ConstraintKind::ik && k < constraint.chain; ++k) {
      top = bones[top].parent;
    }
    if (bones[top].carries(bones[part])) return true;
  }
  return false;
}

/// A finished pose that can still be moved, a part with its descendants at a time.
class MovablePose {
 public:
  explicit MovablePose(const FigureData& figure) : figure_(figure) {}
  MovablePose(const MovablePose&) = delete;
  MovablePose& operator=(const MovablePose&) = delete;

  [[nodiscard]] const FigureData& figure() const { return figure_; }
  [[nodiscard]] virtual Affine matrix(int part) const = 0;
  virtual void move(int part, const Affine& by) = 0;

  /// Turns a part about its joint, by the angle whose cosine and sine are given. It does nothing
  /// if that would give a number that is not finite.
  void turn(int part, Vec2 heading);

 protected:
  ~MovablePose() = default;

 private:
  const FigureData& figure_;
};

/// One that is held in memory.
class WholePose final : public MovablePose {
 public:
  WholePose(const FigureData& figure, std::span<PartPose> parts)
      : MovablePose(figure), parts_(parts) {}

  [[nodiscard]] Affine matrix(int part) const override { return parts_[part].matrix; }
  void move(int part, const Affine& by) override;

 private:
  std::span<PartPose> parts_;
};

/// One that works out each part when it is asked for, and holds only the moves. It solves the
/// figure's constraints when it is made.
class PoseByPart final : public MovablePose {
 public:
  explicit PoseByPart(const ChannelSource& source);

  /// A part's matrix after the moves, from the one before them.
  [[nodiscard]] Affine moved(int part, Affine matrix) const;

  [[nodiscard]] Affine matrix(int part) const override;
  void move(int part, const Affine& by) override;

 private:
  struct Move {
    int part = 0;
    Affine by;
  };

  const ChannelSource& source_;
  std::size_t count_ = 0;
  std::array<Move, max_constraint_turns> moves_;
};

/// Solves one constraint, with a weight and a target that may differ from those it was given.
void solve(const ConstraintDef& constraint, float weight, std::optional<Vec2> target,
           MovablePose& pose);

/// Solves all of a figure's constraints, as they were authored.
inline void constrain(const FigureData& figure, std::span<PartPose> parts) {
  if (!has_constraints(figure)) return;
  WholePose pose{figure, parts};
  for (const ConstraintDef& constraint : figure.def->constraints) {
    solve(constraint, constraint.weight, std::nullopt, pose);
  }
}

/// The cosine and sine of the turn from one direction to another; no turn if either has no length.
[[nodiscard]] Vec2 turn_between(Vec2 from, Vec2 to);

}  // namespace anima::detail
