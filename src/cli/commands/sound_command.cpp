#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>

#include "asset/io/whole_file.hpp"
#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/picture_call.hpp"
#include "core/text.hpp"
#include "export/audio/wav.hpp"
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
};

Result<void> check_whole(std::string_view flag, double value, double low, double high) {
  if (value != std::floor(value)) return Error{std::string(flag) + " must be a whole number"};
  return check_range(flag, value, low, high);
}

Result<detail::RenderOptions> options_of(const SoundCall& call) {
  const double pitch = call.pitch.value_or(detail::RenderOptions{}.pitch);
  for (const Result<void>& checked : {
           check_range("--pitch", pitch, ranges::pitch.low, ranges::pitch.high),
           check_whole("--rate", call.rate, ranges::sample_rate.low, ranges::sample_rate.high),
           check_whole("--seed", call.seed, 0, std::numeric_limits<std::uint32_t>::max()),
       }) {
    if (!checked) return checked.error();
  }
  return detail::RenderOptions{static_cast<float>(pitch), static_cast<int>(call.rate),
                               static_cast<std::uint32_t>(call.seed)};
}

bool is_silent(std::span<const float> samples) {
  constexpr float half_step = 0.5f / 32768;
  return std::all_of(samples.begin(), samples.end(),
                     [](float sample) { return std::abs(sample) < half_step; });
}

Exit sound(const SoundCall& call) {
  Result<detail::RenderOptions> options = options_of(call);
  if (!options) return wrong_call(options.error().message());
  if (const std::string extension = extension_of(call.output);
      !extension.empty() && extension != ".wav") {
    return wrong_call("a sound is a .wav file, not " + detail::in_quotes(extension));
  }
  const std::optional<Library> library = open_library(call.libraries);
  if (!library) return Exit::fault;
  if (const Result<void> free = check_output(call.output, call.libraries); !free) {
    return fault(free.error().message());
  }
  const Figure figure = library->voice(call.voice) ? Figure{} : library->figure(call.voice);
  if (figure && !figure.voice()) {
    return fault("figure " + detail::in_quotes(call.voice) + " has no voice");
  }
  const Voice voice = figure ? figure.voice() : find_voice(*library, call.voice);
  if (!voice) return Exit::fault;
  if (figure && !call.pitch) options->pitch = figure.pitch();

  const std::vector<float> samples = detail::render_voice(voice, *options);
  if (is_silent(samples)) {
    return fault("voice " + detail::in_quotes(call.voice) +
                 " is silent at this --pitch and --rate: it is too faint, or lies wholly above " +
                 std::to_string(options->sample_rate / 2) + " Hz");
  }
  const Result<void> written =
      detail::write_whole_file(call.output, detail::wav_bytes(samples, options->sample_rate));
  return written ? Exit::ok : fault(written.error().message());
}

}  // namespace

Command sound_command() {
  const auto call = std::make_shared<SoundCall>();
  return {
      "sound",
      "Write a voice as a 16-bit mono WAV",
      {"anima sound bell -o bell.wav", "anima sound hit --pitch 220 --seed 3 -o hit.wav"},
      {
          {"voice", &call->voice, "NAME", "A voice, or a figure that has one", true},
          {"-o,--output", &call->output, "FILE", "The .wav to write", true},
          {"--pitch", &call->pitch, "HZ", "From 20 to 20000; by default 440, or the figure's own"},
          {"--rate", &call->rate, "HZ", "Samples a second, from 8000 to 384000"},
          {"--seed", &call->seed, "N", "Picks the noise"},
          library_option(call->libraries),
      },
      [call] { return sound(*call); }};
}

}  // namespace anima::cli
