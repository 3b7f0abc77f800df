#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/access.hpp"
#include "core/text.hpp"
#include "sound/limiter.hpp"
#include "sound/live/live_mix.hpp"
#include "sound/voice_pool.hpp"
#include "sound/voice_ranges.hpp"

namespace anima {
namespace {

using detail::built_with_live_sound;
using detail::sound::LiveOnly;
using detail::sound::Note;
using detail::voice_ranges::Range;

constexpr Range voice_count{1, detail::voice_ranges::most_voices};
constexpr float most_gain = detail::voice_ranges::play_gain.high;
constexpr int ticket_bits = 16;

constexpr auto relaxed = std::memory_order_relaxed;
constexpr auto acquire = std::memory_order_acquire;

/// What the two threads share about one sound, from `play` until it ends. Since a stop is a flag
/// here and not a message, there is always room for one.
struct Ticket {
  /// Set by the game thread, and cleared by the audio thread when it has done with the ticket.
  std::atomic<bool> in_use{false};
  std::atomic<bool> stopped{false};
  /// Only the game thread reads it.
  std::uint64_t serial = 0;
};

struct Request {
  /// What the sound's `Controls` are made from.
  struct Played {
    detail::sound::Start start;
    std::uint64_t serial = 0;
  };

  Note note;
  /// In frames: a delay while it is in the queue, and then a time on the clock of its bus.
  std::int64_t start = 0;
  [[no_unique_address]] LiveOnly<Played> played{};
};

std::size_t ticket_of(std::uint64_t serial) {
  return static_cast<std::size_t>(serial & ((1u << ticket_bits) - 1));
}

Error out_of_range(const char* option, int value, Range range) {
  return Error{detail::concatenated(
      {"a mixer's ", option, " must be from ", std::to_string(static_cast<int>(range.low)), " to ",
       std::to_string(static_cast<int>(range.high)), ", not ", std::to_string(value)})};
}

}  // namespace

struct Mixer::State {
  explicit State(const MixerOptions& options)
      : sample_rate(options.sample_rate),
        most_waiting(static_cast<std::uint32_t>(std::max(16, 4 * options.voices))),
        queue(most_waiting + 1),
        tickets(most_waiting + static_cast<std::size_t>(options.voices)),
        submixes{detail::sound::Submix{options.sample_rate}},
        live(std::in_place, options, tickets.size(), std::span{submixes}),
        pool(static_cast<std::size_t>(options.voices), options.sample_rate),
        limiter(options.sample_rate) {
    waiting.reserve(most_waiting);
  }

  // The game thread.

  /// Gives the sound's serial number, or 0. The audio thread sees nothing until `publish`.
  std::uint64_t enqueue(Voice voice, const SoundOptions& options, const Cue* cue) {
    const bool audible = options.pitch > 0 && std::isfinite(options.pitch) && options.gain > 0;
    const bool room = static_cast<std::uint32_t>(played) - admitted.load(acquire) < most_waiting;
    if (!voice || !audible || !room) return 0;
    const detail::VoiceDef& def = *detail::Access::data(voice);
    detail::sound::Start start{&def, options.pitch, std::min(options.gain, most_gain), options.pan,
                               options.seed};
    std::optional<std::size_t> bus = 0;
    if constexpr (built_with_live_sound) {
      bus = live->buses().find(options.bus);
      if (!bus) return 0;
      live->vary(cue, start);
    }

    // There is a ticket for each sound that can wait or be heard, so one is free.
    while (tickets[next_ticket].in_use.load(acquire)) {
      if (++next_ticket == tickets.size()) next_ticket = 0;
    }
    Ticket& ticket = tickets[next_ticket];
    ticket.in_use.store(true, relaxed);
    ticket.stopped.store(false, relaxed);
    ticket.serial = (++played << ticket_bits) | next_ticket;

    const double delay = std::max(options.delay, Time{}).seconds();
    Request& request = queue[written];
    request = {{{def, start.pitch, sample_rate, start.seed},
                detail::sound::panned(start.gain, start.pan),
                &submixes[*bus],
                next_ticket},
               static_cast<std::int64_t>(std::round(delay * sample_rate))};
    if constexpr (built_with_live_sound) {
      request.note.live = live_synthesis_of(def) != nullptr;
      *request.played = {start, ticket.serial};
      live->issue(next_ticket, def, cue != nullptr ? cue->holder : 0);
    }
    if (++written == queue.size()) written = 0;
    return ticket.serial;
  }

