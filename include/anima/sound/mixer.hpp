#pragma once

// Turns voices and cues into stereo samples. The game plays on its own thread, and the audio
// callback calls `render`. It opens no device.

#include <anima/core/result.hpp>
#include <anima/core/time.hpp>
#include <anima/sound/cue.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace anima {

/// One playing of a voice. It tests false if nothing was played, and is harmless once it has ended.
class Sound {
 public:
  Sound() = default;

  explicit operator bool() const { return serial_ != 0; }
  friend bool operator==(const Sound&, const Sound&) = default;

 private:
  friend class Mixer;
  explicit Sound(std::uint64_t serial) : serial_(serial) {}

  std::uint64_t serial_ = 0;
};

struct MixerOptions {
  /// From 8,000 to 384,000 Hz.
  int sample_rate = 48000;
  /// How many can sound at once, from 1 to 4,096. Each takes about 1.5 KB.
  int voices = 32;
};

struct SoundOptions {
  /// In Hz.
  float pitch = 440;
  /// From 0 to 16.
  float gain = 1;
  /// From -1, left, to 1, right. It turns the far side down and leaves the near side as it is.
  float pan = 0;
  /// From the start of the next `render`.
  Time delay{};
  /// Picks the noise.
  std::uint32_t seed = 0;
};

/// As `SoundOptions`. A cue has its own pitch and seed, and its offset adds to the delay.
struct CueOptions {
  float gain = 1;
  float pan = 0;
  Time delay{};
};

/// Synthesises voices as they play, and sums them to stereo that never clips. It opens no device:
/// call `render` from your audio callback.
///
/// One thread may call `render` while one other calls the rest. Neither locks, waits or allocates.
/// A voice's library must live for as long as the voice is rendered.
class Mixer {
 public:
  using Options = MixerOptions;

  Mixer() : Mixer(Options{}) {}
  /// Takes all the memory that it will use. With an option out of range it is silent, and `status`
  /// says why.
  explicit Mixer(const Options& options);
  Mixer(Mixer&& other) noexcept;
  Mixer& operator=(Mixer&& other) noexcept;
  ~Mixer();

  [[nodiscard]] Result<void> status() const;
  [[nodiscard]] int sample_rate() const { return options_.sample_rate; }

  /// When every voice is busy, the quietest fades out to make room. Plays nothing if the voice is
  /// empty, the pitch or gain is not a positive number, or four sounds for each of the mixer's
  /// voices (and at least 16) are already waiting to start.
  Sound play(Voice voice, const SoundOptions& options = {});
  Sound play(const Cue& cue, const CueOptions& options = {});
  /// Takes what `Player::update` returns, or a container of cues. They are handed over together, so
  /// that no `render` can begin between two of them.
  template <class Range>
    requires requires(const Range& range) { Cue(*range.begin()); }
  void play(const Range& cues, const CueOptions& options = {}) {
    for (const Cue& cue : cues) enqueue(cue, options);
    publish();
  }

  /// Fades it out in 5 ms, or cancels it if it has not started.
  void stop(Sound sound);
  void stop_all();

  /// How many were sounding when `render` last returned.
  [[nodiscard]] int sounding() const;

  /// Overwrites `samples` with interleaved left and right, all within -1 to 1.
  void render(std::span<float> samples);

 private:
  struct State;

  Sound enqueue(const Cue& cue, const CueOptions& options);
  void publish();

  MixerOptions options_;
  std::unique_ptr<State> state_;
};

}  // namespace anima
