#include "sound/voice_pool.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace anima::detail::sound {
namespace {

/// More than any note's loudness, so that one which holds is the last to be stolen.
constexpr float holding_loudness = 64;

Gains gains_at(const Note& note, int frame) {
  if constexpr (built_with_live_sound) {
    const auto [start, step] = (*note.controls)->gains();
    const auto i = static_cast<float>(frame);
    return {start.left + i * step.left, start.right + i * step.right};
  }
  return note.gains;
}

void add_fades(Submix& submix, std::span<float> stereo) {
  const std::size_t count = std::min(submix.fades_left, stereo.size());
  float* const fades = submix.fades.data();
  float* const end = fades + submix.fades_left;
  for (std::size_t i = 0; i < count; ++i) stereo[i] += fades[i];
  std::fill(std::copy(fades + count, end, fades), end, 0.f);
  submix.fades_left -= count;
}

}  // namespace

VoicePool::VoicePool(std::size_t voices, int sample_rate)
    : kernels_(&best_kernels()), slots_(voices), buffers_(voices), sample_rate_(sample_rate) {
  for (std::size_t i = 0; i < voices; ++i) slots_[i].buffer = i;
}

bool VoicePool::has_more(const Slot& slot) const {
  if constexpr (built_with_live_sound) {
    if (slot.note.live) return !buffers_[slot.buffer].live->finished();
  }
  return slot.note.synthesiser.frames_left() > 0;
}

bool VoicePool::finished(std::size_t index) const {
  const Slot& slot = slots_[index];
  return slot.begin == slot.end && !has_more(slot);
}

/// Before its gain.
float VoicePool::loudness(const Slot& slot) const {
  if constexpr (built_with_live_sound) {
    if (slot.note.live) return buffers_[slot.buffer].live->loudness();
  }
  return slot.note.synthesiser.loudness();
}

std::size_t VoicePool::quietest() {
  std::size_t found = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < size_; ++i) {
    Slot& slot = slots_[i];
    if (slot.loudness < 0) slot.loudness = loudness(slot);
    float heard = slot.loudness * std::max(slot.note.gains.left, slot.note.gains.right);
    if constexpr (built_with_live_sound) {
      const Controls& controls = **slot.note.controls;
      heard =
          slot.loudness * controls.greatest_gain() + (controls.holding() ? holding_loudness : 0);
    }
    if (heard < least) {
      least = heard;
      found = i;
    }
  }
  return found;
}

#ifndef ANIMA_WITHOUT_LIVE_SOUND
std::optional<std::size_t> VoicePool::over_limit(const VoiceDef& voice) const {
  if (!voice.live || voice.live->limit == 0) return std::nullopt;
  // One that has been released goes before any that still holds.
  const auto rank = [&](std::size_t i) {
    return std::pair{(*slots_[i].note.controls)->holding(), *slots_[i].order};
  };
  int count = 0;
  std::size_t oldest = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    if (&(*slots_[i].note.controls)->voice() != &voice) continue;
    if (count++ == 0 || rank(i) < rank(oldest)) oldest = i;
  }
  return count >= voice.live->limit ? std::optional{oldest} : std::nullopt;
}
#endif

void VoicePool::start(const Note& note) {
  Slot& slot = slots_[size_++];
  slot = {.note = note, .buffer = slot.buffer};
  buffers_[slot.buffer].cache.clear();
  if constexpr (built_with_live_sound) {
    *slot.order = (*started_)++;
    ++note.submix->notes;
    if (note.live) *buffers_[slot.buffer].live = {**note.controls, sample_rate_};
  }
}