  /// Null unless the sound is playing.
  Ticket* find(std::uint64_t serial) {
    if (serial == 0 || ticket_of(serial) >= tickets.size()) return nullptr;
    Ticket& ticket = tickets[ticket_of(serial)];
    const bool playing = ticket.in_use.load(acquire) && !ticket.stopped.load(relaxed);
    return ticket.serial == serial && playing ? &ticket : nullptr;
  }

  void stop(std::span<Ticket> sounds) {
    for (Ticket& ticket : sounds) ticket.stopped.store(true, relaxed);
    stops.store(stops.load(relaxed) + 1, std::memory_order_release);
  }

  // The audio thread.

  void receive() {
    if constexpr (built_with_live_sound) live->look_for_changes();
    for (const std::uint32_t end = published.load(acquire); read != end;) {
      Request& request = waiting.emplace_back(queue[read]);
      request.start += request.note.submix->clock;
      if constexpr (built_with_live_sound) {
        *request.note.controls = &live->receive(request.note.ticket, request.played->serial,
                                                request.played->start, request.start);
      }
      if (++read == queue.size()) read = 0;
    }
    if constexpr (built_with_live_sound) {
      live->apply_changes();
      // One that is released before it is due is never heard.
      const auto take_release = [&](const Note& note) {
        if (!note.live || stopped(note) || !(*note.controls)->voice().live->hold) return;
        if (!live->take_release(note.ticket, note.submix->clock)) {
          tickets[note.ticket].stopped.store(true, relaxed);
        }
      };
      for (const Request& request : waiting) take_release(request.note);
      for (std::size_t i = 0; i < pool.size(); ++i) take_release(pool.note(i));
    }
  }

  [[nodiscard]] bool stopped(const Note& note) const {
    return tickets[note.ticket].stopped.load(relaxed);
  }

  void give_back(const Note& note) {
    tickets[note.ticket].in_use.store(false, std::memory_order_release);
  }

  void remove(std::size_t index) {
    give_back(pool.note(index));
    pool.remove(index);
  }

  void remove_ended() {
    for (std::size_t i = pool.size(); i-- > 0;) {
      if (pool.finished(i) || stopped(pool.note(i))) remove(i);
    }
  }

  void start(const Note& note) {
    if constexpr (built_with_live_sound) {
      if (const auto oldest = pool.over_limit((*note.controls)->voice())) remove(*oldest);
      live->begin(note.ticket);
    }
    if (pool.full()) remove(pool.quietest());
    pool.start(note);
  }

  /// Starts what is due and drops what was stopped. Returns how many frames can then be mixed.
  std::int64_t admit() {
    std::int64_t clear_frames = detail::sound::piece_frames;
    std::size_t kept = 0;
    for (const Request& request : waiting) {
      const detail::sound::Submix& submix = *request.note.submix;
      if (stopped(request.note)) {
        give_back(request.note);
      } else if (request.start <= submix.clock) {
        start(request.note);
      } else {
        if (!submix.stands_still())
          clear_frames = std::min(clear_frames, request.start - submix.clock);
        waiting[kept++] = request;
      }
    }
    const auto gone = static_cast<std::uint32_t>(waiting.size() - kept);
    admitted.store(admitted.load(relaxed) + gone, std::memory_order_release);
    waiting.resize(kept);
    if constexpr (built_with_live_sound) return live->buses().clear_frames(clear_frames);
    return clear_frames;
  }

  void render(std::span<float> stereo) {
    receive();
    const std::uint32_t stops_now = stops.load(acquire);
    if (std::exchange(stops_seen, stops_now) != stops_now) remove_ended();
    while (stereo.size() >= 2) {
      const std::size_t frames = std::min(static_cast<std::size_t>(admit()), stereo.size() / 2);
      const std::span<float> piece = stereo.first(2 * frames);
      if constexpr (built_with_live_sound) {
        live->buses().render(pool, piece);
      } else {
        pool.render(submixes[0], piece);
      }
      limiter.process(piece);
      if (pool.take_any_finished()) remove_ended();
      stereo = stereo.subspan(piece.size());
    }
    sounding.store(static_cast<int>(pool.size()), relaxed);
  }

