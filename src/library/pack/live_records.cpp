#include "library/pack/live_records.hpp"

#include <utility>

#include "figure/model/signature.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/pack_keys.hpp"
#include "library/pack/program_record.hpp"
#include "library/schema/sound_keys.hpp"
#include "sound/live/live_def.hpp"

namespace anima::detail::pack {
namespace {

namespace ranges = voice_ranges;

void write_vary(Record& out, const Vary& vary) {
  out.numbers({vary.pitch.low, vary.pitch.high, vary.gain.low, vary.gain.high});
}

Vary read_vary(Cursor& in) {
  const auto factors = [&](ranges::Range range) {
    const float low = ranged(in, "a range of vary", range);
    return Vary::Factors{low, in.number("a range of vary", low, range.high)};
  };
  return {factors(ranges::vary_pitch), factors(ranges::vary_gain)};
}

/// What every signature of a pack is made as.
struct PackedSignature : Signature {
  SignatureLinks links{};
};

template <class Def>
std::shared_ptr<const Def> linked(Cursor& in, const Defs<Def>& defs, std::uint32_t index) {
  in.require(index == none || index < defs.size(), "the index of what a cue or a state plays");
  return index < defs.size() ? defs[index] : nullptr;
}

void read_formula(Cursor& in, const VoiceDef& voice, const LiveDef& live, Formula& formula) {
  using Owner = Formula::Owner;
  formula.owner = static_cast<Owner>(in.below(4, "a formula's owner"));
  const std::size_t owners = formula.owner == Owner::lfo       ? live.lfos.size()
                             : formula.owner == Owner::partial ? voice.partials.size()
                             : formula.owner == Owner::band    ? live.bands.size() + 1
                                                               : (live.filter ? 1 : 0);
  formula.index = static_cast<std::uint8_t>(in.below(owners, "a formula's owner"));
  formula.key = static_cast<Formula::Key>(in.below(8, "a formula's key"));
  read_program(in, live.inputs.size() + live.lfos.size(), formula.program);
}

void check_formulas(Cursor& in, const LiveDef& live) {
  std::size_t steps = 0;
  std::pair before{Formula::Owner::lfo, std::uint8_t{0}};
  for (const Formula& formula : live.formulas) {
    steps += formula.program.steps.size();
    const std::pair place{formula.owner, formula.index};
    in.require(place >= before, "a formula", "is out of order");
    before = place;
  }
  in.require(steps <= max_voice_steps, "the number of steps", "is over the limit");
}

}  // namespace

void write_live(Record& out, const LiveDef& live) {
  Record to;
  to.needs(2).flags({live.hold, live.filter.has_value()});
  to.numbers({live.release, live.peak}).word(live.limit);
  write_vary(to, live.vary);
  to.list(live.inputs, [](Record& item, const VoiceInput& input) {
    item.text(input.name).numbers({input.initial});
  });
  to.list(live.lfos, [](Record& item, const LfoDef& lfo) {
    item.text(lfo.name).numbers({lfo.rate}).word(lfo.wave);
  });
  to.list(live.bands,
          [](Record& item, const NoiseDef& band) { item.values(schema::noise, &band); });
  if (live.filter) to.word(live.filter->kind).numbers({live.filter->ratio, live.filter->q});
  to.list(live.formulas, [](Record& item, const Formula& formula) {
    write_program(item.word(formula.owner).word(formula.index).word(formula.key), formula.program);
  });
  out.record(to);
}

void read_live(Cursor& in, VoiceDef& voice) {
  Cursor from = in.record();
  auto live = std::make_shared<LiveDef>();
  const std::uint32_t flags = from.word();
  live->hold = bit(flags, 0);
  live->release = ranged(from, "the release", ranges::release);
  live->peak = from.number("the peak", 0);
  live->limit = static_cast<int>(from.below(ranges::most_voices + 1, "the limit"));
  live->vary = read_vary(from);
  read_list(from, live->inputs, 8, "the number of inputs", max_voice_inputs,
            [](Cursor& item, VoiceInput& input) {
              input.name = item.text();
              input.initial = item.number("an input's first value", 0, 1);
            });
  read_list(from, live->lfos, 12, "the number of LFOs", max_voice_lfos,
            [](Cursor& item, LfoDef& lfo) {
              lfo.name = item.text();
              lfo.rate = ranged(item, "an LFO's rate", ranges::lfo_rate);
              lfo.wave = static_cast<LfoWave>(item.below(2, "an LFO's wave"));
            });
  read_list(from, live->bands, 20, "the number of bands", max_voice_bands,
            [](Cursor& item, NoiseDef& band) { keys_of<schema::noise>(item, &band).values(); });
  if (bit(flags, 1)) {
    live->filter = {static_cast<FilterKind>(from.below(3, "the filter's kind")),
                    ranged(from, "the filter's ratio", ranges::ratio),
                    ranged(from, "the filter's q", ranges::filter_q)};
  }
  read_list(from, live->formulas, 16, "the number of formulas", max_voice_steps,
            [&](Cursor& item, Formula& formula) { read_formula(item, voice, *live, formula); });
  check_formulas(from, *live);
  from.require(!live->needs_live_synthesis() || voice.partials.size() <= max_live_partials,
               "the number of partials", "is over the limit");
  voice.live = std::move(live);
}

void write_signature(Record& out, const Signature& signature, SignatureLinks links) {
  Record to;
  to.needs(2).word(links.voice).word(links.haptic).word(links.burst);
  to.numbers({signature.pitch.value_or(0), signature.gain});
  write_vary(to, signature.vary);
  out.record(to);
}

void read_signature(Cursor& in, std::shared_ptr<const Signature>& signature) {
  Cursor from = in.record();
  auto read = std::make_shared<PackedSignature>();
  read->links = {from.word(), from.word(), from.word()};
  if (const float pitch = from.number("a pitch", 0, ranges::pitch.high); pitch > 0) {
    read->pitch = pitch;
  }
  read->gain = ranged(from, "a gain", ranges::play_gain);
  read->vary = read_vary(from);
  signature = std::move(read);
}

void link_signatures(Cursor& in, const Tables& tables) {
  const auto link = [&](const std::shared_ptr<const Signature>& signature) {
    // `read_signature` made it, and nobody else has it yet.
    auto& packed = static_cast<PackedSignature&>(const_cast<Signature&>(*signature));
    packed.set_voice(linked(in, tables.voices, packed.links.voice));
    packed.haptic = linked(in, tables.haptics, packed.links.haptic);
    packed.burst = linked(in, tables.bursts, packed.links.burst);
  };
  for (const auto& clip : tables.clips) for_each_signature(*clip, link);
  for (const auto& machine : tables.machines) for_each_signature(*machine, link);
}

}  // namespace anima::detail::pack
