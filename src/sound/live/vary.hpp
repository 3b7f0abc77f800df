#pragma once

// `vary`, of a voice or a cue: what makes one playing differ from the last.

#include <cstdint>

#include "core/scramble.hpp"

namespace anima::detail {

/// Ranges of factors, from which each playing picks one for its pitch and one for its gain.
struct Vary {
  struct Factors {
    /// The low 24 of `bits` choose.
    [[nodiscard]] float pick(std::uint64_t bits) const {
      return low + (high - low) * (static_cast<float>(bits & 0xff'ffffU) * 0x1p-24f);
    }
    friend bool operator==(const Factors&, const Factors&) = default;

    float low = 1;
    float high = 1;
  };

  struct Picked {
    float pitch;
    float gain;
    /// For the noise.
    std::uint32_t seed;
  };

  /// A cue and its voice may both vary, and must not pick alike.
  enum class Owner : std::uint8_t { voice, cue };

  [[nodiscard]] bool any() const { return *this != Vary{}; }

  /// For the playing that has had `count` before it.
  [[nodiscard]] Picked pick(Owner owner, std::uint32_t seed, std::uint32_t count) const {
    const std::uint64_t playing = scramble(std::uint64_t{seed} << 32U | count);
    const std::uint64_t bits = scramble(playing + static_cast<std::uint64_t>(owner));
    return {pitch.pick(bits), gain.pick(bits >> 32U), static_cast<std::uint32_t>(playing)};
  }
  friend bool operator==(const Vary&, const Vary&) = default;

  Factors pitch;
  Factors gain;
};

}  // namespace anima::detail