  // Shared.
  const int sample_rate;
  const std::uint32_t most_waiting;
  /// A ring, which cannot overflow while `played - admitted` is within `most_waiting`.
  std::vector<Request> queue;
  std::vector<Ticket> tickets;
  std::atomic<std::uint32_t> published{0};
  /// How many sounds have ever stopped waiting; it wraps.
  std::atomic<std::uint32_t> admitted{0};
  /// How many calls have ever stopped sounds; it wraps.
  std::atomic<std::uint32_t> stops{0};
  std::atomic<int> sounding{0};
  std::array<detail::sound::Submix, detail::sound::most_buses> submixes;
  [[no_unique_address]] LiveOnly<detail::sound::LiveMix> live;

  // The game thread's.
  std::uint64_t played = 0;
  std::uint32_t written = 0;
  std::uint32_t next_ticket = 0;

  // The audio thread's.
  std::uint32_t read = 0;
  std::uint32_t stops_seen = 0;
  std::vector<Request> waiting;
  detail::sound::VoicePool pool;
  detail::sound::Limiter limiter;
};

Mixer::Mixer(const MixerOptions& options) : options_(options) {
  if (status()) state_ = std::make_unique<State>(options);
}

Mixer::Mixer(Mixer&& other) noexcept = default;
Mixer& Mixer::operator=(Mixer&& other) noexcept = default;
Mixer::~Mixer() = default;

Result<void> Mixer::status() const {
  constexpr Range rates = detail::voice_ranges::sample_rate;
  if (!rates.contains(options_.sample_rate)) {
    return out_of_range("sample_rate", options_.sample_rate, rates);
  }
  if (!voice_count.contains(options_.voices)) {
    return out_of_range("voices", options_.voices, voice_count);
  }
  return {};
}

Sound Mixer::play(Voice voice, const SoundOptions& options) {
  if (!state_) return {};
  const Sound sound{state_->enqueue(voice, options, nullptr)};
  publish();
  return sound;
}

Sound Mixer::play(const Cue& cue, const CueOptions& options) {
  const Sound sound = enqueue(cue, options);
  publish();
  return sound;
}

Sound Mixer::enqueue(const Cue& cue, const CueOptions& options) {
  if (!state_) return {};
  const Time delay = cue.offset + options.delay;
  if constexpr (built_with_live_sound) {
    // A start cue ends the holder's last sound too, in case its animator was dropped while in a
    // state.
    if (cue.holder != 0) state_->live->release_held_by(cue.holder, delay);
  }
  return Sound{state_->enqueue(
      cue.voice, {cue.pitch, options.gain * cue.gain, options.pan, delay, cue.seed, options.bus},
      &cue)};
}

void Mixer::publish() {
  if (state_) state_->published.store(state_->written, std::memory_order_release);
}

bool Mixer::set(Sound sound, const SoundChange& change) {
  if constexpr (built_with_live_sound) {
    return playing(sound) && state_->live->set(ticket_of(sound.serial_), sound.serial_, change);
  }
  return false;
}

bool Mixer::set(Sound sound, std::string_view input, float value, Time over) {
  if constexpr (built_with_live_sound) {
    return playing(sound) &&
           state_->live->set(ticket_of(sound.serial_), sound.serial_, input, value, over);
  }
  return false;
}

bool Mixer::add_bus(std::string_view name) {
  if constexpr (built_with_live_sound) return state_ && state_->live->buses().add(name);
  return false;
}

bool Mixer::set_bus(std::string_view name, const BusChange& change) {
  if constexpr (built_with_live_sound) return state_ && state_->live->set_bus(name, change);
  return false;
}

bool Mixer::duck(std::string_view bus, std::string_view under, const DuckOptions& options) {
  if constexpr (built_with_live_sound) return state_ && state_->live->duck(bus, under, options);
  return false;
}

void Mixer::release(Sound sound) {
  if constexpr (built_with_live_sound) {
    if (playing(sound)) state_->live->release(ticket_of(sound.serial_), {});
  }
}

void Mixer::stop(Sound sound) {
  Ticket* const ticket = state_ ? state_->find(sound.serial_) : nullptr;
  if (ticket != nullptr) state_->stop({ticket, 1});
}

bool Mixer::playing(Sound sound) const { return state_ && state_->find(sound.serial_) != nullptr; }

void Mixer::stop_all() {
  if (state_) state_->stop(state_->tickets);
}

int Mixer::sounding() const { return state_ ? state_->sounding.load(relaxed) : 0; }

void Mixer::render(std::span<float> samples) {
  std::fill(samples.begin(), samples.end(), 0.f);
  if (state_) state_->render(samples);
}

}  // namespace anima
