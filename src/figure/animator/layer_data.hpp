#pragma once

// One layer of an animator: where its machine is, what it plays, and what it is fading from.

#include <anima/figure/player.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "figure/animator/motion.hpp"

namespace anima::detail {

struct LayerData {
  struct Queued {
    Clip clip;
    PlayOptions options;
  };

  [[nodiscard]] bool has_states() const { return !def->states.empty(); }
  /// Whether its machine is in charge, which `play` and `stop` suspend.
  [[nodiscard]] bool in_state() const { return present.state() >= 0; }
  [[nodiscard]] bool covers(std::size_t part) const { return mask.empty() || mask[part] != 0; }

  /// Part of the figure's machine, or for a layer with no states its own.
  std::shared_ptr<const LayerDef> def;
  std::uint64_t hash = 0;
  /// For each part, whether the layer moves it; empty if it moves them all.
  std::vector<std::uint8_t> mask;
  float weight = 1;
  /// Whether the game has set the weight, which the machine's expression then leaves alone.
  bool weight_is_set = false;

  Motion present;
  Crossfade fade;

  /// The state that it is in, or will return to.
  int state = 0;
  Time time_in_state;
  /// Whether `after = "end"` has fallen due.
  bool ended = false;
  /// How many states it has entered and how many cues it has sent, which pick how sounds vary.
  std::uint32_t entries = 0;
  std::uint32_t cues_sent = 0;

  /// Of a clip that the game played, or of the figure's idle.
  bool idling = false;
  bool hold = false;
  Time fade_back;
  std::uint8_t queued = 0;
  std::uint8_t burst_slot = 0;

  /// Within an update: how long until what it plays gives way, and until an `after` falls due; and
  /// the run of cues that the present motion has begun, or -1.
  Time until_gives_way;
  Time until_due;
  int cue_run = -1;

  std::array<Motion, max_outgoing> outgoing{};
  /// For each part and each outgoing motion: the whole turns that make the fade its shortest.
  std::vector<std::array<float, max_outgoing>> turns;
  /// For each state, whether it has been entered in the present instant.
  std::vector<std::uint8_t> entered;
  std::array<Queued, Player::max_queued> queue{};
};

}  // namespace anima::detail
