#include "sound/voice_pool.hpp"

#include <algorithm>
#include <limits>

namespace anima::detail::sound {
namespace {

constexpr int fades_a_second = 200;

}  // namespace

VoicePool::VoicePool(std::size_t voices, int sample_rate)
    : kernels_(&best_kernels()),
      voices_(voices),
      fades_(2 * static_cast<std::size_t>(sample_rate / fades_a_second)) {
  slots_.reserve(voices);
}

bool VoicePool::finished(std::size_t index) const {
  const Slot& slot = slots_[index];
  return slot.begin == slot.end && slot.note.synthesiser.frames_left() == 0;
}

std::size_t VoicePool::quietest() {
  std::size_t found = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Note& note = slots_[i].note;
    float& loudness = slots_[i].loudness;
    if (loudness < 0) loudness = std::max(note.left, note.right) * note.synthesiser.loudness();
    if (loudness < least) {
      least = loudness;
      found = i;
    }
  }
  return found;
}

void VoicePool::start(const Note& note) { slots_.push_back({.note = note}); }

void VoicePool::remove(std::size_t index) {
  Slot& slot = slots_[index];
  const std::size_t length = fades_.size() / 2;
  const float step = 1 / static_cast<float>(length);
  std::size_t done = 0;
  while (done < length && !finished(index)) {
    const std::span<float> mono = take(slot, length - done);
    float* const into = fades_.data() + 2 * done;
    for (float& sample : mono) sample *= raised_cosine(static_cast<float>(length - ++done) * step);
    kernels_->mix(mono.data(), mono.size(), slot.note.left, slot.note.right, into);
  }
  fades_left_ = std::max(fades_left_, 2 * done);
  slot = slots_.back();
  slots_.pop_back();
}

void VoicePool::add_to(std::span<float> stereo) {
  const std::size_t frames = stereo.size() / 2;
  for (Slot& slot : slots_) {
    for (std::size_t done = 0; done < frames;) {
      const std::span<const float> mono = take(slot, frames - done);
      if (mono.empty()) break;
      kernels_->mix(mono.data(), mono.size(), slot.note.left, slot.note.right,
                    stereo.data() + 2 * done);
      done += mono.size();
    }
  }
  if (fades_left_ > 0) add_fades(stereo);
}

std::span<float> VoicePool::take(Slot& slot, std::size_t most) {
  if (slot.begin == slot.end && slot.note.synthesiser.frames_left() > 0) {
    slot.loudness = -1;
    slot.begin = 0;
    slot.end = slot.note.synthesiser.next(*kernels_, slot.chunk);
  }
  const std::size_t count = std::min(most, static_cast<std::size_t>(slot.end - slot.begin));
  const std::span<float> taken{slot.chunk.data() + slot.begin, count};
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
