#include "sound/live/setting.hpp"

#include <algorithm>

#include "core/spans.hpp"

namespace anima::detail {
namespace {

using Key = Formula::Key;

// A pack may pair an owner with a key that it lacks, which then sets the last of these.

float& number_of(PartialDef& partial, Key key) {
  return key == Key::ratio    ? partial.ratio
         : key == Key::gain   ? partial.gain
         : key == Key::decay  ? partial.decay
         : key == Key::detune ? partial.detune
                              : partial.delay;
}

float& number_of(NoiseDef& band, Key key) {
  return key == Key::ratio   ? band.ratio
         : key == Key::gain  ? band.gain
         : key == Key::decay ? band.decay
         : key == Key::q     ? band.q
                             : band.grains;
}

float& number_of(VoiceSetting& setting, const Formula& formula) {
  switch (formula.owner) {
    case Formula::Owner::lfo:
      return setting.rates[formula.index];
    case Formula::Owner::partial:
      return number_of(setting.partials[formula.index], formula.key);
    case Formula::Owner::band:
      return number_of(setting.bands[formula.index], formula.key);
    default:
      return formula.key == Key::ratio ? setting.filter.ratio : setting.filter.q;
  }
}

}  // namespace

VoiceSetting::VoiceSetting(const VoiceDef& voice, const VoiceVariables& variables)
    : filter(voice.live->filter.value_or(FilterDef{})) {
  const LiveDef& live = *voice.live;
  spans::copy(voice.partials, partials.begin());
  bands[0] = voice.noise.value_or(NoiseDef{.gain = 0});
  spans::copy(live.bands, bands.begin() + 1);
  spans::transform(live.lfos, rates.begin(), &LfoDef::rate);
  for (const Formula& formula : live.formulas) {
    number_of(*this, formula) = formula.program.run(variables, 0);
  }
}

}  // namespace anima::detail
