#pragma once

// Samples, fades and layers the channels of a look, for one part and one kind of value at a time.
// It does for these what sample.hpp and blend.hpp do for the first six, and takes no memory.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "figure/look/look_def.hpp"
#include "figure/look/look_tracks.hpp"
#include "figure/pose/sample.hpp"

namespace anima::detail {

/// The channels from `scale_x` to `depth`.
struct LookNumbers {
  [[nodiscard]] static constexpr std::size_t place(Channel channel) {
    return static_cast<std::size_t>(channel) - channel_count;
  }
  [[nodiscard]] float& operator[](Channel channel) { return values[place(channel)]; }
  [[nodiscard]] float operator[](Channel channel) const { return values[place(channel)]; }

  std::array<float, static_cast<std::size_t>(Channel::depth) + 1 - channel_count> values{1, 1, 0,
                                                                                         1};
};

/// A fill or a stroke as numbers: `from`, `to` and `focus`, then an offset and a colour for each
/// stop.
struct InkNumbers {
  static constexpr std::size_t first_stop = 6;
  static constexpr std::size_t a_stop = 5;
  static constexpr std::size_t most = first_stop + a_stop * max_ink_stops;

  [[nodiscard]] Vec2 point(std::size_t which) const {
    return {values[2 * which], values[2 * which + 1]};
  }
  void set_point(std::size_t which, Vec2 to) {
    values[2 * which] = to.x;
    values[2 * which + 1] = to.y;
  }
  [[nodiscard]] float& offset(std::size_t stop) { return values[first_stop + a_stop * stop]; }
  [[nodiscard]] Color color(std::size_t stop) const {
    const float* own = &values[first_stop + a_stop * stop + 1];
    return {own[0], own[1], own[2], own[3]};
  }
  void set_color(std::size_t stop, Color to) {
    float* own = &values[first_stop + a_stop * stop + 1];
    for (const float value : {to.r, to.g, to.b, to.a}) *own++ = value;
  }

  std::size_t stops = 0;
  std::array<float, most> values;
};

/// What the tracks of a paint do to each of its colours, which become `kept` · colour + `added`.
/// During a fade, a gradient's stops thus each go their own way to the track's one colour.
struct PaintShift {
  Color added{0, 0, 0, 0};
  float kept = 1;
};

class LookMix {
 public:
  explicit LookMix(const ChannelSource& source) : source_(source), staggers_(source.figure()) {}

  // Each of these is given the values that a channel has at rest, or where it adds or multiplies
  // its neutral one, and returns whether a track moved any.

  /// Only the `wanted` channels, as they were `delay` ago.
  bool numbers(int part, Time delay, LookChannels wanted, LookNumbers& values);
  /// `which` is `Channel::fill` or `Channel::stroke`.
  bool ink(int part, Channel which, InkNumbers& values);

  [[nodiscard]] PaintShift paint(std::string_view name);

  /// Calls `visit(form, weight)` for each of the shape's forms whose weight is not zero.
  template <class Visit>
  void for_each_form(int part, const ShapeDef& shape, const Visit& visit) {
    std::array<float, 64> room;
    for (std::size_t first = 0; first < shape.forms.size(); first = next_form_) {
      const std::span weights{room.data(), std::min(room.size(), shape.forms.size() - first)};
      if (!forms(part, shape, first, weights)) continue;
      for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] != 0) visit(first + i, weights[i]);
      }
    }
  }

  // What `ChannelSource::mix_looks` calls.

  /// A layer leaves alone a part that has a zero in `mask`, unless that is empty.
  void begin_layer(bool adds, std::span<const std::uint8_t> mask);
  /// Whether the layer has any use for the clip, which may be null.
  [[nodiscard]] bool wants(const ClipData* clip) const {
    return covered_ && clip != nullptr && (clip->look_channels & wanted_) != 0;
  }
  /// A clip that unwinds goes on through the laps that it has made `since` then.
  void add(const ClipSample& clip, float weight, Time since = {});
  void end_layer();

 private:
  bool run(int part, Time delay, LookChannels wanted, std::span<float> values);
  /// The weights of the forms from `first` on. It sets `next_form_` to the first later one that a
  /// track moves.
  bool forms(int part, const ShapeDef& shape, std::size_t first, std::span<float> weights);

  void read(const ClipSample& clip, const Track& track, Time late, Time since);
  void give_form(const Track& track, float value);
  void give_color(const Track& track, Color color);
  void give(const Track& track, std::size_t slot, float value);

  const ChannelSource& source_;
  Staggers staggers_;

  // What is being worked out.
  int part_ = 0;
  Time delay_;
  LookChannels wanted_ = 0;
  std::span<float> values_;
  std::string_view paint_;
  const ShapeDef* shape_ = nullptr;
  std::size_t first_form_ = 0;
  std::size_t next_form_ = 0;
  bool moved_ = false;

  // The present layer: what it adds to `values_`, if `changed_`.
  bool adds_ = false;
  bool covered_ = false;
  bool changed_ = false;
  std::array<float, InkNumbers::most> change_;

  // The present clip, if it has `given_any_`: for each value, the last track that has a say.
  bool given_any_ = false;
  std::array<float, InkNumbers::most> given_;
  std::array<const TrackDef*, InkNumbers::most> givers_;
};

}  // namespace anima::detail
