#pragma once

// A character that the game drives. Set its inputs, call `update` once a frame, hand its cues to a
// `Mixer`, and add it to a `DrawList`. It runs its figure's machine, or else its idle, and it has
// all that a `Player` has under the same names.
//
// It takes memory when it is made, in `add_layer`, and when it meets a reloaded figure. A copy is a
// snapshot, and assigning between animators of one figure takes no memory. Its `const` calls are
// safe from several threads at once.

#include <anima/core/placement.hpp>
#include <anima/figure/cues.hpp>
#include <anima/figure/figure.hpp>
#include <anima/figure/player.hpp>
#include <anima/shape/fill.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace anima {

class Animator;

namespace detail {
class AnimatorData;
struct AnimatorAccess;
struct LayerData;
}  // namespace detail

enum class LayerMode : std::uint8_t {
  /// Where its clips have a track, it takes the place of the layers below.
  replace,
  /// Its clips combine with the layers below, as more tracks would.
  add,
};

struct LayerOptions {
  std::string_view name{};
  /// It moves these parts and their descendants, or with none every part.
  std::vector<std::string_view> mask{};
  LayerMode mode = LayerMode::replace;
  float weight = 1;
};

/// What can be read of one layer of an animator, which must stay where it is meanwhile. One that
/// is not there tests false, and is harmless.
class LayerView {
 public:
  explicit operator bool() const { return data() != nullptr; }

  [[nodiscard]] std::string_view name() const;
  /// Its machine's present state, or the one that it will return to after `play`. A layer with no
  /// machine has none.
  [[nodiscard]] std::string_view state() const;
  [[nodiscard]] float weight() const;
  /// What it plays, which of a blend is the heaviest clip, and the time into that clip's lap.
  [[nodiscard]] Clip clip() const;
  [[nodiscard]] Time time() const;

 private:
  friend class Animator;
  friend class Layer;

  [[nodiscard]] detail::LayerData* data() const;

  const Animator* animator_ = nullptr;
  detail::NameId id_;
};

/// The same, to drive it by.
class Layer : public LayerView {
 public:
  /// Enters a state of its machine now, from the state's beginning.
  bool go(std::string_view state, Time fade = {}) const;
  /// Plays a clip, and suspends its transitions. A one-shot that is not held then returns to the
  /// state that it interrupted; anything else lasts until `go`.
  bool play(Clip clip, const PlayOptions& options = {}) const;
  /// Plays nothing, so that the layers below show.
  void stop(Time fade = {}) const;
  /// From 0 to 1. It takes the place of the machine's own expression.
  bool set_weight(float weight) const;
};

/// Each call that returns a `bool` gives false, and changes nothing, for a name that is not there
/// or a number that is not finite. Points are in the figure's own units.
class Animator {
 public:
  static constexpr int max_queued = Player::max_queued;

  Animator();
  explicit Animator(Figure figure);
  Animator(const Animator& other);
  Animator(Animator&& other) noexcept;
  Animator& operator=(const Animator& other);
  Animator& operator=(Animator&& other) noexcept;
  ~Animator();

  /// Moves on by `step`, and returns the cues that were crossed, in order of time and then of
  /// layer. They are valid until its next update.
  Cues update(Time step = frames(1));
  /// The cues that release every sound which its states hold. Give them to the mixer before the
  /// animator is destroyed or replaced. It counts as an update, and the next one starts them again.
  Cues release_sounds();

  // The machine's inputs, whose names ignore letter case.

  bool set(InputId input, float value);
  bool set(std::string_view input, float value) { return set(figure().find_input(input), value); }
  /// A trigger is true for each layer's first look in the next update.
  bool fire(InputId trigger);
  bool fire(std::string_view trigger) { return fire(figure().find_input(trigger)); }
  /// Zero if it is not there. A trigger is 1 from `fire` until it is used.
  [[nodiscard]] float input(InputId input) const;
  [[nodiscard]] float input(std::string_view name) const {
    return input(figure().find_input(name));
  }

  // Layers, from the bottom up: the machine's or else one with no name, then those that were added.

  [[nodiscard]] int layer_count() const;
  [[nodiscard]] Layer layer(int index);
  [[nodiscard]] Layer layer(std::string_view name);
  [[nodiscard]] LayerView layer(int index) const;
  [[nodiscard]] LayerView layer(std::string_view name) const;
  /// An empty layer on top. It tests false if the name is taken or the mask names no part.
  Layer add_layer(const LayerOptions& options = {});

