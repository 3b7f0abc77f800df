#include "asset/read/read_live_voice.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "asset/build/loudest_setting.hpp"
#include "asset/read/read_signature.hpp"
#include "asset/read/variable_name.hpp"
#include "asset/table/bound_keys.hpp"
#include "core/evaluator.hpp"
#include "library/schema/sound_keys.hpp"

namespace anima::detail {

LiveVoiceReader::LiveVoiceReader(Table& table) : table_(table) {
  live_.hold = ask("hold").flag();
  const Field release = ask("release");
  live_.release = static_cast<float>(release.number().value_or(live_.release));
  if (release && !live_.hold) {
    table.report().warning(release.origin().place(), release.subject() + " does nothing",
                           "only a voice with hold = true is released");
  }
  live_.limit = static_cast<int>(ask("limit").number().value_or(0));
  live_.vary = read_vary(ask("vary"));
  read_inputs(ask("inputs"));
  for (const Field& lfo : ask("lfo").tables(max_voice_lfos, "LFOs")) read_lfo(lfo);
  // Only now, since an LFO's rate may read no LFO.
  for (const LfoDef& lfo : live_.lfos) variables_.push_back({lfo.name});
}

Field LiveVoiceReader::ask(std::string_view key) {
  const Field field = table_[key];
  if (field && !first_) first_ = field;
  return field;
}

void LiveVoiceReader::read_inputs(const Field& field) {
  if (field.is(Node::Kind::text) || (field.is(Node::Kind::list) && !field.items().empty() &&
                                     field.items().front().is(Node::Kind::text))) {
    return field.mismatch("a table", "give each its first value: inputs = { rpm = 0 }");
  }
  const std::optional<Field> written = field.table();
  if (!written) return;
  const Table inputs(*written);
  for (const Field& entry : inputs.entries()) {
    if (live_.inputs.size() == max_voice_inputs) {
      return field.fault("is over the limit of " + spell_count(max_voice_inputs) + " inputs");
    }
    VoiceInput& input = live_.inputs.emplace_back(VoiceInput{std::string(entry.key())});
    check_variable_name(table_.report(), {entry.origin().file, entry.origin().node->key_span},
                        "input", input.name);
    entry.read(input.initial, share);
    variables_.push_back({input.name});
  }
}

void LiveVoiceReader::read_lfo(const Field& field) {
  Table table(field, schema::lfo, "an LFO of " + table_.subject());
  LfoDef lfo{to_lower(table["name"].name())};
  if (!lfo.name.empty()) {
    const Place place = name_place(table.origin());
    check_variable_name(table.report(), place, "LFO", lfo.name);
    if (std::ranges::count(variables_, lfo.name, &InputDef::name) > 0 ||
        std::ranges::count(live_.lfos, lfo.name, &LfoDef::name) > 0) {
      table.report().error(place, "duplicate name: " + table_.subject() +
                                      " has another input or LFO called " + in_quotes(lfo.name));
    }
  }
  lfo.wave = static_cast<LfoWave>(table["wave"].word().value_or(0));
  read_numbers(table, Formula::Owner::lfo, live_.lfos.size(),
               {{"rate", Formula::Key::rate, &lfo.rate}});
  table.finish();
  live_.lfos.push_back(std::move(lfo));
}

void LiveVoiceReader::read_partial(const Field& field, VoiceDef& voice) {
  using enum Formula::Key;
  Table table(field, schema::partial, "a partial of " + table_.subject());
  PartialDef& partial = voice.partials.emplace_back();
  read_numbers(table, Formula::Owner::partial, voice.partials.size() - 1,
               {{"ratio", ratio, &partial.ratio},
                {"gain", gain, &partial.gain},
                {"decay", decay, &partial.decay},
                {"detune", detune, &partial.detune},
                {"delay", delay, &partial.delay}});
  read_bound_keys(table, &partial);
  table.finish();
}

void LiveVoiceReader::read_band(const Field& field, std::size_t index, NoiseDef& band) {
  using enum Formula::Key;
  Table table(field, schema::noise,
              (index == 0 ? "the noise of " : "a band of ") + table_.subject());
  read_numbers(table, Formula::Owner::band, index,
               {{"gain", gain, &band.gain},
                {"ratio", ratio, &band.ratio},
                {"q", q, &band.q},
                {"decay", decay, &band.decay},
                {"grains", grains, &band.grains}});
  table.finish();
}

void LiveVoiceReader::read_filter(const Field& field) {
  Table table(field, schema::filter, "the filter of " + table_.subject());
  FilterDef filter{static_cast<FilterKind>(table["kind"].word().value_or(0))};
  read_numbers(table, Formula::Owner::filter, 0,
               {{"ratio", Formula::Key::ratio, &filter.ratio}, {"q", Formula::Key::q, &filter.q}});
  table.finish();
  live_.filter = filter;
}

void LiveVoiceReader::read_numbers(Table& table, Formula::Owner owner, std::size_t index,
                                   std::initializer_list<MovingNumber> numbers) {
  for (const MovingNumber& number : numbers) {
    const Field field = table[number.name];
    if (!field.is(Node::Kind::text) || !first_) {
      *number.constant = static_cast<float>(field.number().value_or(*number.constant));
      continue;
    }
    Program program = field.program({.machine = true, .inputs = variables_});
    if (program.steps.size() == 1 && operation_of(program.steps[0]) == Operation::constant) {
      *number.constant = static_cast<float>(program.steps[0].operand);
    } else if (!program.steps.empty()) {
      live_.formulas.push_back(
          {owner, static_cast<std::uint8_t>(index), number.key, std::move(program)});
    }
  }
}

void LiveVoiceReader::check_limits(const VoiceDef& voice) {
  if (voice.partials.size() > max_live_partials) {
    table_.fault("is over the limit of " + spell_count(max_live_partials) + " partials",
                 "that is for a voice that holds, or has inputs, LFOs, bands or a filter");
  }
  std::size_t steps = 0;
  for (const Formula& formula : live_.formulas) steps += formula.program.steps.size();
  if (steps > max_voice_steps) {
    table_.fault("is over the limit of " + spell_count(max_voice_steps) + " steps of expressions");
  }
}

void LiveVoiceReader::finish(VoiceDef& voice, Cost& cost) {
  if (const std::optional<Field> noise = table_["noise"].table()) {
    read_band(*noise, 0, voice.noise.emplace());
  }
  for (const Field& band : ask("band").tables(max_voice_bands, "bands")) {
    live_.bands.emplace_back();
    read_band(band, live_.bands.size(), live_.bands.back());
  }
  if (const std::optional<Field> filter = ask("filter").table()) read_filter(*filter);

  const bool synthesised = live_.needs_live_synthesis();
  if (!synthesised && live_.limit == 0 && !live_.vary.any()) return;
  if (synthesised) check_limits(voice);
  if constexpr (built_with_live_sound) {
    if (synthesised && voice.partials.size() > max_live_partials) return;
    const auto live = std::make_shared<LiveDef>(std::move(live_));
    voice.live = live;
    if (synthesised) live->peak = static_cast<float>(loudest_setting(voice, cost).peak);
  } else if (first_) {
    warn_of_missing_feature(*first_, "live_sound");
  }
}

}  // namespace anima::detail
