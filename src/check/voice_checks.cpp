#include "check/voice_checks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"
#include "sound/render_voice.hpp"

namespace anima::check {
namespace {

using detail::in_quotes;

/// Every number that shapes the sound. The order of partials does not.
std::vector<std::vector<float>> recipe(const detail::VoiceDef& voice) {
  std::vector<std::vector<float>> rows;
  rows.reserve(voice.partials.size() + 2);
  for (const detail::PartialDef& p : voice.partials) {
    rows.push_back({p.ratio, p.gain, p.decay, p.detune, p.delay, static_cast<float>(p.wave)});
  }
  std::ranges::sort(rows);
  if (const auto& n = voice.noise) rows.push_back({n->gain, n->ratio, n->q, n->decay, n->grains});
  rows.push_back({voice.duration, voice.attack, voice.glide});
  if (voice.vibrato_hz != 0 && voice.vibrato_cents != 0) {
    rows.push_back({voice.vibrato_hz, voice.vibrato_cents});
  }
  return rows;
}

std::string describe(VoiceFacts::Peak peak) {
  return fixed(peak.level, 3) + " at " + fixed(peak.pitch, 0) + " Hz";
}

}  // namespace

VoiceFacts::VoiceFacts(const std::shared_ptr<const detail::VoiceDef>& from) : voice(from) {
  for (int semitones = 0; semitones <= 48; semitones += 3) {
    Peak peak{.pitch = 110 * std::exp2(semitones / 12.0)};
    for (const float sample : render_voice(*voice, {.pitch = static_cast<float>(peak.pitch)})) {
      peak.level = std::max<double>(peak.level, std::abs(sample));
    }
    if (semitones == 0 || peak.level < quietest.level) quietest = peak;
    if (semitones == 0 || peak.level > loudest.level) loudest = peak;
  }
}

void check_voices(std::span<const VoiceFacts* const> voices, const detail::SourceMap& sources,
                  Report& report) {
  std::map<std::vector<std::vector<float>>, const detail::VoiceDef*> recipes;
  for (const VoiceFacts* facts : voices) {
    const detail::VoiceDef& voice = *facts->voice;
    const detail::Origin origin = sources.origin(voice);
    report.voices.push_back({voice.name, facts->quietest.level, facts->loudest.level});
    if (facts->quietest.level == 0 ||
        facts->loudest.level > facts->quietest.level * bound::loudness) {
      report.add("loudness", origin["name"],
                 "voice " + in_quotes(voice.name) + " peaks at " + describe(facts->loudest) +
                     " but " + describe(facts->quietest) + ", and may vary at most " +
                     fixed(bound::loudness, 0) + " times");
    }

    const auto [first, fresh] = recipes.emplace(recipe(voice), &voice);
    if (fresh) continue;
    const bool ours = origin && origin.file->builtin();
    report.add("twins", (ours ? sources.origin(*first->second) : origin)["name"],
               "voices " + in_quotes(voice.name) + " and " + in_quotes(first->second->name) +
                   " have all the same numbers, and must differ in one");
  }
}

}  // namespace anima::check
