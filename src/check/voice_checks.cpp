#include "check/voice_checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "asset/build/loudest_setting.hpp"
#include "check/waivers.hpp"
#include "core/text.hpp"
#include "sound/render_voice.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::check {
namespace {

using detail::in_quotes;

/// In semitones over 110 Hz. The ends and the middles go first, in case the budget runs out.
constexpr std::array pitches{0, 48, 24, 12, 36, 6, 18, 30, 42, 3, 9, 15, 21, 27, 33, 39, 45};

using Recipe = std::vector<std::vector<float>>;

std::vector<float> row_of(const detail::NoiseDef& n) {
  return {n.gain, n.ratio, n.q, n.decay, n.grains};
}

void add_live_rows(const detail::LiveDef& live, Recipe& rows) {
  const auto number = [](auto value) { return static_cast<float>(value); };
  const detail::Vary& vary = live.vary;
  rows.push_back({number(live.hold), live.release, number(live.limit), vary.pitch.low,
                  vary.pitch.high, vary.gain.low, vary.gain.high, number(live.inputs.size())});
  for (const detail::VoiceInput& input : live.inputs) rows.push_back({input.initial});
  for (const detail::LfoDef& lfo : live.lfos) rows.push_back({lfo.rate, number(lfo.wave)});
  for (const detail::NoiseDef& band : live.bands) rows.push_back(row_of(band));
  if (const auto& f = live.filter) rows.push_back({number(f->kind), f->ratio, f->q});
  for (const detail::Formula& formula : live.formulas) {
    std::vector<float> row{number(formula.owner), number(formula.index), number(formula.key)};
    for (const detail::Program::Step& step : formula.program.steps) {
      row.insert(row.end(), {number(step.operation), number(step.operand)});
    }
    rows.push_back(std::move(row));
  }
}

/// Every number that shapes the sound. The order of partials does not, unless expressions go by it.
Recipe recipe(const detail::VoiceDef& voice) {
  Recipe rows;
  rows.reserve(voice.partials.size() + 2);
  for (const detail::PartialDef& p : voice.partials) {
    rows.push_back({p.ratio, p.gain, p.decay, p.detune, p.delay, static_cast<float>(p.wave)});
  }
  if (!voice.live || voice.live->formulas.empty()) std::ranges::sort(rows);
  if (voice.noise) rows.push_back(row_of(*voice.noise));
  rows.push_back({voice.duration, voice.attack, voice.glide});
  if (voice.vibrato_hz != 0 && voice.vibrato_cents != 0) {
    rows.push_back({voice.vibrato_hz, voice.vibrato_cents});
  }
  if (voice.live) add_live_rows(*voice.live, rows);
  return rows;
}

/// How a voice is played to be measured: at its loudest setting, and held until all of it has
/// risen.
struct Audition {
  explicit Audition(const detail::VoiceDef& voice) : seconds(voice.duration) {
    if constexpr (detail::built_with_live_sound) {
      const detail::LiveDef* const live = live_synthesis_of(voice);
      if (live == nullptr) return;
      detail::Cost cost;
      const detail::VoiceVariables loudest = loudest_setting(voice, cost).variables;
      for (std::size_t i = 0; i < live->inputs.size(); ++i) {
        moves.push_back({0, live->inputs[i].name, loudest[i]});
      }
      steps_a_sample = 10 + 2.0 * static_cast<double>(live->bands.size() + voice.partials.size());
      if (!live->hold) return;
      for (const detail::PartialDef& partial : detail::VoiceSetting{voice, loudest}.partials) {
        hold = std::max<double>(hold, detail::voice_ranges::delay.hold(partial.delay));
      }
      hold += voice.attack + 0.25;
      seconds = hold + live->release;
    }
  }

  std::vector<detail::InputMove> moves;
  double hold = 0;
  double seconds;
  /// Beyond those of a plain voice.
  double steps_a_sample = 0;
};

std::string describe(VoiceFacts::Peak peak) {
  return fixed(peak.level, 3) + " at " + fixed(peak.pitch, 0) + " Hz";
}

}  // namespace

VoiceFacts::VoiceFacts(const std::shared_ptr<const detail::VoiceDef>& from, Budgets& budgets)
    : voice(from) {
  const Audition audition{*voice};
  // A sample of a partial was measured at 0.5 ns, in ten seconds of 256 sines and of 256 saws.
  const double steps_a_pitch =
      audition.seconds * detail::RenderOptions{}.sample_rate *
      (4 + audition.steps_a_sample + 0.6 * static_cast<double>(voice->partials.size() + 1));
  Budget share = budgets.loudness.share();
  for (const int semitones : pitches) {
    if (!share.spend(steps_a_pitch)) break;
    ++pitches_tried;
    Peak peak{.pitch = 110 * std::exp2(semitones / 12.0)};
    const detail::RenderOptions options{
        .pitch = static_cast<float>(peak.pitch), .hold = audition.hold, .moves = audition.moves};
    for (const float sample : render_voice(*voice, options)) {
      peak.level = std::max<double>(peak.level, std::abs(sample));
    }
    if (semitones == 0 || peak.level < quietest.level) quietest = peak;
    if (semitones == 0 || peak.level > loudest.level) loudest = peak;
  }
}

void check_voices(std::span<const VoiceFacts* const> voices, const detail::SourceMap& sources,
                  Report& report) {
  std::map<Recipe, const detail::VoiceDef*> recipes;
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