void VoicePool::remove(std::size_t index) {
  Slot& slot = slots_[index];
  Submix& submix = *slot.note.submix;
  const std::size_t length = submix.stands_still() ? 0 : submix.fades.size() / 2;
  std::size_t done = 0;
  while (done < length && !finished(index)) {
    const float step = 1 / static_cast<float>(length);
    const std::span<const float> mono = take(slot, length - done);
    int frame = slot.begin - static_cast<int>(mono.size());
    for (const float sample : mono) {
      const float faded = sample * raised_cosine(static_cast<float>(length - done - 1) * step);
      const Gains gains = gains_at(slot.note, frame++);
      submix.fades[2 * done] += gains.left * faded;
      submix.fades[2 * done + 1] += gains.right * faded;
      ++done;
    }
  }
  submix.fades_left = std::max(submix.fades_left, 2 * done);
  if constexpr (built_with_live_sound) --submix.notes;
  std::swap(slot, slots_[--size_]);
}

void VoicePool::render(Submix& submix, std::span<float> stereo) {
  const std::size_t frames = stereo.size() / 2;
  alignas(64) std::array<float, most_frames> left;
  alignas(64) std::array<float, most_frames> right;
  std::fill_n(left.begin(), frames, 0.f);
  std::fill_n(right.begin(), frames, 0.f);
  for (std::size_t i = 0; i < size_; ++i) {
    if (most_buses > 1 && slots_[i].note.submix != &submix) continue;
    if (tuned_for_crowds && i + 1 < size_) buffers_[slots_[i + 1].buffer].cache.prefetch();
    mix_note(slots_[i], frames, left.data(), right.data());
  }
  for (std::size_t i = 0; i < frames; ++i) {
    stereo[2 * i] = left[i];
    stereo[2 * i + 1] = right[i];
  }
  if (submix.fades_left > 0) add_fades(submix, stereo);
  submix.clock += static_cast<std::int64_t>(frames);
}

void VoicePool::mix_note(Slot& slot, std::size_t frames, float* left, float* right) {
  Note& note = slot.note;
  for (std::size_t done = 0; done < frames;) {
    bool moving = false;
    if constexpr (built_with_live_sound) moving = (*note.controls)->moving();
    if (tuned_for_crowds && slot.begin == slot.end && !moving) {
      const std::size_t mixed =
          note.synthesiser.mix(*kernels_, buffers_[slot.buffer].cache, frames - done, note.gains,
                               left + done, right + done);
      if (mixed > 0) slot.loudness = -1;
      done += mixed;
      if (done == frames) break;
    }
    const std::span<const float> mono = take(slot, frames - done);
    if (mono.empty()) break;
    if (moving) {
      const int count = static_cast<int>(mono.size());
      for (int i = 0; i < count; ++i) {
        const Gains gains = gains_at(note, slot.begin - count + i);
        left[done + i] += gains.left * mono[i];
        right[done + i] += gains.right * mono[i];
      }
    } else {
      kernels_->mix(mono, note.gains, left + done, right + done);
    }
    done += mono.size();
  }
}

void VoicePool::make_chunk(Slot& slot) {
  Note& note = slot.note;
  Buffer& buffer = buffers_[slot.buffer];
  slot.loudness = -1;
  slot.begin = 0;
  if constexpr (built_with_live_sound) {
    Controls& controls = **note.controls;
    const bool retuned = controls.pitch_moving();
    controls.advance();
    note.gains = controls.gains().start;
    if (note.live) {
      slot.end = buffer.live->next(*kernels_, controls, buffer.chunk);
      return;
    }
    if (retuned)
      note.synthesiser.retune(controls.pitch().first, controls.pitch().last, buffer.cache);
  }
  slot.end = note.synthesiser.next(*kernels_, buffer.cache, buffer.chunk);
}

std::span<float> VoicePool::take(Slot& slot, std::size_t most) {
  if (slot.begin == slot.end && has_more(slot)) make_chunk(slot);
  const std::size_t count = std::min(most, static_cast<std::size_t>(slot.end - slot.begin));
  const std::span<float> taken{buffers_[slot.buffer].chunk.data() + slot.begin, count};
  slot.begin += static_cast<int>(count);
  return taken;
}

}  // namespace anima::detail::sound
