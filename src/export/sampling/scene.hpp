#pragma once

#include <anima/figure/player.hpp>
#include <anima/render/draw_list.hpp>

#include <span>
#include <string_view>

namespace anima::detail {
struct CueDef;
}  // namespace anima::detail

namespace anima::exports {

/// One figure playing one clip from its start: what every export is made of. With no clip it is
/// the rest pose.
struct Scene {
  Figure figure{};
  Clip clip{};
  bool reduced = false;
  bool halo = true;

  /// The clip's name, or "rest".
  [[nodiscard]] std::string_view name() const { return clip ? clip.name() : "rest"; }

  [[nodiscard]] bool loops() const;

  /// A loop's duration, or when a one-shot is over and its last particle is gone.
  [[nodiscard]] Time length() const;

  /// In order of time.
  [[nodiscard]] std::span<const detail::CueDef> cues() const;

  /// A one-shot holds its last pose.
  [[nodiscard]] Player at(Time time) const;

  /// Replaces what `list` holds with the picture at `time`.
  void draw(DrawList& list, Time time, const Placement& placement = {}) const;
};

}  // namespace anima::exports
