#include "sound/live/live_mix.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/spans.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::sound {
namespace {

namespace ranges = voice_ranges;

constexpr auto relaxed = std::memory_order_relaxed;

/// Or is not given.
bool is_finite(const std::optional<float>& number) { return !number || std::isfinite(*number); }

/// Rounded up; but a time is rounded to the tick, so a whole number may come out a little over.
std::int64_t chunks_in(double seconds, int sample_rate) {
  return static_cast<std::int64_t>(seconds * sample_rate / chunk_frames + 0.999);
}

}  // namespace

LiveMix::LiveMix(const MixerOptions& options, std::size_t tickets, std::span<Submix> submixes)
    : sample_rate_(options.sample_rate),
      least_chunks_(chunks_in(shortest_ramp_seconds, options.sample_rate)),
      buses_(submixes, options.sample_rate),
      messages_(static_cast<std::size_t>(std::max(64, 8 * options.voices)) + 1),
      issued_(tickets),
      received_(tickets) {}

void LiveMix::vary(const Cue* cue, Start& start) {
  const LiveDef* const live = start.voice->live.get();
  if (live == nullptr || !live->vary.any()) return;
  const Vary::Picked picked =
      live->vary.pick(Vary::Owner::voice, start.seed, cue != nullptr ? cue->count : varied_++);
  start.pitch = std::min(start.pitch * picked.pitch, std::numeric_limits<float>::max());
  start.gain = ranges::play_gain.hold(start.gain * picked.gain);
  start.seed = picked.seed;
}

void LiveMix::issue(std::size_t ticket, const VoiceDef& voice, std::uintptr_t holder) {
  Issued& sound = issued_[ticket];
  sound.voice = &voice;
  sound.holder = holder;
  sound.release_delay.store(-1, relaxed);
}

bool LiveMix::set(std::size_t ticket, std::uint64_t serial, const SoundChange& change) {
  const auto sent = [](const std::optional<float>& number, ranges::Range range) {
    return number ? range.hold(*number) : std::numeric_limits<float>::quiet_NaN();
  };
  return is_finite(change.gain) && is_finite(change.pitch) && is_finite(change.pan) &&
         change.pitch.value_or(1) > 0 &&
         send(SoundMessage{{ticket, serial},
                           chunks_of(change.over),
                           sent(change.gain, ranges::play_gain),
                           sent(change.pitch, ranges::pitch),
                           sent(change.pan, ranges::pan)});
}

bool LiveMix::set(std::size_t ticket, std::uint64_t serial, std::string_view input, float value,
                  Time over) {
  const VoiceDef& voice = *issued_[ticket].voice;
  const int index = voice.live ? voice.live->find_input(input) : -1;
  return index >= 0 && std::isfinite(value) &&
         send(InputMessage{{ticket, serial},
                           chunks_of(over),
                           static_cast<std::size_t>(index),
                           ranges::share.hold(value)});
}

bool LiveMix::set_bus(std::string_view name, const BusChange& change) {
  const std::optional<std::size_t> bus = buses_.find(name);
  BusChange held = change;
  if (held.gain) held.gain = ranges::play_gain.hold(*held.gain);
  return bus && is_finite(change.gain) && send(BusMessage{*bus, held});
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
  const auto found = spans::find(issued_, holder, &Issued::holder);
  if (found == issued_.end()) return;
  found->holder = 0;
  release(static_cast<std::size_t>(found - issued_.begin()), delay);
}

std::int64_t LiveMix::chunks_of(Time over) const {
  return over > Time{} ? chunks_in(over.seconds(), sample_rate_) : 0;
}

template <class Kind>
bool LiveMix::send(const Kind& message) {
  const std::size_t at = published_.load(relaxed);
  const std::size_t next = at + 1 == messages_.size() ? 0 : at + 1;
  if (next == taken_.load(std::memory_order_acquire)) return false;
  messages_[at].emplace<Kind>(message);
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

std::int64_t LiveMix::ramp_chunks(const Received& sound, std::int64_t chunks) const {
  return sound.begun || chunks > 0 ? std::max(chunks, least_chunks_) : 0;
}

void LiveMix::apply(const SoundMessage& message) {
  Received* const sound = find(message.to);
  if (sound == nullptr) return;
  const std::int64_t chunks = ramp_chunks(*sound, message.chunks);
  if (!std::isnan(message.gain)) sound->controls.set_gain(message.gain, chunks);
  if (!std::isnan(message.pan)) sound->controls.set_pan(message.pan, chunks);
  if (!std::isnan(message.pitch)) sound->controls.set_pitch(message.pitch, chunks);
}

void LiveMix::apply(const InputMessage& message) {
  Received* const sound = find(message.to);
  if (sound == nullptr) return;
  sound->controls.set_input(message.input, message.value, ramp_chunks(*sound, message.chunks));
}

}  // namespace anima::detail::sound
