#pragma once

// Plays descriptions:
//
//   Tweener tweens;
//   tweens.play(sequence(to(&x, 200.f, 300ms, ease::out_back), call([&] { landed = true; })));
//   tweens.update();  // once a frame
//
// A tweener, its handles and its scopes belong to one thread. A callback may do anything to them,
// even destroy them, but must not throw.

#include <anima/motion/groups.hpp>
#include <anima/motion/leaves.hpp>
#include <anima/motion/playback.hpp>

#include <cstddef>
#include <cstdint>

namespace anima {
namespace detail::motion {

struct ScopeState {
  /// Heads the engine's list of the scope's plays.
  std::uint32_t list = 0;
  double speed = 1;
  bool paused = false;
  bool reduced = false;
};

}  // namespace detail::motion

class Tweener {
 public:
  struct Options {
    /// Room is made for this many leaves and groups, as many numbers in their targets, and as many
    /// callbacks. A tween of one float takes one of the first two.
    std::size_t capacity = 0;
    /// The pool never grows: a play that does not fit returns a null handle.
    bool fixed = false;
    bool reduce_motion = false;
  };

  Tweener() = default;
  explicit Tweener(const Options& options);

  /// Handles and scopes follow a tweener that is moved.
  Tweener(Tweener&& other) noexcept = default;
  Tweener& operator=(Tweener&& other) noexcept;

  /// Drops every play, and touches neither a callback nor a target.
  ~Tweener();

  /// It starts at the next update, and reads and writes nothing until then.
  template <class Body>
  Playback play(const Description<Body>& description) {
    return detail::motion::DescriptionAccess::hand_over(
        description,
        [this](detail::motion::Source source, const detail::motion::PlainTween* plain) {
          return start(source, plain);
        });
  }

  /// Never allocates. Called from one of this tweener's callbacks, it does nothing.
  void update(Time step = frames(1));

  /// Cancels every play, in the order in which they were played.
  void stop_all();

  /// Drops every play, kept ones too, and calls nothing. Shakes and punches are taken off their
  /// targets, which must still be there.
  void reset();

  /// How many plays have not ended. A tree is one play.
  [[nodiscard]] std::size_t count() const;

  /// Reversing eases become `in_out_quad`, shakes and punches move 35% as far, and endless motions
  /// rest. End values and callbacks stay. It applies to what is already playing too.
  void set_reduce_motion(bool on);
  [[nodiscard]] bool reduce_motion() const;

  /// Raises the capacity, as `Options` counts it, even of a fixed pool.
  void reserve(std::size_t capacity);

  /// How many tweens of one float fit before the pool must grow, or refuse.
  [[nodiscard]] std::size_t capacity() const;

  /// The bytes that the pool holds, used or not.
  [[nodiscard]] std::size_t memory() const;

 private:
  friend class Scope;

  const detail::motion::EngineRef& engine();
  Playback start(detail::motion::Source source, const detail::motion::PlainTween* plain);

  detail::motion::EngineRef engine_;
};

/// Ties plays to the life of the values that they move. Keep it beside them: when it dies it drops
/// its plays, and touches neither a callback nor a target. It may outlive its tweener.
///
/// It cannot be moved, because the values could not move with it. Things that move hold a `Tween`.
class Scope {
 public:
  explicit Scope(Tweener& tweener);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

  /// As `Tweener::play`. Once the tweener has gone it returns a null handle.
  template <class Body>
  Playback play(const Description<Body>& description) {
    return detail::motion::DescriptionAccess::hand_over(
        description,
        [this](detail::motion::Source source, const detail::motion::PlainTween* plain) {
          return start(source, plain);
        });
  }

  /// These hold for the scope's later plays too, and leave each play's own setting alone.
  void pause();
  void resume();
  void set_speed(double speed);
  void set_reduce_motion(bool on);

  [[nodiscard]] bool paused() const { return state_.paused; }
  [[nodiscard]] double speed() const { return state_.speed; }
  [[nodiscard]] bool reduce_motion() const { return state_.reduced; }

  /// As the tweener's, for this scope's plays alone.
  void stop_all();
  void reset();
  [[nodiscard]] std::size_t count() const;

 private:
  Playback start(detail::motion::Source source, const detail::motion::PlainTween* plain);

  detail::motion::EngineRef engine_;
  detail::motion::ScopeState state_;
};

}  // namespace anima
