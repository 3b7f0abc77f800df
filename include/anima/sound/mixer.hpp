#pragma once

// Turns voices and cues into stereo samples. The game plays on its own thread, and the audio
// callback calls `render`. It opens no device.

#include <anima/core/result.hpp>
#include <anima/core/time.hpp>
#include <anima/sound/cue.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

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
  /// How many can sound at once, from 1 to 4,096. Each takes about 8 KB, or 6 KB without SIMD.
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
  /// "main", or one that `add_bus` has made.
  std::string_view bus = "main";
};

/// As `SoundOptions`. A cue has its own pitch and seed, its gain multiplies this one, and its
/// offset adds to the delay.
struct CueOptions {
  float gain = 1;
  float pan = 0;
  Time delay{};
  std::string_view bus = "main";
};

/// What `set` changes of a sound: whichever are given, in the units of `SoundOptions`.
struct SoundChange {
  std::optional<float> gain{};
  std::optional<float> pitch{};
  std::optional<float> pan{};
  /// How long it takes to get there. None takes less than 10 ms, which would click.
  Time over{};
};

/// What `set_bus` changes of a bus: whichever are given.
struct BusChange {
  /// From 0 to 16.
  std::optional<float> gain{};
  /// Its sounds run on unheard, and it keeps its gain.
  std::optional<bool> mute{};
  /// Its sounds, and their delays, stand still.
  std::optional<bool> pause{};
  /// As in `SoundChange`.
  Time over{};
};

struct DuckOptions {
  /// What the ducked bus is turned down to, from 0 to 1.
  float gain = 0.3f;
  /// How long it takes to go down, and to come back.
  Time attack = std::chrono::milliseconds{50};
  Time release = std::chrono::milliseconds{400};
};

/// Synthesises voices as they play, and sums them to stereo that never clips. It opens no device:
/// call `render` from your audio callback.
///
/// One thread may call `render` while one other calls the rest. Neither locks or waits, and only
/// `add_bus` allocates. A voice's library must live for as long as the voice is rendered.
class Mixer {
 public:
  using Options = MixerOptions;

  Mixer() : Mixer(Options{}) {}
  /// Takes all the memory that its sounds will use. With an option out of range it is silent, and
  /// `status` says why.
  explicit Mixer(const Options& options);
  Mixer(Mixer&& other) noexcept;
  Mixer& operator=(Mixer&& other) noexcept;
  ~Mixer();

  [[nodiscard]] Result<void> status() const;
  [[nodiscard]] int sample_rate() const { return options_.sample_rate; }

  /// When every voice is busy, the quietest fades out to make room, and one that holds only if all
  /// do. Plays nothing if the voice is empty, the pitch or gain is not a positive number, there is
  /// no such bus, or four sounds for each of the mixer's voices (and at least 16) are already
  /// waiting to start.
  Sound play(Voice voice, const SoundOptions& options = {});
  /// A state's release cue releases the sound that its start cue began, and gives an empty one.
  Sound play(const Cue& cue, const CueOptions& options = {});
  /// Takes what `Player::update` returns, or a container of cues. They are handed over together, so
  /// that no `render` can begin between two of them.
  template <class Range>
    requires requires(const Range& range) { Cue(*range.begin()); }
  void play(const Range& cues, const CueOptions& options = {}) {
    for (const Cue& cue : cues) enqueue(cue, options);
    publish();
  }

  // Each call below that returns a bool gives false, and changes nothing, for a sound that has
  // ended, a name that is not there, a number that is not finite, a pitch that is not positive, or
  // when eight changes for each of the mixer's voices (and at least 64) are already waiting for
  // `render`. Other numbers are held to their ranges. Names ignore letter case.

  bool set(Sound sound, const SoundChange& change);
  /// Moves one of its voice's inputs to `value`, from 0 to 1.
  bool set(Sound sound, std::string_view input, float value, Time over = {});

  /// Up to 16 with "main", which is there from the start. False if the name is taken or empty.
  bool add_bus(std::string_view name);
  bool set_bus(std::string_view name, const BusChange& change);
  /// Turns `bus` down whenever something is heard on another, `under`. A gain of 1 undoes it.
  bool duck(std::string_view bus, std::string_view under, const DuckOptions& options = {});

  /// Lets a voice that holds die away over its `release`; any other plays on to its end. Like a
  /// stop, it is never lost.
  void release(Sound sound);
  /// Fades it out in 5 ms, or cancels it if it has not started.
  void stop(Sound sound);
  void stop_all();

  /// From `play` until it is stopped, or `render` has made the last of it.
  [[nodiscard]] bool playing(Sound sound) const;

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
