#include "sound/live/live_mix.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {
namespace {

namespace ranges = voice_ranges;

constexpr auto relaxed = std::memory_order_relaxed;

/// Holds a number that was given to its range. False if it is not finite.
bool admit(std::optional<float>& number, ranges::Range range) {
  if (!number) return true;
  if (!std::isfinite(*number)) return false;
  number = range.hold(*number);
  return true;
}

}  // namespace

LiveMix::LiveMix(const MixerOptions& options, std::size_t tickets, std::span<Submix> submixes)
    : sample_rate_(options.sample_rate),
      buses_(submixes, options.sample_rate),
      messages_(static_cast<std::size_t>(std::max(64, 8 * options.voices)) + 1),
      issued_(tickets),
      received_(tickets) {}

void LiveMix::vary(const VoiceDef& voice, const Cue* cue, SoundOptions& options) {
  if (!voice.live || !voice.live->vary.any()) return;
  const Vary::Picked picked = voice.live->vary.pick(Vary::Owner::voice, options.seed,
                                                    cue != nullptr ? cue->count : varied_++);
  options.pitch = std::min(options.pitch * picked.pitch, std::numeric_limits<float>::max());
  options.gain = ranges::play_gain.hold(options.gain) * picked.gain;
  options.seed = picked.seed;
}

void LiveMix::issue(std::size_t ticket, const VoiceDef& voice, std::uintptr_t holder) {
  Issued& sound = issued_[ticket];
  sound.voice = &voice;
  sound.holder = holder;
  sound.release_delay.store(-1, relaxed);
}

bool LiveMix::set(std::size_t ticket, std::uint64_t serial, const SoundChange& change) {
  SoundChange held = change;
  return change.pitch.value_or(1) > 0 && admit(held.pitch, ranges::pitch) &&
         admit(held.gain, ranges::play_gain) && admit(held.pan, ranges::pan) &&
         send(SoundMessage{{ticket, serial}, held});
}

bool LiveMix::set(std::size_t ticket, std::uint64_t serial, std::string_view input, float value,
                  Time over) {
  const VoiceDef& voice = *issued_[ticket].voice;
  const int index = voice.live ? voice.live->find_input(input) : -1;
  return index >= 0 && std::isfinite(value) &&
         send(InputMessage{
             {ticket, serial}, static_cast<std::size_t>(index), ranges::share.hold(value), over});
}

bool LiveMix::set_bus(std::string_view name, const BusChange& change) {
  const std::optional<std::size_t> bus = buses_.find(name);
  BusChange held = change;
  return bus && admit(held.gain, ranges::play_gain) && send(BusMessage{*bus, held});
}

bool LiveMix::duck(std::string_view bus, std::string_view under, const DuckOptions& options) {
  const std::optional<std::size_t> ducked = buses_.find(bus);
  const std::optional<std::size_t> other = buses_.find(under);
  return ducked && other && ducked != other && std::isfinite(options.gain) &&
         send(DuckMessage{
             *ducked, *other, {ranges::share.hold(options.gain), options.attack, options.release}});
}

void LiveMix::release(std::size_t ticket, Time delay) {
  std::atomic<std::int32_t>& shared = issued_[ticket].release_delay;
  const double frames = std::clamp<double>(std::round(delay.seconds() * sample_rate_), 0,
                                           std::numeric_limits<std::int32_t>::max());
  const std::int32_t earlier = shared.load(relaxed);
  if (earlier < 0 || frames < earlier) shared.store(static_cast<std::int32_t>(frames), relaxed);
}

void LiveMix::release_held_by(std::uintptr_t holder, Time delay) {
  const auto found = std::ranges::find(issued_, holder, &Issued::holder);
  if (found == issued_.end()) return;
  found->holder = 0;
  release(static_cast<std::size_t>(found - issued_.begin()), delay);
}

bool LiveMix::send(const Message& message) {
  const std::size_t at = published_.load(relaxed);
  const std::size_t next = at + 1 == messages_.size() ? 0 : at + 1;
  if (next == taken_.load(std::memory_order_acquire)) return false;
  messages_[at] = message;
  published_.store(next, std::memory_order_release);
  return true;
}

Controls& LiveMix::receive(std::size_t ticket, std::uint64_t serial, const Start& start,
                           std::int64_t start_time) {
  received_[ticket] = {Controls{start}, serial, start_time};
  return received_[ticket].controls;
}

void LiveMix::apply_changes() {
  for (std::size_t at = taken_.load(relaxed); at != seen_;) {
    std::visit([this](const auto& message) { apply(message); }, messages_[at]);
    if (++at == messages_.size()) at = 0;
  }
  taken_.store(seen_, std::memory_order_release);
}

bool LiveMix::take_release(std::size_t ticket, std::int64_t clock) {
  const std::int32_t delay = issued_[ticket].release_delay.load(relaxed);
  if (delay < 0) return true;
  Received& sound = received_[ticket];
  // A delay is read again at each later `render`, and then gives a later frame.
  const std::int64_t frame =
      std::min(clock + delay - sound.start_time, sound.controls.release_frame());
  sound.controls.release_at(frame);
  return frame >= 0;
}

LiveMix::Received* LiveMix::find(ToSound to) {
  Received& sound = received_[to.ticket];
  return sound.serial == to.serial ? &sound : nullptr;
}

std::int64_t LiveMix::ramp_chunks(const Received& sound, Time over) const {
  if (!sound.begun && over <= Time{}) return 0;
  const double chunks =
      std::max(over.seconds(), shortest_ramp_seconds) * sample_rate_ / chunk_frames;
  const auto whole = static_cast<std::int64_t>(chunks);
  // A time is rounded to the tick, so a whole number of chunks may come out a little over.
  return chunks - static_cast<double>(whole) > 1e-3 ? whole + 1 : whole;
}

void LiveMix::apply(const SoundMessage& message) {
  Received* const sound = find(message.to);
  if (sound == nullptr) return;
  const SoundChange& change = message.change;
  const std::int64_t chunks = ramp_chunks(*sound, change.over);
  if (change.gain) sound->controls.set_gain(*change.gain, chunks);
  if (change.pan) sound->controls.set_pan(*change.pan, chunks);
  if (change.pitch) sound->controls.set_pitch(*change.pitch, chunks);
}

void LiveMix::apply(const InputMessage& message) {
  Received* const sound = find(message.to);
  if (sound == nullptr) return;
  sound->controls.set_input(message.input, message.value, ramp_chunks(*sound, message.over));
}

}  // namespace anima::detail::sound
