#pragma once

// What is exported. Every writer sees it only as a length, some cues and a draw list at any time.

#include <anima/figure/player.hpp>
#include <anima/render/draw_list.hpp>

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace anima::detail {
struct CueDef;
}  // namespace anima::detail

namespace anima::exports {

/// Anything that gives a picture at each time. Its functions mean what those of `Scene` do.
class SceneSource {
 public:
  SceneSource() = default;
  SceneSource(const SceneSource&) = delete;
  SceneSource& operator=(const SceneSource&) = delete;
  virtual ~SceneSource() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual bool loops() const = 0;
  [[nodiscard]] virtual Time length() const = 0;
  [[nodiscard]] virtual std::span<const detail::CueDef> cues() const = 0;
  /// Adds to `list`. Times come in several rising runs, perhaps from several threads, and the same
  /// time must always give the same picture.
  virtual void add_to(DrawList& list, Time time, const Placement& placement) const = 0;
  [[nodiscard]] virtual std::vector<PartPose> pose(Time /*time*/) const { return {}; }
};

/// One figure playing one clip from its start. With no clip it is the rest pose.
struct Scene {
  Figure figure{};
  Clip clip{};
  bool reduced = false;
  bool halo = true;
  /// Plays in place of the clip, if there is one. The figure then only names things.
  std::shared_ptr<const SceneSource> source{};

  /// The clip's name, or "rest".
  [[nodiscard]] std::string_view name() const;

  [[nodiscard]] bool loops() const;

  /// A loop's duration, or when a one-shot is over and its last particle is gone.
  [[nodiscard]] Time length() const;

  /// In order of time.
  [[nodiscard]] std::span<const detail::CueDef> cues() const;

  /// The figure on its clip. A one-shot holds its last pose.
  [[nodiscard]] Player at(Time time) const;

  /// Of each of the figure's parts, in the figure's units.
  [[nodiscard]] std::vector<PartPose> pose(Time time) const;

  /// Adds the picture at `time`, with its halo whatever `halo` says.
  void add_to(DrawList& list, Time time, const Placement& placement) const;
  /// Replaces what `list` holds with the picture at `time`.
  void draw(DrawList& list, Time time, const Placement& placement = {}) const;
};

}  // namespace anima::exports
