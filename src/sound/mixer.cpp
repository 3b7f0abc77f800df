#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <string>
#include <vector>

#include "core/access.hpp"
#include "sound/limiter.hpp"
#include "sound/voice_pool.hpp"
#include "sound/voice_ranges.hpp"

namespace anima {
namespace {

using detail::sound::Note;
using detail::voice_ranges::Range;

constexpr Range voice_count{1, 4096};
constexpr float most_gain = 16;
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
  Note note;
  /// In frames: a delay while it is in the queue, and then a time on the mixer's clock.
  std::int64_t start = 0;
};

Error out_of_range(const char* option, int value, Range range) {
  return Error{std::string("a mixer's ") + option + " must be from " +
               std::to_string(static_cast<int>(range.low)) + " to " +
               std::to_string(static_cast<int>(range.high)) + ", not " + std::to_string(value)};
}

/// The gain of a channel when the sound is panned `away` from it.
float pan_gain(float away) {
  return away > 0 ? detail::sound::sine(0.25f * (1 - std::min(away, 1.f))) : 1;
}

}  // namespace

struct Mixer::State {
  explicit State(const MixerOptions& options)
      : sample_rate(options.sample_rate),
        most_waiting(static_cast<std::uint32_t>(std::max(16, 4 * options.voices))),
        queue(most_waiting + 1),
        tickets(most_waiting + static_cast<std::size_t>(options.voices)),
        pool(static_cast<std::size_t>(options.voices), options.sample_rate),
        limiter(options.sample_rate) {
    waiting.reserve(most_waiting);
  }

  // The game thread.

  /// Gives the sound's serial number, or 0. The audio thread sees nothing until `publish`.
  std::uint64_t enqueue(Voice voice, const SoundOptions& options) {
    const bool audible = options.pitch > 0 && std::isfinite(options.pitch) && options.gain > 0;
    const bool room = static_cast<std::uint32_t>(played) - admitted.load(acquire) < most_waiting;
    if (!voice || !audible || !room) return 0;

    // There is a ticket for each sound that can wait or be heard, so one is free.
    while (tickets[next_ticket].in_use.load(acquire)) {
      if (++next_ticket == tickets.size()) next_ticket = 0;
    }
    Ticket& ticket = tickets[next_ticket];
    ticket.in_use.store(true, relaxed);
    ticket.stopped.store(false, relaxed);
    ticket.serial = (++played << ticket_bits) | next_ticket;

    const float gain = std::min(options.gain, most_gain);
    const double delay = std::max(options.delay, Time{}).seconds();
    queue[written] = {{{*detail::Access::data(voice), options.pitch, sample_rate, options.seed},
                       {gain * pan_gain(options.pan), gain * pan_gain(-options.pan)},
                       next_ticket},
                      static_cast<std::int64_t>(std::round(delay * sample_rate))};
    if (++written == queue.size()) written = 0;
    return ticket.serial;
  }

  // The audio thread.

  void receive() {
    for (const std::uint32_t end = published.load(acquire); read != end;) {
      waiting.push_back(queue[read]);
      waiting.back().start += clock;
      if (++read == queue.size()) read = 0;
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

  /// Starts what is due and drops what was stopped. Returns how many frames can then be mixed.
  std::int64_t admit() {
    std::int64_t clear_frames = detail::sound::VoicePool::most_frames;
    std::size_t kept = 0;
    for (const Request& request : waiting) {
      if (stopped(request.note)) {
        give_back(request.note);
      } else if (request.start <= clock) {
        if (pool.full()) remove(pool.quietest());
        pool.start(request.note);
      } else {
        clear_frames = std::min(clear_frames, request.start - clock);
        waiting[kept++] = request;
      }
    }
    const auto gone = static_cast<std::uint32_t>(waiting.size() - kept);
    admitted.store(admitted.load(relaxed) + gone, std::memory_order_release);
    waiting.resize(kept);
    return clear_frames;
  }

  void render(std::span<float> stereo) {
    receive();
    remove_ended();
    while (stereo.size() >= 2) {
      const std::size_t frames = std::min(static_cast<std::size_t>(admit()), stereo.size() / 2);
      const std::span<float> piece = stereo.first(2 * frames);
      pool.render(piece);
      limiter.process(piece);
      remove_ended();
      clock += static_cast<std::int64_t>(frames);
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
  std::atomic<int> sounding{0};

  // The game thread's.
  std::uint64_t played = 0;
  std::uint32_t written = 0;
  std::uint32_t next_ticket = 0;

  // The audio thread's.
  std::uint32_t read = 0;
  std::int64_t clock = 0;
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
  const Sound sound{state_->enqueue(voice, options)};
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
  return Sound{state_->enqueue(
      cue.voice, {cue.pitch, options.gain, options.pan, cue.offset + options.delay, cue.seed})};
}

void Mixer::publish() {
  if (state_) state_->published.store(state_->written, std::memory_order_release);
}

void Mixer::stop(Sound sound) {
  const auto index = static_cast<std::size_t>(sound.serial_ & ((1u << ticket_bits) - 1));
  if (!state_ || !sound || index >= state_->tickets.size()) return;
  Ticket& ticket = state_->tickets[index];
  if (ticket.serial == sound.serial_) ticket.stopped.store(true, relaxed);
}

void Mixer::stop_all() {
  if (!state_) return;
  for (Ticket& ticket : state_->tickets) ticket.stopped.store(true, relaxed);
}

int Mixer::sounding() const { return state_ ? state_->sounding.load(relaxed) : 0; }

void Mixer::render(std::span<float> samples) {
  std::fill(samples.begin(), samples.end(), 0.f);
  if (state_) state_->render(samples);
}

}  // namespace anima
