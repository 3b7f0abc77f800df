#include <array>

#include "asset/diagnostics/limits.hpp"
#include "asset/read/read_definitions.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

namespace ranges = voice_ranges;

/// In the order of `Wave`.
constexpr std::array<std::string_view, 4> waves{"sine", "triangle", "square", "saw"};

/// A value under the range is raised to it, with a warning.
void read_floored(const Field& field, float& target, ranges::Range range, const char* why) {
  field.read(target, any_number);
  if (target > range.high) field.fault(within(range).objection(target));
  if (target >= range.low) return;
  field.report().warning(field.origin().place(),
                         field.subject() + " is raised from " + spell_number(target) +
                             " to its floor of " + spell_number(range.low),
                         why);
  target = range.low;
}

PartialDef read_partial(const Field& field, const std::string& voice) {
  Table table(field, "a partial of " + voice);
  PartialDef partial;
  table["ratio"].read(partial.ratio, within(ranges::ratio));
  table["gain"].read(partial.gain, within(ranges::gain));
  table["decay"].read(partial.decay, within(ranges::decay));
  table["detune"].read(partial.detune, within(ranges::detune));
  table["delay"].read(partial.delay, within(ranges::delay));
  partial.wave = static_cast<Wave>(table["wave"].word(waves).value_or(0));
  table.finish();
  return partial;
}

NoiseDef read_noise(const Field& field, const std::string& voice) {
  Table table(field, "the noise of " + voice);
  NoiseDef noise;
  table["gain"].read(noise.gain, within(ranges::gain));
  table["ratio"].read(noise.ratio, within(ranges::ratio));
  table["q"].read(noise.q, within(ranges::q));
  table["decay"].read(noise.decay, within(ranges::decay));
  table["grains"].read(noise.grains, within(ranges::grains));
  table.finish();
  return noise;
}

void read_pitch_curve(Table& table, VoiceDef& voice) {
  voice.allow_fall = table["allow_fall"].flag();
  if (voice.allow_fall) {
    table["glide"].read(voice.glide, within(ranges::falling_glide));
  } else {
    read_floored(table["glide"], voice.glide, ranges::glide,
                 "if the fall is meant, set allow_fall = true");
  }
  const std::vector<Field> vibrato = table["vibrato"].tuple(2, 2, "[hz, cents]");
  if (vibrato.empty()) return;
  vibrato[0].as("the rate").read(voice.vibrato_hz, within(ranges::vibrato_hz));
  vibrato[1].as("the depth").read(voice.vibrato_cents, within(ranges::vibrato_cents));
}

/// Why the voice makes no sound; null if it makes some.
const char* cause_of_silence(const VoiceDef& voice) {
  // Less than half a step of a 16-bit sample.
  constexpr float inaudible = 1.f / 65'536;
  if (voice.partials.empty() && !voice.noise)
    return "give it a [[voice.partial]] or a [voice.noise]";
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

VoiceDef read_voice(const Field& field) {
  Table table(field, "a voice");
  const std::size_t errors = table.report().errors();
  VoiceDef voice;
  voice.name = table.take_name("voice");
  table.required("duration").read(voice.duration, {.low = 0.001, .high = ranges::duration.high});
  read_floored(table["attack"], voice.attack, ranges::attack, "a shorter attack would click");
  read_pitch_curve(table, voice);
  const Field written = table["partial"];
  const std::vector<Field> partials = written.tables();
  if (partials.size() > max_partials) {
    table.fault("is over the limit of " + spell_count(max_partials) + " partials");
  } else {
    for (const Field& partial : partials)
      voice.partials.push_back(read_partial(partial, table.subject()));
  }
  if (const std::optional<Field> noise = table["noise"].table()) {
    voice.noise = read_noise(*noise, table.subject());
  }
  table.finish();
  const bool complete = errors == table.report().errors() && voice.duration > 0;
  if (const char* cause = cause_of_silence(voice); complete && cause)
    table.fault("is silent", cause);
  return voice;
}

HapticDef read_haptic(const Field& field) {
  constexpr std::string_view form = "[time, strength, duration]";
  Table table(field, "a haptic");
  HapticDef haptic;
  haptic.name = table.take_name("haptic");
  for (const Field& row : table.required("pulses").rows(form)) {
    const std::vector<Field> pulse = row.tuple(3, 3, form);
    if (pulse.empty()) continue;
    haptic.pulses.push_back(
        {seconds(pulse[0].as("a time").number(not_negative).value_or(0)),
         static_cast<float>(pulse[1].as("a strength").number(share).value_or(0)),
         seconds(pulse[2].as("a duration").number(positive).value_or(0))});
  }
  sort_stably(haptic.pulses, [](const Pulse& a, const Pulse& b) { return a.time < b.time; });
  table.finish();
  return haptic;
}

}  // namespace anima::detail
