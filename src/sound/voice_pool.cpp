#include "sound/voice_pool.hpp"

#include <algorithm>
#include <limits>

namespace anima::detail::sound {
namespace {

constexpr int fades_a_second = 200;

}  // namespace

VoicePool::VoicePool(std::size_t voices, int sample_rate)
    : kernels_(&best_kernels()),
      slots_(voices),
      buffers_(voices),
      fades_(2 * static_cast<std::size_t>(sample_rate / fades_a_second)) {
  for (std::size_t i = 0; i < voices; ++i) slots_[i].buffer = i;
}

bool VoicePool::finished(std::size_t index) const {
  const Slot& slot = slots_[index];
  return slot.begin == slot.end && slot.note.synthesiser.frames_left() == 0;
}

std::size_t VoicePool::quietest() {
  std::size_t found = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < size_; ++i) {
    const Note& note = slots_[i].note;
    float& loudness = slots_[i].loudness;
    if (loudness < 0)
      loudness = std::max(note.gains.left, note.gains.right) * note.synthesiser.loudness();
    if (loudness < least) {
      least = loudness;
      found = i;
    }
  }
  return found;
}

void VoicePool::start(const Note& note) {
  Slot& slot = slots_[size_++];
  slot = {.note = note, .buffer = slot.buffer};
  buffers_[slot.buffer].cache.clear();
}

void VoicePool::remove(std::size_t index) {
  Slot& slot = slots_[index];
  const std::size_t length = fades_.size() / 2;
  const float step = 1 / static_cast<float>(length);
  std::size_t done = 0;
  while (done < length && !finished(index)) {
    for (const float sample : take(slot, length - done)) {
      const float faded = sample * raised_cosine(static_cast<float>(length - done - 1) * step);
      fades_[2 * done] += slot.note.gains.left * faded;
      fades_[2 * done + 1] += slot.note.gains.right * faded;
      ++done;
    }
  }
  fades_left_ = std::max(fades_left_, 2 * done);
  std::swap(slot, slots_[--size_]);
}

void VoicePool::render(std::span<float> stereo) {
  const std::size_t frames = stereo.size() / 2;
  alignas(64) std::array<float, most_frames> left;
  alignas(64) std::array<float, most_frames> right;
  std::fill_n(left.begin(), frames, 0.f);
  std::fill_n(right.begin(), frames, 0.f);
  for (std::size_t i = 0; i < size_; ++i) {
    Slot& slot = slots_[i];
    if (tuned_for_crowds && i + 1 < size_) buffers_[slots_[i + 1].buffer].cache.prefetch();
    for (std::size_t done = 0; done < frames;) {
      if (tuned_for_crowds && slot.begin == slot.end) {
        const std::size_t mixed =
            slot.note.synthesiser.mix(*kernels_, buffers_[slot.buffer].cache, frames - done,
                                      slot.note.gains, &left[done], &right[done]);
        if (mixed > 0) slot.loudness = -1;
        done += mixed;
        if (done == frames) break;
      }
      const std::span<const float> mono = take(slot, frames - done);
      if (mono.empty()) break;
      kernels_->mix(mono, slot.note.gains, &left[done], &right[done]);
      done += mono.size();
    }
  }
  for (std::size_t i = 0; i < frames; ++i) {
    stereo[2 * i] = left[i];
    stereo[2 * i + 1] = right[i];
  }
  if (fades_left_ > 0) add_fades(stereo);
}

std::span<float> VoicePool::take(Slot& slot, std::size_t most) {
  auto& [chunk, cache] = buffers_[slot.buffer];
  if (slot.begin == slot.end && slot.note.synthesiser.frames_left() > 0) {
    slot.loudness = -1;
    slot.begin = 0;
    slot.end = slot.note.synthesiser.next(*kernels_, cache, chunk);
  }
  const std::size_t count = std::min(most, static_cast<std::size_t>(slot.end - slot.begin));
  const std::span<float> taken{chunk.data() + slot.begin, count};
  slot.begin += static_cast<int>(count);
  return taken;
}

void VoicePool::add_fades(std::span<float> stereo) {
  const std::size_t count = std::min(fades_left_, stereo.size());
  float* const fades = fades_.data();
  for (std::size_t i = 0; i < count; ++i) stereo[i] += fades[i];
  std::fill(std::copy(fades + count, fades + fades_left_, fades), fades + fades_left_, 0.f);
  fades_left_ -= count;
}

}  // namespace anima::detail::sound
