#include "studio/preview/voice_recordings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "export/audio/wav.hpp"
#include "sound/live/live_def.hpp"
#include "sound/render_voice.hpp"

namespace anima::studio {
namespace {

constexpr int recording_rate = 24'000;
/// A loop is this long, and then as much longer as makes its ends most alike.
constexpr std::size_t loop_frames = recording_rate * 3 / 2;
constexpr std::size_t loop_slack = recording_rate / 20;
constexpr std::size_t splice_frames = recording_rate / 20;

/// How many values each slider has, by the number of sliders. No grid has over 32 settings.
constexpr std::array<std::size_t, 6> slider_stops{1, 11, 5, 3, 2, 2};

std::size_t sliders_of(const detail::LiveDef& live) {
  return std::min(live.inputs.size(), slider_stops.size() - 1);
}

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = bits << 8U | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63U];
  }
  // A browser's `atob` needs no padding.
  if (count > 0) text += digits[bits << (6 - count) & 63U];
  return text;
}

/// From -1 to 1.
double likeness(std::span<const float> a, std::span<const float> b) {
  const auto dot = [](std::span<const float> x, std::span<const float> y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-20);
}

/// Ends `samples` with a fade into what comes before frame `start`, so that they can loop to there.
void close_loop(std::vector<float>& samples, std::size_t start) {
  const auto before = [&](std::size_t end) {
    return std::span{samples}.subspan(end - splice_frames, splice_frames);
  };
  std::size_t end = 0;
  double best = -2;
  for (std::size_t tried = start + loop_frames; tried < start + loop_frames + loop_slack;
       tried += 2) {
    const double found = likeness(before(start), before(tried));
    if (found <= best) continue;
    best = found;
    end = tried;
  }
  for (std::size_t i = 0; i < splice_frames; ++i) {
    const double in = static_cast<double>(i + 1) / splice_frames;
    const double out = 1 - in;
    // Keeps the power level, whether the two add as one tone or as two noises.
    const double size = std::sqrt(in * in + out * out + 2 * in * out * std::max(best, 0.0));
    before(end)[i] = static_cast<float>((in * before(start)[i] + out * before(end)[i]) / size);
  }
  samples.resize(end);
}

/// The frame by which it has risen and glided, and what decays quickly has gone.
std::size_t settled_frame(const detail::VoiceDef& voice) {
  float delay = 0;
  for (const detail::PartialDef& partial : voice.partials) delay = std::max(delay, partial.delay);
  return static_cast<std::size_t>((std::max(delay + voice.attack, voice.duration) + 0.3) *
                                  recording_rate);
}

}  // namespace

bool has_controls(const detail::VoiceDef& voice) {
  return voice.live && (voice.live->hold || !voice.live->inputs.empty());
}

Json voice_entry(const detail::VoiceDef& voice) {
  const detail::LiveDef& live = *voice.live;
  Json inputs = Json::array();
  for (const detail::VoiceInput& input : std::span{live.inputs}.first(sliders_of(live))) {
    inputs.push_back({{"name", input.name}, {"initial", rounded(input.initial)}});
  }
  return {{"name", voice.name},
          {"holds", live.hold},
          {"release", rounded(live.release)},
          {"inputs", inputs},
          {"stops", slider_stops[sliders_of(live)]}};
}

Json voice_recordings(const detail::VoiceDef& voice) {
  const detail::LiveDef& live = *voice.live;
  std::vector<detail::InputMove> moves(sliders_of(live));
  const std::size_t stops = slider_stops[moves.size()];
  const std::size_t start = settled_frame(voice);
  const double hold = static_cast<double>(start + loop_frames + loop_slack) / recording_rate;
  Json recordings = Json::array();
  for (std::size_t setting = 0;; ++setting) {
    std::size_t rest = setting;
    for (std::size_t i = 0; i < moves.size(); ++i, rest /= stops) {
      moves[i] = {0, live.inputs[i].name,
                  static_cast<float>(rest % stops) / static_cast<float>(stops - 1)};
    }
    if (rest > 0) break;
    std::vector<float> samples =
        detail::render_voice(voice, {.sample_rate = recording_rate, .hold = hold, .moves = moves});
    if (live.hold) close_loop(samples, start);
    recordings.push_back(base64_of(detail::wav_bytes(samples, recording_rate)));
  }
  return {{"revision", data_revision},
          {"rate", recording_rate},
          {"loopFrame", start},
          {"recordings", recordings}};
}

}  // namespace anima::studio
