#pragma once

// Turns a voice that holds, or whose numbers move, into chunks of mono samples. Where `Synthesiser`
// works everything out from the time, this keeps a phase for each partial and band, and wraps it,
// so it is as exact after hours as at the start.

#include <array>
#include <cstdint>

#include "sound/kernels/kernels.hpp"
#include "sound/live/controls.hpp"
#include "sound/live/filter.hpp"
#include "sound/live/setting.hpp"
#include "sound/timbre.hpp"

namespace anima::detail::sound {

class LiveSynthesiser {
 public:
  LiveSynthesiser() = default;
  /// The voice of `controls` needs live synthesis, and must outlive it.
  LiveSynthesiser(const Controls& controls, int sample_rate);

  [[nodiscard]] bool finished() const { return frame_ >= end_; }

  /// Makes the chunk that `controls` has been moved to, and moves its inputs on. Returns how many
  /// of the frames belong to the voice.
  int next(const Kernels& kernels, Controls& controls, Chunk& out);

  /// About the most that a sample of the last chunk could be.
  [[nodiscard]] float loudness() const { return loudness_; }

 private:
  /// A count that wraps, and the way from it to the next.
  struct Position {
    void move(double by);

    std::uint32_t whole = 0;
    double way = 0;
  };

  /// The size of a partial or a band, but for its attack.
  struct Level {
    /// Where its gain has got to, and where its expression puts it. Both are scaled.
    float gain = 0;
    float wanted = 0;
    /// Its decay in halvings: a second, and so far.
    double slope = 0;
    double exponent = 0;
  };

  // A number called `last_` is what it was at the end of the last chunk.

  struct PartialState {
    Level level;
    double turns = 0;
    double ratio = 0;
    double last_ratio = 0;
    /// Fixed when the voice starts.
    float delay = 0;
  };

  /// Gates noise into crackles, at a rate that may change. One falls in each cell of time.
  struct Crackles {
    void gate(float rate, double frame_seconds, Chunk& envelope);

    std::uint32_t cell = 0;
    /// In cells, until the next.
    float wait = 0;
    /// Through the present one, which is over at 1; and how far a frame takes it.
    float progress = 1;
    float step = 0;
    float strength = 0;
    /// Where in its cell the next falls, and how strong it is.
    float place = 0;
    float next_strength = 1;
  };

  struct BandState {
    Level level;
    BandShape shape;
    BandShape last_shape;
    double turns = 0;
    Position knots;
    /// Its `grains` are over 0, or are an expression.
    bool crackling = false;
    float grains = 0;
    Crackles crackles;
  };

  struct LfoState {
    Position cycles;
    float rate = 0;
  };

  /// The turns that the pitch makes in a frame, at the two ends of a chunk.
  struct Steps {
    double first;
    double last;
  };

  [[nodiscard]] std::size_t band_count() const { return voice_->live->bands.size() + 1; }
  [[nodiscard]] float lfo_value(std::size_t index) const;
  void take_setting(const VoiceSetting& setting);
  void advance_variables(Controls& controls);
  [[nodiscard]] Steps advance_pitch(PitchSpan pitch);
  bool make_envelope(const Kernels& kernels, Level& level, double age, float size, Chunk& out);
  void add_partial(const Kernels& kernels, PartialState& partial, Wave wave, Steps steps,
                   Chunk& out);
  void add_band(const Kernels& kernels, BandState& band, Steps steps, Chunk& out);
  void apply_filter(FilterKind kind, Steps steps, Chunk& out);
  void hold_under_ceiling(Chunk& out);
  void fade_end(Chunk& out);

  const VoiceDef* voice_ = nullptr;
  std::int64_t frame_ = 0;
  /// Of a voice that holds, `Controls::never` until it is released.
  std::int64_t end_ = 0;
  /// How long it takes to die away before `end_`.
  double fade_frames_ = 0;
  double frame_seconds_ = 0;
  /// What brings the loudest setting down to the ceiling.
  float scale_ = 0;
  /// Under 1 after the voice has passed the ceiling all the same.
  float guard_ = 1;
  float loudness_ = 0;
  float attacks_a_second_ = 0;

  double glide_frames_ = 1;
  double glide_octaves_ = 0;
  double vibrato_turns_ = 0;
  /// What the glide and the vibrato multiplied the pitch by.
  double last_bend_ = 1;

  VoiceVariables variables_{};
  std::array<LfoState, max_voice_lfos> lfos_;
  FilterDef filter_def_;
  FilterDef last_filter_def_;
  Filter filter_;
  std::array<BandState, max_voice_bands + 1> bands_;
  std::array<PartialState, max_live_partials> partials_;
};

}  // namespace anima::detail::sound
