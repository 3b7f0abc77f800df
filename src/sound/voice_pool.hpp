#pragma once

// The sounds that a mixer is playing. It takes chunks from each one's synthesiser and adds them to
// the output, which then goes to the limiter.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sound/synthesiser.hpp"

namespace anima::detail::sound {

/// A voice that is ready to sound.
struct Note {
  Synthesiser synthesiser;
  Gains gains;
  /// Its place in the mixer's table of tickets.
  std::uint32_t ticket = 0;
};

/// The notes that are sounding now. It belongs to the audio thread, and allocates only when made.
class VoicePool {
 public:
  /// A long block is mixed in pieces this long, which stay in the first cache.
  static constexpr std::size_t most_frames = tuned_for_crowds ? 512 : chunk_frames;

  VoicePool(std::size_t voices, int sample_rate);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool full() const { return size_ == slots_.size(); }
  [[nodiscard]] const Note& note(std::size_t index) const { return slots_[index].note; }
  [[nodiscard]] bool finished(std::size_t index) const;
  [[nodiscard]] std::size_t quietest();

  /// It must not be full.
  void start(const Note& note);

  /// Frees the place at once, and the last note takes its index. What was still to come of the note
  /// is heard as a short fade.
  void remove(std::size_t index);

  /// Fills `stereo` with the next frames, of which it holds up to `most_frames`.
  void render(std::span<float> stereo);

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
  };

  /// What is too large to move when a slot does.
  struct Buffer {
    alignas(64) Chunk chunk;
    [[no_unique_address]] SynthesiserCache cache;
  };

  /// Up to `most` of its next frames; none once it has finished.
  std::span<float> take(Slot& slot, std::size_t most);
  void add_fades(std::span<float> stereo);

  const Kernels* kernels_;
  std::size_t size_ = 0;
  /// The first `size_` are sounding. Each of the rest keeps a buffer for a note to come.
  std::vector<Slot> slots_;
  std::vector<Buffer> buffers_;
  /// The sum of the fades of removed notes, from the next frame on, in interleaved stereo.
  std::vector<float> fades_;
  std::size_t fades_left_ = 0;
};

}  // namespace anima::detail::sound
