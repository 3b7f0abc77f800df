#pragma once

// A random figure and clip, with the format's rules of a pose written as the manual has them:
// recursively, and in whole milliseconds.

#include <anima/anima.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace anima::testing {

class Model {
 public:
  /// With `chain`, every part lags behind the one before.
  Model(std::uint32_t seed, int part_count, bool chain = false);

  /// A figure called `model` and a clip called `move`, which only some models list.
  [[nodiscard]] std::string toml() const;
  [[nodiscard]] PartPose pose(int part, int ms, bool reduced) const;

 private:
  /// x, y, rotation, squash, scale and opacity.
  using Channels = std::array<float, 6>;

  struct Part {
    int parent;
    Channels rest;
    int lag;
    bool pin;
  };
  struct Key {
    int ms;
    float value;
    std::string ease;
  };
  struct Track {
    /// -1 for all of them.
    int part;
    std::size_t channel;
    int stagger;
    std::vector<Key> keys;
  };

  [[nodiscard]] float value(const Track& track, int ms, bool reduced) const;
  [[nodiscard]] PartPose local(int part, int ms, bool reduced) const;
  [[nodiscard]] PartPose trail(int part, int ms, bool reduced) const;

  int duration_ = 1000;
  bool loop_;
  bool listed_;
  std::vector<Part> parts_;
  std::vector<Track> tracks_;
};

}  // namespace anima::testing
