#pragma once

// A mixer's buses. Each takes the sum of its own sounds from the pool, and gives it a gain, a mute,
// a pause and its ducking. Their sum goes to the limiter.

#include <anima/sound/mixer.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sound/live/ramp.hpp"
#include "sound/voice_pool.hpp"

namespace anima::detail::sound {

class Buses {
 public:
  /// "main" is the first of `submixes`. They must outlive it.
  Buses(std::span<Submix> submixes, int sample_rate);

  // The game thread.

  bool add(std::string_view name);
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

  // The audio thread.

  void set(std::size_t index, const BusChange& change);
  void duck(std::size_t index, std::size_t under, const DuckOptions& options);

  /// How many frames can be mixed, up to `most`, before some bus comes to a stand.
  [[nodiscard]] std::int64_t clear_frames(std::int64_t most) const;
  /// As `VoicePool::render`, of all the buses.
  void render(VoicePool& pool, std::span<float> stereo);

 private:
  /// How one bus is turned down under another.
  struct Duck {
    [[nodiscard]] bool at_work() const { return depth < 1 || gain < 1; }

    double depth = 1;
    double gain = 1;
    /// How far `gain` moves in a frame.
    double fall = 0;
    double rise = 0;
    /// Frames for which the other still counts as heard.
    int hold = 0;
  };

  struct Bus {
    /// Only the game thread reads it.
    std::string name;
    Ramp gain{1};
    /// These go to 0 for a mute and for a pause.
    Ramp unmuted{1};
    Ramp running{1};
    /// By the index of the other bus.
    std::array<Duck, most_buses> ducks{};
    /// The piece that is being mixed, before it is ducked.
    std::array<float, 2 * piece_frames> stereo{};
  };

  [[nodiscard]] std::size_t count() const { return count_.load(std::memory_order_acquire); }
  [[nodiscard]] std::int64_t ramp_frames(Time over) const;
  void render_bus(std::size_t index, VoicePool& pool, std::span<float> stereo);
  void follow(Duck& duck, const Bus& under, std::span<float> gains) const;

  std::span<Submix> submixes_;
  int sample_rate_;
  std::array<std::unique_ptr<Bus>, most_buses> buses_;
  /// The game thread makes a bus whole before it counts it here.
  std::atomic<std::size_t> count_{1};
};

}  // namespace anima::detail::sound
