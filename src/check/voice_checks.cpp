#include "check/voice_checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "check/waivers.hpp"
#include "core/text.hpp"
#include "sound/render_voice.hpp"

namespace anima::check {
namespace {

using detail::in_quotes;

/// In semitones over 110 Hz. The ends and the middles go first, in case the budget runs out.
constexpr std::array pitches{0, 48, 24, 12, 36, 6, 18, 30, 42, 3, 9, 15, 21, 27, 33, 39, 45};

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

VoiceFacts::VoiceFacts(const std::shared_ptr<const detail::VoiceDef>& from, Budgets& budgets)
    : voice(from) {
  // A sample of a partial was measured at 0.5 ns, in ten seconds of 256 sines and of 256 saws.
  const double steps_a_pitch = double{voice->duration} * detail::RenderOptions{}.sample_rate *
                               (4 + 0.6 * static_cast<double>(voice->partials.size() + 1));
  Budget share = budgets.loudness.share();
  for (const int semitones : pitches) {
    if (!share.spend(steps_a_pitch)) break;
    ++pitches_tried;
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
  Unfinished unfinished{"loudness"};
  for (const VoiceFacts* facts : voices) {
    const detail::VoiceDef& voice = *facts->voice;
    const detail::Origin origin = sources.origin(voice);
    report.voices.push_back({voice.name, facts->quietest.level, facts->loudest.level});
    const std::string_view waiver = waiver_of("loudness", {origin});
    if (facts->pitches_tried < pitches.size()) unfinished.add(voice.name, origin, waiver);
    if (facts->pitches_tried > 0 &&
        (facts->quietest.level == 0 ||
         facts->loudest.level > facts->quietest.level * bound::loudness)) {
      report.add("loudness", origin["name"],
                 "voice " + in_quotes(voice.name) + " peaks at " + describe(facts->loudest) +
                     " but " + describe(facts->quietest) + ", and may vary at most " +
                     fixed(bound::loudness, 0) + " times",
                 waiver);
    }

    const auto [first, fresh] = recipes.emplace(recipe(voice), &voice);
    if (fresh) continue;
    const bool ours = origin && origin.file->builtin();
    report.add("twins", (ours ? sources.origin(*first->second) : origin)["name"],
               "voices " + in_quotes(voice.name) + " and " + in_quotes(first->second->name) +
                   " have all the same numbers, and must differ in one",
               waiver_of("twins", {origin, sources.origin(*first->second)}));
  }
  unfinished.tell(report);
}

}  // namespace anima::check