  // As for a `Player`, on the first layer. With a machine, `idle` goes to the first state.

  bool play(Clip clip, const PlayOptions& options = {}) { return layer(0).play(clip, options); }
  bool queue(Clip clip, const PlayOptions& options = {});
  void idle(Time fade = {});
  void stop(Time fade = {}) { layer(0).stop(fade); }
  void seek(Time time);
  [[nodiscard]] Clip clip() const { return layer(0).clip(); }
  [[nodiscard]] Time time() const { return layer(0).time(); }
  [[nodiscard]] bool done() const;

  // As for a `Player`, on every layer.

  void pause();
  void resume();
  [[nodiscard]] bool paused() const;
  void set_speed(double speed);
  [[nodiscard]] double speed() const;
  void set_reduce_motion(bool on);
  [[nodiscard]] bool reduce_motion() const;
  void set_seed(std::uint32_t seed);
  [[nodiscard]] std::uint32_t seed() const;

  // Overrides. Each stays until it is set again or cleared.

  /// Combines with the clips, as one more track would.
  bool adjust(int part, const Channels& by);
  bool adjust(std::string_view part, const Channels& by) { return adjust(find(part), by); }
  /// Puts the part's joint there.
  bool place(int part, Vec2 point);
  bool place(std::string_view part, Vec2 point) { return place(find(part), point); }
  /// Turns the part's up to face there. If it has an aim constraint, this is that one's target.
  bool aim(int part, Vec2 point);
  bool aim(std::string_view part, Vec2 point) { return aim(find(part), point); }
  /// With its descendants, in place of its `hidden`. A part that does not show is still posed.
  bool show(int part, bool on);
  bool show(std::string_view part, bool on) { return show(find(part), on); }
  /// Undoes the four above.
  bool clear(int part);
  bool clear(std::string_view part) { return clear(find(part)); }

  /// From 0 to 1.
  bool set_weight(ConstraintId constraint, float weight);
  bool set_weight(std::string_view constraint, float weight) {
    return set_weight(figure().find_constraint(constraint), weight);
  }

  /// Recolours every part that uses the paint. Where it is one stop of a gradient, the fill's first
  /// colour is taken.
  bool set_paint(PaintId paint, const Fill& fill);
  bool set_paint(std::string_view paint, const Fill& fill) {
    return set_paint(figure().find_paint(paint), fill);
  }
  bool clear_paint(PaintId paint);
  bool clear_paint(std::string_view paint) { return clear_paint(figure().find_paint(paint)); }

  /// Lays out UTF-8 in place of a `text` part's own, cut to its `capacity`. False unless the part
  /// names a `[[font]]` or has a `capacity`. See shape/text.hpp.
  bool set_text(int part, std::string_view text);
  bool set_text(std::string_view part, std::string_view text) { return set_text(find(part), text); }
  bool clear_text(int part);
  bool clear_text(std::string_view part) { return clear_text(find(part)); }

  /// Draws another figure, at rest, under the part's matrix and at its depth.
  bool attach(int part, Figure item);
  bool attach(std::string_view part, Figure item) { return attach(find(part), item); }
  bool detach(int part);
  bool detach(std::string_view part) { return detach(find(part)); }

  /// Tells sway and bursts where it is in the world, without the camera. It gets there evenly over
  /// the next update; the first time, at once.
  bool move_to(const Placement& placement);
  /// The same at once, with no swing.
  bool teleport(const Placement& placement);

  // The finished pose, as for a `Player`. `part_at` leaves out the parts that do not show.

  [[nodiscard]] Figure figure() const;
  [[nodiscard]] Affine matrix(int part) const;
  [[nodiscard]] Affine matrix(std::string_view part) const { return matrix(find(part)); }
  [[nodiscard]] float opacity(int part) const;
  [[nodiscard]] float opacity(std::string_view part) const { return opacity(find(part)); }
  [[nodiscard]] int part_at(Vec2 point) const;
  [[nodiscard]] bool contains(Vec2 point) const { return part_at(point) >= 0; }
  /// Whether that part's own fill or stroke covers `point`, even if it is hidden, masked or clear.
  [[nodiscard]] bool contains(int part, Vec2 point) const;
  [[nodiscard]] bool contains(std::string_view part, Vec2 point) const {
    return contains(find(part), point);
  }

 private:
  friend struct detail::AnimatorAccess;

  [[nodiscard]] int find(std::string_view part) const { return figure().find_part(part); }

  /// Null if it has no figure.
  std::unique_ptr<detail::AnimatorData> data_;
};

}  // namespace anima
