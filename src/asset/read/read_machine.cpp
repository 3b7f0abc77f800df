#include <algorithm>
#include <map>

#include "asset/diagnostics/limits.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/read_signature.hpp"
#include "asset/read/read_waivers.hpp"
#include "asset/read/variable_name.hpp"
#include "asset/table/bound_keys.hpp"
#include "asset/toml/statements.hpp"
#include "core/text.hpp"
#include "library/schema/machine_keys.hpp"

namespace anima::detail {
namespace {

bool says(const Field& field, std::string_view word) {
  return field.is(Node::Kind::text) && fold_word(*field.text()) == word;
}

InputDef read_input(const Field& field) {
  InputDef input{std::string(field.key())};
  const Place key{field.origin().file, field.origin().node->key_span};
  check_variable_name(field.report(), key, "input", input.name);
  const std::string_view text = field.origin().node->text();
  if (says(field, "trigger")) {
    input.trigger = true;
  } else if (field.is(Node::Kind::boolean) || says(field, "true") || says(field, "false")) {
    input.initial = field.flag() ? 1 : 0;
  } else if (is_identifier(text) && !says(field, "pi")) {
    field.mismatch("a number, true, false or \"trigger\"",
                   did_you_mean(text, std::array<std::string_view, 1>{"trigger"}));
  } else {
    field.read(input.initial, any_number);
  }
  return input;
}

/// Reports the name of the last of `earlier` if one before it has the same.
template <class Def>
void check_unique(const std::vector<Def>& earlier, std::span<const Field> written,
                  const Table& table) {
  const std::string& name = earlier.back().name;
  const auto first = std::ranges::find(earlier, name, &Def::name);
  if (name.empty() || first == earlier.end() - 1) return;
  table.report().error(
      name_place(table.origin()), "duplicate name: there is another " + table.subject(),
      "the first is at " + spell_place(name_place(written[first - earlier.begin()].origin())));
}

class MachineReader {
 public:
  MachineReader(const Field& field, MachineDef& machine)
      : table_(field, schema::machine, "a machine"), machine_(machine) {}

  void read() {
    machine_.name = table_.take_name();
    read_waivers(table_);
    read_inputs(table_["inputs"]);
    const std::vector<Field> layers = table_["layer"].some_tables(max_machine_layers, "layers");
    for (const Field& layer : layers) read_layer(layer, layers);
    if (machine_.clips.size() > max_figure_clips) {
      table_.fault("is over the limit of " + spell_count(max_figure_clips) + " clips");
    }
    read_bound_keys(table_, &machine_);
    table_.finish();
  }

 private:
  void read_inputs(const Field& field) {
    const std::optional<Field> written = field.table();
    if (!written) return;
    const Table inputs(*written);
    for (const Field& entry : inputs.entries()) {
      if (machine_.inputs.size() == max_machine_inputs) {
        return field.fault("is over the limit of " + spell_count(max_machine_inputs) + " inputs");
      }
      machine_.inputs.push_back(read_input(entry));
    }
  }

  [[nodiscard]] Program read_program(const Field& field) const {
    return field.program({.machine = true, .inputs = machine_.inputs});
  }

  void read_layer(const Field& field, std::span<const Field> all) {
    Table table(field, schema::layer, "a layer of " + table_.subject());
    LayerDef& layer = machine_.layers.emplace_back();
    layer.name = table.take_name();
    check_unique(machine_.layers, all, table);
    for (const Field& name : table["mask"].some_items(max_mask_names, "names")) {
      layer.mask.push_back(name.as("a name").name());
    }
    layer.weight = read_program(table["weight"]);
    const std::vector<Field> states = table["states"].some_tables(max_layer_states, "states");
    for (const Field& state : states) read_state(state, states, table.subject(), layer);
    for (const Field& transition :
         table["transitions"].tables(max_layer_transitions, "transitions")) {
      layer.transitions.push_back(read_transition(transition, table.subject(), layer));
    }
    read_bound_keys(table, &layer);
    table.finish();
  }

