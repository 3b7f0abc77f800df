#pragma once

// The sounds that a mixer is playing. It takes chunks from each one's synthesiser and adds them to
// the output, which then goes to the limiter.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sound/live/controls.hpp"
#include "sound/live/live_only.hpp"
#include "sound/live/live_synthesiser.hpp"
#include "sound/submix.hpp"
#include "sound/synthesiser.hpp"

namespace anima::detail::sound {

/// A voice that is ready to sound.
struct Note {
  /// Not used if it is `live`.
  Synthesiser synthesiser;
  Gains gains{};
  Submix* submix = nullptr;
  /// Its place in the mixer's table of tickets.
  std::uint32_t ticket = 0;
  /// Its voice takes a `LiveSynthesiser`.
  bool live = false;
  [[no_unique_address]] LiveOnly<Controls*> controls{};
};

/// The notes that are sounding now. It belongs to the audio thread, and allocates only when made.
class VoicePool {
 public:
  VoicePool(std::size_t voices, int sample_rate);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool full() const { return size_ == slots_.size(); }
  [[nodiscard]] const Note& note(std::size_t index) const { return slots_[index].note; }
  [[nodiscard]] bool finished(std::size_t index) const;
  /// Whether a note may have finished since the last call. A build for size does not keep track.
  [[nodiscard]] bool take_any_finished() {
    return !tuned_for_crowds || std::exchange(any_finished_, false);
  }
  [[nodiscard]] std::size_t quietest();
  /// The note that must make way for one more of `voice`, if that is at its limit.
  [[nodiscard]] std::optional<std::size_t> over_limit(const VoiceDef& voice) const;

  /// It must not be full.
  void start(const Note& note);

  /// Frees the place at once, and the last note takes its index. What was still to come of the note
  /// is heard as a short fade.
  void remove(std::size_t index);

  /// Fills `stereo` with the next frames of the notes on `submix`, and moves its clock on. It holds
  /// up to `piece_frames`.
  void render(Submix& submix, std::span<float> stereo);

 private:
  struct Slot {
    Note note;
    /// Its place in `buffers_`.
    std::size_t buffer = 0;
    /// The part of the chunk that is yet to be heard.
    int begin = 0;
    int end = 0;
    /// Negative until it is asked for in this chunk.
    float loudness = -1;
    /// How many notes had started before it.
    [[no_unique_address]] LiveOnly<std::uint64_t> order{};
  };

  /// What is too large to move when a slot does.
  struct Buffer {
    Buffer() : cache{} {}

    alignas(64) Chunk chunk{};
    /// Whichever its note takes.
    union {
      SynthesiserCache cache;
      LiveOnly<LiveSynthesiser> live;
    };
  };

  struct Batch;

  /// Up to `most` of its next frames; none once it has finished.
  std::span<float> take(Slot& slot, std::size_t most);
  [[nodiscard]] bool has_more(const Slot& slot) const;
  [[nodiscard]] float loudness(const Slot& slot) const;
  void make_chunk(Slot& slot);
  void mix_batch(std::span<Slot> slots, const Submix& submix, std::size_t frames, Channels out);
  std::size_t plan(Slot& slot, std::size_t frames, Channels out, Batch& batch);
  void mix_note(Slot& slot, std::size_t frames, Channels out);

  const Kernels* kernels_;
  std::size_t size_ = 0;
  /// The first `size_` are sounding. Each of the rest keeps a buffer for a note to come.
  std::vector<Slot> slots_;
  std::vector<Buffer> buffers_;
  int sample_rate_;
  bool any_finished_ = false;
  [[no_unique_address]] LiveOnly<std::uint64_t> started_{};
};

}  // namespace anima::detail::sound
