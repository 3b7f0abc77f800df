#include "sound/live/buses.hpp"

#include <algorithm>
#include <cmath>

#include "core/spans.hpp"
#include "sound/live/live_def.hpp"

namespace anima::detail::sound {
namespace {

/// A bus is heard, and ducks others, while it passes this: 46 dB under the loudest voice.
constexpr float heard_level = 0.0025f;
/// And for this long after, which spans a cycle of the lowest note.
constexpr int holds_a_second = 20;

}  // namespace

Buses::Buses(std::span<Submix> submixes, int sample_rate)
    : submixes_(submixes), sample_rate_(sample_rate) {
  buses_[0] = std::make_unique<Bus>();
  buses_[0]->name = "main";
}

bool Buses::add(std::string_view name) {
  const std::size_t index = count();
  if (name.empty() || index == most_buses || find(name)) return false;
  submixes_[index] = Submix{sample_rate_};
  buses_[index] = std::make_unique<Bus>();
  buses_[index]->name = name;
  count_.store(index + 1, std::memory_order_release);
  return true;
}

std::optional<std::size_t> Buses::find(std::string_view name) const {
  for (std::size_t i = 0; i < count(); ++i) {
    if (same_sound_name(buses_[i]->name, name)) return i;
  }
  return std::nullopt;
}

std::int64_t Buses::ramp_frames(Time over) const {
  return static_cast<std::int64_t>(std::max(over.seconds(), shortest_ramp_seconds) * sample_rate_);
}

void Buses::set(std::size_t index, const BusChange& change) {
  Bus& bus = *buses_[index];
  Submix& submix = submixes_[index];
  // Where nothing sounds nothing can click, and a sound that follows a mute must not be heard.
  const bool at_once = change.over <= Time{} && submix.notes == 0 && submix.fades_left == 0;
  const std::int64_t frames = at_once ? 0 : ramp_frames(change.over);
  // A bus that stands still is silent too, but its pause must fade when it ends.
  const std::int64_t gain_frames = change.over <= Time{} && submix.paused ? 0 : frames;
  if (change.gain) bus.gain.aim(*change.gain, gain_frames);
  if (change.mute) bus.unmuted.aim(*change.mute ? 0 : 1, gain_frames);
  // A game may ask for the same pause in every frame, which must not put it off.
  if (change.pause && *change.pause != (bus.running.target() == 0)) {
    bus.running.aim(*change.pause ? 0 : 1, frames);
  }
  submix.paused = !bus.running.moving() && bus.running.target() == 0;
}

void Buses::duck(std::size_t index, std::size_t under, const DuckOptions& options) {
  Duck& duck = buses_[index]->ducks[under];
  if (!duck.at_work()) duck.hold = 0;
  duck.depth = options.gain;
  const double way = 1 - std::min(duck.depth, duck.gain);
  duck.fall = way / static_cast<double>(ramp_frames(options.attack));
  duck.rise = way / static_cast<double>(ramp_frames(options.release));
}

std::int64_t Buses::clear_frames(std::int64_t most) const {
  for (std::size_t i = 0; i < count(); ++i) {
    const Ramp& running = buses_[i]->running;
    if (running.moving()) most = std::min(most, running.steps_left());
  }
  return most;
}

void Buses::render(VoicePool& pool, std::span<float> stereo) {
  const std::size_t buses = count();
  if (buses == 1) return render_bus(0, pool, stereo);
  for (std::size_t i = 0; i < buses; ++i) {
    render_bus(i, pool, std::span{buses_[i]->stereo}.first(stereo.size()));
  }
  spans::fill(stereo, 0.f);
  std::array<float, piece_frames> room;
  const std::span<float> gains = std::span{room}.first(stereo.size() / 2);
  for (std::size_t i = 0; i < buses; ++i) {
    Bus& bus = *buses_[i];
    spans::fill(gains, 1.f);
    for (std::size_t under = 0; under < buses; ++under) {
      if (bus.ducks[under].at_work()) follow(bus.ducks[under], *buses_[under], gains);
    }
    for (std::size_t frame = 0; frame < gains.size(); ++frame) {
      stereo[2 * frame] += gains[frame] * bus.stereo[2 * frame];
      stereo[2 * frame + 1] += gains[frame] * bus.stereo[2 * frame + 1];
    }
  }
}

void Buses::render_bus(std::size_t index, VoicePool& pool, std::span<float> stereo) {
  Bus& bus = *buses_[index];
  Submix& submix = submixes_[index];
  if (submix.paused) {
    spans::fill(stereo, 0.f);
  } else {
    pool.render(submix, stereo);
  }
  const auto gain = [&] { return bus.gain.value() * bus.unmuted.value() * bus.running.value(); };
  std::size_t i = 0;
  for (; i < stereo.size() && (bus.gain.moving() || bus.unmuted.moving() || bus.running.moving());
       i += 2) {
    stereo[i] *= gain();
    stereo[i + 1] *= gain();
    bus.gain.advance();
    bus.unmuted.advance();
    bus.running.advance();
  }
  if (const float steady = gain(); steady != 1) {
    for (float& sample : stereo.subspan(i)) sample *= steady;
  }
  submix.paused = !bus.running.moving() && bus.running.target() == 0;
}

/// Lowers each of `gains` to the duck's, so that the deepest of a bus's ducks holds.
void Buses::follow(Duck& duck, const Bus& under, std::span<float> gains) const {
  for (std::size_t frame = 0; frame < gains.size(); ++frame) {
    const float level =
        std::max(std::abs(under.stereo[2 * frame]), std::abs(under.stereo[2 * frame + 1]));
    duck.hold = level > heard_level ? sample_rate_ / holds_a_second : std::max(duck.hold - 1, 0);
    const double wanted = duck.hold > 0 ? duck.depth : 1;
    duck.gain = std::clamp(wanted, duck.gain - duck.fall, duck.gain + duck.rise);
    gains[frame] = std::min(gains[frame], static_cast<float>(duck.gain));
  }
}

}  // namespace anima::detail::sound
