#pragma once

// Reads what live sound adds to a voice: holding, inputs, LFOs, bands, a filter, `vary`, `limit`,
// and numbers that are expressions of the inputs. The reader of voices calls it.

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "asset/table/table.hpp"
#include "figure/model/machine_def.hpp"
#include "sound/live/live_def.hpp"

namespace anima::detail {

class LiveVoiceReader {
 public:
  /// Reads the keys that come before the partials. `table` is the voice's.
  explicit LiveVoiceReader(Table& table);

  [[nodiscard]] bool holds() const { return live_.hold; }

  /// Adds a partial to `voice`.
  void read_partial(const Field& field, VoiceDef& voice);
  /// Reads the noise, the bands and the filter, and gives `voice` its `LiveDef` if it needs one.
  void finish(VoiceDef& voice, Cost& cost);

 private:
  /// A key whose number may be an expression, and where it goes if it is not.
  struct MovingNumber {
    std::string_view name;
    Formula::Key key;
    float* constant;
  };

  Field ask(std::string_view key);
  void read_inputs(const Field& field);
  void read_lfo(const Field& field);
  void read_band(const Field& field, std::size_t index, NoiseDef& band);
  void read_filter(const Field& field);
  void read_numbers(Table& table, Formula::Owner owner, std::size_t index,
                    std::initializer_list<MovingNumber> numbers);
  void check_limits(const VoiceDef& voice);

  Table& table_;
  LiveDef live_;
  /// The inputs, and then the LFOs.
  std::vector<InputDef> variables_;
  /// The first key of live sound that was written.
  std::optional<Field> first_;
};

}  // namespace anima::detail
