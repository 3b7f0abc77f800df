#pragma once

// What live sound adds to a mixer: it carries changes and releases from the game thread to the
// `Controls` of the sounds and to the buses. A sound is known by its ticket in the mixer.

#include <anima/sound/mixer.hpp>

#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "sound/live/buses.hpp"
#include "sound/live/controls.hpp"

namespace anima::detail::sound {

class LiveMix {
 public:
  LiveMix(const MixerOptions& options, std::size_t tickets, std::span<Submix> submixes);

  // The game thread. What is given a ticket needs it to be in use.

  /// Applies the voice's `vary`. A sound that has no cue counts among those that this has varied.
  void vary(const Cue* cue, Start& start);
  /// For a new sound, before the audio thread can see it.
  void issue(std::size_t ticket, const VoiceDef& voice, std::uintptr_t holder);
  bool set(std::size_t ticket, std::uint64_t serial, const SoundChange& change);
  bool set(std::size_t ticket, std::uint64_t serial, std::string_view input, float value,
           Time over);
  bool set_bus(std::string_view name, const BusChange& change);
  bool duck(std::string_view bus, std::string_view under, const DuckOptions& options);
  void release(std::size_t ticket, Time delay);
  /// Releases the sound that a state's cue began, if there is one.
  void release_held_by(std::uintptr_t holder, Time delay);

  // The audio thread.

  /// Marks the changes that `apply_changes` will take. The sounds that they are for were all
  /// published before this call, so those must be received after it.
  void look_for_changes() { seen_ = published_.load(std::memory_order_acquire); }
  /// The controls of a new sound, which starts at `start_time` on the clock of its bus.
  Controls& receive(std::size_t ticket, std::uint64_t serial, const Start& start,
                    std::int64_t start_time);
  void apply_changes();
  /// Passes a release on to the sound's controls. False if it falls before the sound's start.
  bool take_release(std::size_t ticket, std::int64_t clock);
  /// From now on a change cannot jump.
  void begin(std::size_t ticket) { received_[ticket].begun = true; }

  Buses& buses() { return buses_; }

 private:
  struct ToSound {
    std::size_t ticket;
    std::uint64_t serial;
  };
  // A change takes no `chunks` if it is to be as quick as can be.
  struct SoundMessage {
    ToSound to;
    std::int64_t chunks;
    /// NaN for one that stays as it is.
    float gain;
    float pitch;
    float pan;
  };
  struct InputMessage {
    ToSound to;
    std::int64_t chunks;
    std::size_t input;
    float value;
  };
  struct BusMessage {
    std::size_t bus;
    BusChange change;
  };
  struct DuckMessage {
    std::size_t bus;
    std::size_t under;
    DuckOptions options;
  };
  using Message = std::variant<SoundMessage, InputMessage, BusMessage, DuckMessage>;

  /// The game thread's side of a sound.
  struct Issued {
    const VoiceDef* voice = nullptr;
    std::uintptr_t holder = 0;
    /// Frames from the next `render` to its release; negative while it holds. Since this is no
    /// message, there is always room for it.
    std::atomic<std::int32_t> release_delay{-1};
  };

  /// The audio thread's side.
  struct Received {
    Controls controls;
    std::uint64_t serial = 0;
    std::int64_t start_time = 0;
    bool begun = false;
  };

  [[nodiscard]] std::int64_t chunks_of(Time over) const;
  template <class Kind>
  bool send(const Kind& message);
  /// Null if the ticket has passed to another sound.
  Received* find(ToSound to);
  [[nodiscard]] std::int64_t ramp_chunks(const Received& sound, std::int64_t chunks) const;
  void apply(const SoundMessage& message);
  void apply(const InputMessage& message);
  void apply(const BusMessage& message) { buses_.set(message.bus, message.change); }
  void apply(const DuckMessage& message) {
    buses_.duck(message.bus, message.under, message.options);
  }

  int sample_rate_;
  /// The fewest that do not click.
  std::int64_t least_chunks_;
  Buses buses_;
  /// A ring with one place always empty.
  std::vector<Message> messages_;
  std::atomic<std::size_t> published_{0};
  std::atomic<std::size_t> taken_{0};

  std::vector<Issued> issued_;
  std::uint32_t varied_ = 0;

  std::vector<Received> received_;
  std::size_t seen_ = 0;
};

}  // namespace anima::detail::sound
