#pragma once

// Handles to a library's figures and clips. They are as cheap as a pointer, and valid while the
// library lives. An empty one tests false and is harmless to use.

#include <anima/core/handle.hpp>
#include <anima/core/time.hpp>
#include <anima/figure/ids.hpp>
#include <anima/figure/part_pose.hpp>
#include <anima/sound/cue.hpp>

#include <span>
#include <string_view>

namespace anima {

namespace detail {
struct ClipData;
struct FigureData;
}  // namespace detail

class Clip : public detail::Handle<detail::ClipData> {
 public:
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] Time duration() const;
  [[nodiscard]] bool loops() const;
};

class Figure : public detail::Handle<detail::FigureData> {
 public:
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::string_view title() const;
  [[nodiscard]] std::string_view line() const;
  /// Empty, and zero, for a figure that is not a family's member.
  [[nodiscard]] std::string_view family() const;
  [[nodiscard]] std::string_view rarity() const;
  [[nodiscard]] int number() const;

  /// From its origin to the furthest point of a fill or a stroke at rest, of the parts that show.
  [[nodiscard]] float reach() const;
  [[nodiscard]] Voice voice() const;
  [[nodiscard]] float pitch() const;

  /// The clips that it lists; the first is its idle.
  [[nodiscard]] std::span<const Clip> clips() const;
  /// One of those, by name.
  [[nodiscard]] Clip clip(std::string_view name) const;
  /// A loop's duration, or the time at which a one-shot is over, with lag and stagger.
  [[nodiscard]] Time length(Clip clip) const;

  /// Parts are numbered in file order, after repeats.
  [[nodiscard]] int part_count() const;
  [[nodiscard]] std::string_view part_name(int part) const;
  /// -1 if there is none.
  [[nodiscard]] int find_part(std::string_view name) const;
  /// -1 for the root. For a part that is not there, these give -1, zero and the defaults.
  [[nodiscard]] int part_parent(int part) const;
  [[nodiscard]] float part_depth(int part) const;
  [[nodiscard]] Channels part_rest(int part) const;

  /// For an `Animator`: an input of its machine, a paint, and a constraint. The first two ignore
  /// letter case.
  [[nodiscard]] InputId find_input(std::string_view name) const;
  [[nodiscard]] PaintId find_paint(std::string_view name) const;
  [[nodiscard]] ConstraintId find_constraint(std::string_view name) const;
};

}  // namespace anima
