#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>

#include "asset/diagnostics/report.hpp"
#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/picture_call.hpp"
#include "core/access.hpp"
#include "core/text.hpp"
#include "export/audio/wav.hpp"
#include "sound/live/live_def.hpp"
#include "sound/render_voice.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::cli {
namespace {

namespace ranges = detail::voice_ranges;

struct SoundCall {
  std::string voice;
  std::string output;
  std::vector<std::string> libraries;
  std::optional<double> pitch;
  double rate = detail::RenderOptions{}.sample_rate;
  double seed = 0;
  std::optional<double> hold;
  std::vector<std::string> settings;
  double over = 0;
};

constexpr double longest_hold = 3600;
/// Of the hold. That many take 800 MB.
constexpr double most_held_samples = 200e6;
constexpr std::size_t most_settings = 30'000;

Result<void> check_whole(std::string_view flag, double value, double low, double high) {
  if (value != std::floor(value)) return Error{std::string(flag) + " must be a whole number"};
  return check_range(flag, value, low, high);
}

Result<detail::RenderOptions> options_of(const SoundCall& call) {
  const double pitch = call.pitch.value_or(detail::RenderOptions{}.pitch);
  const double hold = call.hold.value_or(detail::RenderOptions{}.hold);
  for (const Result<void>& checked : {
           check_range("--pitch", pitch, ranges::pitch.low, ranges::pitch.high),
           check_whole("--rate", call.rate, ranges::sample_rate.low, ranges::sample_rate.high),
           check_whole("--seed", call.seed, 0, std::numeric_limits<std::uint32_t>::max()),
           check_range("--hold", hold, 0, longest_hold),
           check_range("--over", call.over, 0, longest_hold),
       }) {
    if (!checked) return checked.error();
  }
  if (hold * call.rate > most_held_samples) {
    return Error{"--hold times --rate is over the limit of 200,000,000 samples"};
  }
  return detail::RenderOptions{static_cast<float>(pitch), static_cast<int>(call.rate),
                               static_cast<std::uint32_t>(call.seed), hold};
}

/// `setting` is "[TIME:]NAME=VALUE", and must outlive the result.
Result<detail::InputMove> move_of(std::string_view setting, double over) {
  const std::string flag = "--set " + detail::in_quotes(setting);
  const std::size_t equals = setting.find('=');
  const std::size_t colon = setting.substr(0, equals).find(':');
  const std::size_t name_at = colon == std::string_view::npos ? 0 : colon + 1;
  const std::string_view name = detail::trim(setting.substr(name_at, equals - name_at));
  if (equals == std::string_view::npos || name.empty()) {
    return Error{flag + " must be [TIME:]NAME=VALUE, such as rpm=0.8 or 1.5:rpm=1"};
  }
  const std::optional<double> time =
      name_at == 0 ? 0 : detail::parse_number(setting.substr(0, colon));
  if (!time || *time < 0) {
    return Error{"the time in " + flag + " must be a number of seconds from 0, such as 1.5"};
  }
  const std::optional<double> value = detail::parse_number(setting.substr(equals + 1));
  if (!value || *value < 0 || *value > 1) {
    return Error{"the value in " + flag + " must be one number from 0 to 1, such as 0.8"};
  }
  return detail::InputMove{*time, name, static_cast<float>(*value), name_at == 0 ? 0 : over};
}

Result<std::vector<detail::InputMove>> moves_of(const SoundCall& call) {
  if (call.settings.size() > most_settings) return Error{"--set is over the limit of 30,000 uses"};
  std::vector<detail::InputMove> moves;
  for (const std::string& setting : call.settings) {
    const Result<detail::InputMove> move = move_of(setting, call.over);
    if (!move) return move.error();
    moves.push_back(*move);
  }
  return moves;
}

/// Refuses a flag that would do nothing to this voice.
Result<void> check_fit(const SoundCall& call, const detail::RenderOptions& options, Voice voice) {
  const std::string subject = "voice " + detail::in_quotes(voice.name());
  if (call.hold && !voice.holds()) {
    return Error{"--hold is for a voice with hold = true, and " + subject + " has none"};
  }
  const detail::LiveDef* const live = detail::Access::data(voice)->live.get();
  const double end = voice.holds() ? options.hold + live->release : voice.duration().seconds();
  for (const detail::InputMove& move : options.moves) {
    if (live == nullptr || live->inputs.empty()) return Error{subject + " has no inputs to --set"};
    if (live->find_input(move.input) < 0) {
      std::vector<std::string_view> names;
      names.reserve(live->inputs.size());
      for (const detail::VoiceInput& input : live->inputs) names.emplace_back(input.name);
      return Error{subject + " has no input " + detail::in_quotes(move.input) + "; " +
                   detail::suggest_one_of(move.input, names)};
    }
    if (move.time >= end) {
      return Error{"--set at " + detail::spell_number(move.time) + " s comes after " + subject +
                   " has ended" + (voice.holds() ? "; give a longer --hold" : "")};
    }
  }
  return {};
}

bool is_silent(std::span<const float> samples) {
  constexpr float half_step = 0.5f / 32768;
  return std::all_of(samples.begin(), samples.end(),
                     [](float sample) { return std::abs(sample) < half_step; });
}

/// Empty if the name means a voice. Those of the built-in library that hold came after figures
/// could have their names, so they give way.
Figure figure_meant(const Library& library, std::string_view name) {
  const Voice voice = library.voice(name);
  const bool gives_way = voice.holds() && std::ranges::count(library.voices(), voice) == 0;
  return !voice || gives_way ? library.figure(name) : Figure{};
}

Exit sound(const SoundCall& call) {
  Result<detail::RenderOptions> options = options_of(call);
  if (!options) return wrong_call(options.error().message());
  const Result<std::vector<detail::InputMove>> moves = moves_of(call);
  if (!moves) return wrong_call(moves.error().message());
  options->moves = *moves;
  if (const std::string extension = extension_of(call.output);
      !extension.empty() && extension != ".wav") {
    return wrong_call("a sound is a .wav file, not " + detail::in_quotes(extension));
  }
  const std::optional<Library> library = open_library(call.libraries);
  if (!library) return Exit::fault;
  if (const Result<void> free = check_output(call.output, call.libraries); !free) {
    return fault(free.error().message());
  }
  const Figure figure = figure_meant(*library, call.voice);
  if (figure && !figure.voice()) {
    return fault("figure " + detail::in_quotes(call.voice) + " has no voice");
  }
  const Voice voice = figure ? figure.voice() : find_voice(*library, call.voice);
  if (!voice) return Exit::fault;
  if (figure && !call.pitch) options->pitch = figure.pitch();
  if (const Result<void> fits = check_fit(call, *options, voice); !fits) {
    return fault(fits.error().message());
  }

  const std::vector<float> samples = detail::render_voice(voice, *options);
  if (is_silent(samples)) {
    const detail::LiveDef* const live = detail::Access::data(voice)->live.get();
    const bool has_inputs = live != nullptr && !live->inputs.empty();
    return fault("voice " + detail::in_quotes(call.voice) +
                 " is silent at this --pitch and --rate: it is too faint, or lies wholly above " +
                 std::to_string(options->sample_rate / 2) + " Hz" +
                 (has_inputs ? ", or needs an input raised with --set" : ""));
  }
  const Result<void> written = exports::stream_to_file(call.output, [&](const exports::Sink& sink) {
    return detail::write_wav(samples, options->sample_rate, sink);
  });
  return written ? Exit::ok : fault(written.error().message());
}

}  // namespace

Command sound_command() {
  const auto call = std::make_shared<SoundCall>();
  return {
      "sound",
      "Write a voice as a 16-bit mono WAV",
      {"anima sound bell -o bell.wav", "anima sound hit --pitch 220 --seed 3 -o hit.wav",
       "anima sound engine --hold 4 --set rpm=0 --set 1:rpm=1 --over 2 -o rev.wav"},
      {
          {"voice", &call->voice, "NAME", "A voice, or a figure that has one", true},
          {"-o,--output", &call->output, "FILE", "The .wav to write", true},
          {"--pitch", &call->pitch, "HZ", "From 20 to 20000; by default 440, or the figure's own"},
          {"--rate", &call->rate, "HZ", "Samples a second, from 8000 to 384000"},
          {"--seed", &call->seed, "N", "Picks the noise"},
          {"--hold", &call->hold, "SECONDS",
           "When a voice that holds is released, up to 3600; by default 2"},
          {"--set", &call->settings, "[TIME:]NAME=VALUE",
           "Sets an input, from the start or at TIME; it may be repeated"},
          {"--over", &call->over, "SECONDS", "How long each --set with a TIME takes to get there"},
          library_option(call->libraries),
      },
      [call] { return sound(*call); }};
}

}  // namespace anima::cli
