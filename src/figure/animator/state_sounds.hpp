#pragma once

// The sounds that an animator's states hold. It remembers what it has told the mixer, and sends the
// cues that bring that into line with the layers, so no way of leaving a state can lose a release.

#include <array>
#include <cstdint>
#include <span>

#include "figure/animator/layer_data.hpp"
#include "figure/playback/cue_run.hpp"

namespace anima::detail {

/// Its address tells its sounds from those of every other animator, so it is never copied.
class StateSounds {
 public:
  /// Forgets the cues of the last update.
  void clear() { count_ = 0; }

  /// Sends what has changed by `offset`, if there is room. The `last` call of an update has room.
  void follow(std::span<const LayerData> layers, Time offset, bool last);

  /// In order of time and then of layer.
  [[nodiscard]] std::span<const StateCue> cues() const { return std::span{cues_}.first(count_); }

 private:
  /// As many as a machine can have.
  static constexpr std::size_t most_layers = 32;
  /// How many cues the instants before the end of an update can send.
  static constexpr std::size_t early_cues = 32;

  /// One stay in a state that has a voice.
  struct Held {
    const StateDef* state = nullptr;
    std::uint32_t entry = 0;
    friend bool operator==(const Held&, const Held&) = default;
  };

  void send(Held held, std::size_t layer, Time offset, bool release);

  std::array<Held, most_layers> held_{};
  /// One past the highest layer that has held a sound.
  std::size_t layers_used_ = 0;
  std::array<StateCue, early_cues + 2 * most_layers> cues_{};
  std::size_t count_ = 0;
};

}  // namespace anima::detail
