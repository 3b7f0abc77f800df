#pragma once

// The buffer that the stages of a pose hand on: sample ▶ blend ▶ override ▶ compose ▶ constrain.
// The first three write it, and compose.hpp turns it into matrices.

#include <cstddef>
#include <span>

#include "core/features.hpp"
#include "figure/kernels/key_tables.hpp"
#include "figure/model/channels.hpp"
#include "figure/model/skeleton.hpp"

namespace anima::detail {

/// Sets each `row[n]` to `value_at(n)`. Its inner loop is one that a compiler turns into vectors,
/// with no test for overlap and no call to `memset`, which cost more than so short a row does.
template <class ValueAt>
void fill_row(std::size_t stride, float* row, const ValueAt& value_at) {
  std::size_t n = 0;
  for (; widest_vector > 1 && n + widest_vector <= stride; n += widest_vector) {
    float values[widest_vector];
    for (std::size_t k = 0; k < widest_vector; ++k) values[k] = value_at(n + k);
    for (std::size_t k = 0; k < widest_vector; ++k) row[n + k] = values[k];
  }
  for (; n < stride; ++n) row[n] = value_at(n);
}

/// What is added to the rest poses of some nodes, or multiplies them: a row of numbers for each
/// channel. It borrows its memory.
struct LocalPose {
  [[nodiscard]] std::size_t size() const { return channel_count * stride; }
  [[nodiscard]] float* row(Channel channel) const {
    return values + static_cast<std::size_t>(channel) * stride;
  }
  /// The pose that follows this one in memory.
  [[nodiscard]] LocalPose next() const { return {nodes, values + size(), stride}; }

  /// Makes it the rest pose.
  void set_neutral() const {
    for (std::size_t c = 0; c < channel_count; ++c) {
      const float neutral = neutral_of(static_cast<Channel>(c));
      fill_row(stride, values + c * stride, [=](std::size_t) { return neutral; });
    }
  }

  /// All of a skeleton's nodes, or a single one.
  std::span<const PoseNode> nodes;
  float* values = nullptr;
  /// The length of a row, which is padded for SIMD.
  std::size_t stride = 0;
};

struct FigureData;
class LookMix;

/// Whatever moves a figure: a player's clips, or an animator's layers and overrides. It runs the
/// stages that come before composing, for whichever nodes it is asked about.
class ChannelSource {
 public:
  /// How many poses' worth of memory `fill` may use, one after another.
  static constexpr std::size_t buffers = 4;

  explicit ChannelSource(const FigureData& figure) : figure_(&figure) {}

  [[nodiscard]] const FigureData& figure() const { return *figure_; }
  virtual void fill(const LocalPose& out) const = 0;

  /// The channels of looks on which one of its clips has a track.
  [[nodiscard]] LookChannels look_channels() const { return built_with_looks ? look_channels_ : 0; }
  /// Hands its clips to `mix`, layer by layer from the bottom.
  virtual void mix_looks(LookMix& mix) const = 0;

 protected:
  ChannelSource(const ChannelSource&) = default;
  ChannelSource& operator=(const ChannelSource&) = default;
  ~ChannelSource() = default;

  void note_look_channels(LookChannels channels) {
    if constexpr (built_with_looks) look_channels_ |= channels;
  }

 private:
  const FigureData* figure_;
  LookChannels look_channels_ = 0;
};

/// The memory to work out a single node in, on the stack.
struct LoneNode {
  LoneNode(int part, Time delay) : node{delay, part, part, -1} {}

  [[nodiscard]] LocalPose pose() { return {{&node, 1}, values, 1}; }

  PoseNode node;
  float values[ChannelSource::buffers * channel_count];
};

}  // namespace anima::detail