  void read_state(const Field& field, std::span<const Field> all, const std::string& owner,
                  LayerDef& layer) {
    Table table(field, schema::state, "a state of " + owner);
    StateDef& state = layer.states.emplace_back();
    state.name = table.take_name();
    check_unique(layer.states, all, table);
    if (state.name == "*") table.fault("has the name that stands for every state");

    const Field clip = table["clip"];
    const Field blend = table["blend"];
    const Field by = blend.origin() ? table.required("by") : table["by"];
    if (clip && blend) blend.fault("cannot be given with \"clip\"", "a state has one or the other");
    if (by && !blend.origin()) by.fault("needs \"blend\"");
    if (clip) state.points.push_back({0, clip_index(clip)});
    if (!clip) read_blend(blend, state);
    state.by = read_program(by);

    const Field speed = table["speed"];
    const Field time = table["time"];
    state.speed = read_program(speed);
    state.time = read_program(time);
    if (speed && time) {
      table.report().warning(speed.origin().place(), speed.subject() + " does nothing",
                             "a state with \"time\" does not run");
    }
    read_signature(table, state);
    read_bound_keys(table, &state);
    table.finish();
  }

  void read_blend(const Field& field, StateDef& state) {
    constexpr std::string_view form = "[at, \"clip\"]";
    const std::vector<Field> rows = field.rows(form);
    if (rows.size() == 1) field.fault("needs at least 2 points", "for one clip, write \"clip\"");
    if (rows.size() > max_blend_points) {
      return field.fault("is over the limit of " + spell_count(max_blend_points) + " points");
    }
    for (const Field& row : rows) {
      const std::vector<Field> point = row.tuple(2, 2, form);
      const std::optional<double> at =
          point.empty() ? std::nullopt : point[0].as("a point").number(any_number);
      if (!at) continue;
      if (!state.points.empty() && static_cast<float>(*at) <= state.points.back().at) {
        point[0].as("points").fault("must rise, and " + spell_number(*at) + " follows " +
                                        spell_number(state.points.back().at),
                                    "list them from the lowest to the highest");
      }
      state.points.push_back({static_cast<float>(*at), clip_index(point[1].as("a clip"))});
    }
  }

  std::uint32_t clip_index(const Field& field) {
    const std::string name = field.name();
    if (name.empty()) return 0;
    const auto [known, added] = clips_.try_emplace(name, machine_.clips.size());
    if (added) machine_.clips.push_back(name);
    return known->second;
  }

  [[nodiscard]] TransitionDef read_transition(const Field& field, const std::string& owner,
                                              const LayerDef& layer) const {
    Table table(field, schema::transition, "a transition of " + owner);
    TransitionDef transition;
    const std::vector<Field> from = table["from"].some_items(max_layer_states, "states");
    if (from.size() != 1 || !says(from.front(), "*")) {
      for (const Field& state : from) transition.from.push_back(find_state(state, owner, layer));
      std::ranges::sort(transition.from);
      transition.from.erase(std::ranges::unique(transition.from).begin(), transition.from.end());
    }
    transition.to = find_state(table["to"], owner, layer);
    transition.when = read_program(table["when"]);

    const Field after = table["after"];
    if (says(after, "end")) {
      transition.after_end = true;
    } else if (after && is_identifier(after.origin().node->text())) {
      after.mismatch("a number of seconds or \"end\"");
    } else {
      transition.after = seconds(after.number().value_or(0));
    }
    transition.fade = seconds(table["fade"].number().value_or(0));
    read_bound_keys(table, &transition);
    table.finish();
    return transition;
  }

  static std::uint32_t find_state(const Field& field, const std::string& owner,
                                  const LayerDef& layer) {
    const std::string name = field.name();
    const auto found = std::ranges::find(layer.states, name, &StateDef::name);
    if (found != layer.states.end())
      return static_cast<std::uint32_t>(found - layer.states.begin());
    // A state whose name could not be read may be the one that is meant.
    const bool in_doubt =
        layer.states.empty() ||
        std::ranges::any_of(layer.states, [](auto& state) { return state.name.empty(); });
    if (name.empty() || in_doubt) return 0;
    std::vector<std::string_view> names;
    names.reserve(layer.states.size());
    for (const StateDef& state : layer.states) names.emplace_back(state.name);
    field.report().error(field.origin().place(),
                         "unknown state " + in_quotes(name) + " in " + owner,
                         field.report().full() ? "" : suggest_one_of(name, names));
    return 0;
  }

  Table table_;
  MachineDef& machine_;
  std::map<std::string, std::uint32_t> clips_;
};

}  // namespace

void read_asset(const Field& field, MachineDef& machine, Cost& /*cost*/) {
  MachineReader(field, machine).read();
#ifdef ANIMA_WITHOUT_MACHINES
  warn_of_missing_feature(field, "machines");
#endif
}

}  // namespace anima::detail
