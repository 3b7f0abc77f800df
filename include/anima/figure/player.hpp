#pragma once

// A figure in motion. Call `update` once a frame, hand its cues to a `Mixer`, and add the player to
// a `DrawList`. A player only keeps time: the pose is worked out when something asks for it.

#include <anima/core/geometry.hpp>
#include <anima/figure/cues.hpp>
#include <anima/figure/detail/playback_state.hpp>
#include <anima/figure/figure.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace anima {

struct PlayOptions {
  /// How long the crossfade from the present pose takes.
  Time fade{};
  /// A one-shot stays on its last pose, and does not return to the idle.
  bool hold = false;
  /// How long a one-shot's crossfade back to the idle takes.
  Time fade_back = std::chrono::milliseconds{150};
  /// With false, playing the clip that is playing already changes nothing.
  bool restart = true;
};

/// One figure performing: a small copyable value that starts in the figure's idle. It never takes
/// memory, and a copy is a snapshot.
class Player {
 public:
  static constexpr int max_queued = 4;

  Player() = default;
  explicit Player(Figure figure);

  /// Starts any clip now, and forgets the queue. An empty handle changes nothing.
  void play(Clip clip, const PlayOptions& options = {});
  /// Starts it when those before it are over; a loop gives way at the end of its lap. False, with
  /// nothing changed, for an empty handle or a full queue.
  bool queue(Clip clip, const PlayOptions& options = {});
  /// Goes back to the figure's idle now, and forgets the queue.
  void idle(Time fade = {});
  /// Plays nothing, and shows the rest pose.
  void stop(Time fade = {});

  /// Moves on by `step`, which is never negative, and returns the cues that were crossed.
  Cues update(Time step = frames(1));
  /// Shows the pose and the bursts that playing the clip to `time` gives, and reports no cue. A
  /// crossfade ends at once.
  void seek(Time time);

  void pause() { paused_ = true; }
  void resume() { paused_ = false; }
  [[nodiscard]] bool paused() const { return paused_; }

  /// Below zero, clips run backward and one-shots start from their end. NaN is zero.
  void set_speed(double speed);
  [[nodiscard]] double speed() const { return speed_; }

  void set_reduce_motion(bool on) { reduced_ = on; }
  [[nodiscard]] bool reduce_motion() const { return reduced_; }

  /// Picks how particles scatter, and is passed on in cues.
  void set_seed(std::uint32_t seed) { seed_ = seed; }
  [[nodiscard]] std::uint32_t seed() const { return seed_; }

  [[nodiscard]] Figure figure() const { return figure_; }
  /// Empty once stopped.
  [[nodiscard]] Clip clip() const;
  /// Into the clip; for a loop, into its present lap.
  [[nodiscard]] Time time() const { return current_.time; }
  /// Whether nothing that was asked for is left to show: the player is stopped, in its idle or
  /// holding a one-shot that is over, with no fade under way, an empty queue and no particle in the
  /// air.
  [[nodiscard]] bool done() const;

  /// In the figure's own units. For a part that is not there, the identity and zero.
  [[nodiscard]] Affine matrix(int part) const;
  [[nodiscard]] Affine matrix(std::string_view part) const;
  [[nodiscard]] float opacity(int part) const;
  [[nodiscard]] float opacity(std::string_view part) const;

  /// The frontmost part that shows at `point`, in the figure's own units, or -1.
  [[nodiscard]] int part_at(Vec2 point) const;
  [[nodiscard]] bool contains(Vec2 point) const { return part_at(point) >= 0; }
  /// Whether that part's own fill or stroke covers `point`, even if it is hidden, masked or clear.
  [[nodiscard]] bool contains(int part, Vec2 point) const;
  [[nodiscard]] bool contains(std::string_view part, Vec2 point) const {
    return contains(figure_.find_part(part), point);
  }

 private:
  friend struct detail::PlayerAccess;

  struct Queued {
    Clip clip;
    Time fade;
    Time fade_back;
    bool hold = false;
  };

  void start(Clip clip, const PlayOptions& options);
  void start_idle(Time fade);
  void start_next();
  void fade_from_present(Time length);
  [[nodiscard]] std::uint8_t keep_particles();
  void follow_reload();
  [[nodiscard]] bool gives_way() const;
  [[nodiscard]] Time time_left() const;
  void advance(Time distance, Time travelled, Cues& cues);

  // What every pose reads comes first, close together.
  Figure figure_;
  detail::ClipState current_;
  std::uint32_t seed_ = 0;
  std::uint8_t queued_ = 0;
  std::uint8_t left_count_ = 0;
  bool idling_ = false;
  bool hold_ = false;
  bool paused_ = false;
  bool reduced_ = false;
  detail::Crossfade fade_;
  std::array<detail::ClipState, detail::max_outgoing> outgoing_{};
  /// Of the outgoing clips, and then of the current one.
  std::array<detail::TurnOrigin, detail::max_outgoing + 1> origins_{};
  double speed_ = 1;
  std::uint32_t cues_sent_ = 0;
  Time fade_back_;
  /// Clips that were left while their particles were in the air, oldest first.
  std::array<detail::ClipState, 3> left_{};
  std::array<Queued, max_queued> queue_{};
};

}  // namespace anima
