#include "asset/read/read_signature.hpp"

#include "asset/table/bound_keys.hpp"
#include "figure/model/signature.hpp"
#include "library/schema/sound_keys.hpp"

namespace anima::detail {
namespace {

Vary::Factors read_factors(const Field& field) {
  Range range{1, 1};
  read_interval(field, range);
  return {range.low, range.high};
}

class SignatureReader {
 public:
  explicit SignatureReader(Table& table) : table_(table) {}

  template <class Def>
  [[nodiscard]] std::shared_ptr<const Def> stand_in(std::string_view key) {
    auto def = std::make_shared<Def>();
    def->name = ask(key).name();
    return def->name.empty() ? nullptr : def;
  }

  /// Adds the keys of its sound. Null if none of its keys was written.
  [[nodiscard]] std::shared_ptr<const Signature> finish(Signature signature) {
    signature.set_voice(stand_in<VoiceDef>("voice"));
    if (const auto pitch = ask("pitch").number()) signature.pitch = static_cast<float>(*pitch);
    signature.gain = static_cast<float>(ask("gain").number().value_or(1));
    signature.vary = read_vary(ask("vary"));
    if (!first_) return nullptr;
    if (built_with_live_sound) return std::make_shared<const Signature>(std::move(signature));
    warn_of_missing_feature(*first_, "live_sound");
    return nullptr;
  }

  /// The first key that was written.
  [[nodiscard]] const std::optional<Field>& first() const { return first_; }

 private:
  Field ask(std::string_view key) {
    const Field field = table_[key];
    if (field && !first_) first_ = field;
    return field;
  }

  Table& table_;
  std::optional<Field> first_;
};

}  // namespace

Vary read_vary(const Field& field) {
  const std::optional<Field> written = field.table();
  if (!written) return {};
  Table table(*written, schema::vary, field.subject());
  const Vary vary{read_factors(table["pitch"]), read_factors(table["gain"])};
  table.finish();
  return vary;
}

void read_signature(Table& table, CueDef& cue) {
  SignatureReader reader(table);
  Signature signature;
  signature.haptic = reader.stand_in<HapticDef>("haptic");
  signature.burst = reader.stand_in<BurstDef>("burst");
  cue.signature = reader.finish(std::move(signature));
  if (!cue.signature) return;
  cue.voice = cue.voice || cue.signature->voice;
  cue.haptic = cue.haptic || cue.signature->haptic;
  cue.burst = cue.burst || cue.signature->burst;
}

void read_signature(Table& table, StateDef& state) {
  SignatureReader reader(table);
  state.signature = reader.finish({});
  if (reader.first() && !table.origin()["voice"]) reader.first()->fault("needs \"voice\"");
}

}  // namespace anima::detail
