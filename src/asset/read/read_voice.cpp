#include "asset/diagnostics/limits.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/read_live_voice.hpp"
#include "asset/read/read_waivers.hpp"
#include "asset/table/bound_keys.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/schema/sound_keys.hpp"

namespace anima::detail {
namespace {

namespace ranges = voice_ranges;
using schema::within;

/// A value under the range is raised to it, with a warning.
void read_floored(const Field& field, float& target, ranges::Range range, const char* why) {
  field.read(target, any_number);
  if (target > range.high) field.fault(objection(within(range), target));
  if (target >= range.low) return;
  field.report().warning(field.origin().place(),
                         field.subject() + " is raised from " + spell_number(target) +
                             " to its floor of " + spell_number(range.low),
                         why);
  target = range.low;
}

void read_pitch_curve(Table& table, VoiceDef& voice) {
  voice.allow_fall = table["allow_fall"].flag();
  if (!voice.allow_fall) {
    read_floored(table["glide"], voice.glide, ranges::glide,
                 "if the fall is meant, set allow_fall = true");
  }
  const std::vector<Field> vibrato = table["vibrato"].tuple(2, 2, "[hz, cents]");
  if (vibrato.empty()) return;
  vibrato[0].as("the rate").read(voice.vibrato_hz, within(ranges::vibrato_hz));
  vibrato[1].as("the depth").read(voice.vibrato_cents, within(ranges::vibrato_cents));
}

/// A voice that holds needs none, and is then given the least.
void read_duration(Table& table, bool holds, VoiceDef& voice) {
  const Allowed allowed = schema::voice.find("duration")->allowed;
  if (holds) voice.duration = static_cast<float>(allowed.low);
  (holds ? table["duration"] : table.required("duration")).read(voice.duration, allowed);
}

/// Why the voice makes no sound; null if it makes some.
const char* cause_of_silence(const VoiceDef& voice) {
  // Less than half a step of a 16-bit sample.
  constexpr float inaudible = 1.f / 65'536;
  const LiveDef* const live = live_synthesis_of(voice);
  if (voice.partials.empty() && !voice.noise && (live == nullptr || live->bands.empty()))
    return "give it a [[voice.partial]] or a [voice.noise]";
  if (live != nullptr) {
    return live->peak > inaudible ? nullptr : "nothing is heard of it at any setting of its inputs";
  }
  if (voice.noise && voice.noise->gain > inaudible) return nullptr;
  const char* cause = "every gain is 0";
  for (const PartialDef& partial : voice.partials) {
    if (partial.gain <= inaudible) continue;
    if (partial.delay < voice.duration) return nullptr;
    cause = "every partial that has gain is delayed until the voice has ended";
  }
  return cause;
}

}  // namespace

void read_asset(const Field& field, VoiceDef& voice, Cost& cost) {
  Table table(field, schema::voice, "a voice");
  const std::size_t errors = table.report().errors();
  voice.name = table.take_name();
  read_floored(table["attack"], voice.attack, ranges::attack, "a shorter attack would click");
  read_pitch_curve(table, voice);
  LiveVoiceReader live(table);
  read_duration(table, live.holds(), voice);
  read_bound_keys(table, &voice);
  read_waivers(table);
  if (live.holds() && voice.glide != 1 && !table.origin()["duration"]) {
    table["glide"].fault("needs \"duration\"", "in a voice that holds, that is how long it glides");
  }
  for (const Field& partial : table["partial"].tables(max_partials, "partials")) {
    live.read_partial(partial, voice);
  }
  live.finish(voice, cost);
  table.finish();
  // A search that the limit on steps has cut short may have missed all that is heard.
  const bool complete =
      errors == table.report().errors() && voice.duration > 0 && cost.steps <= max_library_steps;
  if (const char* cause = cause_of_silence(voice); complete && cause)
    table.fault("is silent", cause);
}

void read_asset(const Field& field, HapticDef& haptic, Cost& /*cost*/) {
  constexpr std::string_view form = "[time, strength, duration]";
  Table table(field, schema::haptic, "a haptic");
  haptic.name = table.take_name();
  for (const Field& row : table["pulses"].rows(form)) {
    const std::vector<Field> pulse = row.tuple(3, 3, form);
    if (pulse.empty()) continue;
    haptic.pulses.push_back(
        {seconds(pulse[0].as("a time").number(not_negative).value_or(0)),
         static_cast<float>(pulse[1].as("a strength").number(share).value_or(0)),
         seconds(pulse[2].as("a duration").number(positive).value_or(0))});
  }
  sort_stably(haptic.pulses, [](const Pulse& a, const Pulse& b) { return a.time < b.time; });
  table.finish();
}

}  // namespace anima::detail
