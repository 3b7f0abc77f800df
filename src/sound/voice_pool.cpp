#include "sound/voice_pool.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <new>
#include <utility>

namespace anima::detail::sound {
namespace {

/// More than any note's loudness, so that one which holds is the last to be stolen.
[[maybe_unused]] constexpr float holding_loudness = 64;

/// How many notes are planned before they are mixed. Measured on Zen 3: with 16, their banks leave
/// the first cache in between, which costs 3%.
[[maybe_unused]] constexpr std::size_t batch_size = 4;

GainRamp gains_of(const Note& note) {
  if constexpr (built_with_live_sound) return (*note.controls)->gains();
  return {note.gains, {}};
}

/// `mono` begins at frame `first` of its chunk.
[[maybe_unused]] void mix_ramped(std::span<const float> mono, GainRamp ramp, int first,
                                 Channels out) {
  const auto count = static_cast<int>(mono.size());
  for (int i = 0; i < count; ++i) {
    const Gains gains = ramp.at(first + i);
    const float sample = mono[i];
    out.left[i] += gains.left * sample;
    out.right()[i] += gains.right * sample;
  }
}

bool is_on(const Note& note, const Submix& submix) {
  return most_buses == 1 || note.submix == &submix;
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
  Buffer& buffer = buffers_[slot.buffer];
  if constexpr (built_with_live_sound) {
    *slot.order = (*started_)++;
    ++note.submix->notes;
    if (note.live) {
      std::construct_at(&buffer.live, std::in_place, **note.controls, sample_rate_);
      return;
    }
  }
  new (&buffer.cache) SynthesiserCache;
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
    const GainRamp ramp = gains_of(slot.note);
    for (const float sample : mono) {
      const float faded = sample * raised_cosine(static_cast<float>(length - done - 1) * step);
      const Gains gains = ramp.at(frame++);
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
  alignas(64) std::array<float, 2 * piece_frames> channels;
  const Channels out{channels.data()};
  std::fill_n(out.left, frames, 0.f);
  std::fill_n(out.right(), frames, 0.f);
  if constexpr (tuned_for_crowds && SynthesiserCache::has_bank) {
    for (std::size_t i = 0; i < size_; i += batch_size) {
      mix_batch(std::span{slots_}.subspan(i, std::min(batch_size, size_ - i)), submix, frames, out);
    }
  } else {
    for (Slot& slot : std::span{slots_}.first(size_)) {
      if (is_on(slot.note, submix)) mix_note(slot, frames, out);
    }
  }
  for (std::size_t i = 0; i < frames; ++i) {
    stereo[2 * i] = out.left[i];
    stereo[2 * i + 1] = out.right()[i];
  }
  if (submix.fades_left > 0) add_fades(submix, stereo);
  submix.clock += static_cast<std::int64_t>(frames);
}

#ifdef ANIMA_HAS_HIGHWAY
/// The chunks that the banks of some notes are to make.
struct VoicePool::Batch {
  static constexpr std::size_t most_chunks = batch_size * piece_frames / chunk_frames;

  std::array<SteadyChunk, most_chunks> steady;
  std::array<GlidingChunk, most_chunks> gliding;
  std::size_t steady_count = 0;
  std::size_t gliding_count = 0;
};

/// The quick way, for notes that their banks make alone. What is left of a note's last chunk comes
/// before its whole chunks, and what its bank cannot make after them.
void VoicePool::mix_batch(std::span<Slot> slots, const Submix& submix, std::size_t frames,
                          Channels out) {
  Batch batch;
  std::array<std::pair<Slot*, std::size_t>, batch_size> unfinished;
  std::size_t unfinished_count = 0;
  for (Slot& slot : slots) {
    if (!is_on(slot.note, submix)) continue;
    std::size_t at = std::min(frames, static_cast<std::size_t>(slot.end - slot.begin));
    if (at > 0) mix_note(slot, at, out);
    if (!slot.note.live) at += plan(slot, frames - at, out.from(at), batch) * chunk_frames;
    if (at < frames) unfinished[unfinished_count++] = {&slot, at};
  }
  if (batch.steady_count > 0) {
    kernels_->mix_banks(std::span{batch.steady}.first(batch.steady_count));
  }
  if (batch.gliding_count > 0) {
    kernels_->mix_glides(std::span{batch.gliding}.first(batch.gliding_count));
  }
  for (const auto& [slot, at] : std::span{unfinished}.first(unfinished_count)) {
    mix_note(*slot, frames - at, out.from(at));
  }
}

/// Adds the chunks that the note's bank can make within `frames`, and returns how many.
std::size_t VoicePool::plan(Slot& slot, std::size_t frames, Channels out, Batch& batch) {
  Note& note = slot.note;
  SynthesiserCache& cache = buffers_[slot.buffer].cache;
  OscillatorBank& bank = *cache.bank();
  const std::size_t most = std::min(frames / chunk_frames, note.synthesiser.chunks_in_bank(bank));
  if (most == 0) return 0;
  cache.prefetch();
  slot.loudness = -1;
  if constexpr (built_with_live_sound) {
    Controls& controls = **note.controls;
    if (bank.glides) {
      const std::size_t count = note.synthesiser.plan_glide(
          bank, controls, out, std::span{batch.gliding}.subspan(batch.gliding_count, most));
      batch.gliding_count += count;
      return count;
    }
    if (controls.moving()) return 0;
  }
  for (SteadyChunk& chunk : std::span{batch.steady}.subspan(batch.steady_count, most)) {
    chunk = {&bank, note.synthesiser.plan(bank), out, note.gains};
    out = out.from(chunk_frames);
  }
  batch.steady_count += most;
  return most;
}
#endif

void VoicePool::mix_note(Slot& slot, std::size_t frames, Channels out) {
  Note& note = slot.note;
  for (std::size_t done = 0; done < frames;) {
    const std::span<const float> mono = take(slot, frames - done);
    if (mono.empty()) break;
    const std::size_t at = std::exchange(done, done + mono.size());
    if constexpr (built_with_live_sound) {
      if (const Controls& controls = **note.controls; controls.moving()) {
        mix_ramped(mono, controls.gains(), slot.begin - static_cast<int>(mono.size()),
                   out.from(at));
        continue;
      }
    }
    kernels_->mix(mono, note.gains, out.left + at, out.right() + at);
  }
  // A note's last chunk always comes this way.
  if (tuned_for_crowds && !has_more(slot)) any_finished_ = true;
}

void VoicePool::make_chunk(Slot& slot) {
  Note& note = slot.note;
  Buffer& buffer = buffers_[slot.buffer];
  slot.loudness = -1;
  slot.begin = 0;
  if constexpr (built_with_live_sound) {
    Controls& controls = **note.controls;
    const bool retuned = controls.moving();
    controls.advance();
    note.gains = panned(controls.panning().gains[0], controls.panning().pans[0]);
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
