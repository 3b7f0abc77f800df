// Reads and checks a machine's record. A build without machines links none of it.

#include <algorithm>

#include "library/pack/live_records.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/pack_keys.hpp"
#include "library/pack/pack_records.hpp"
#include "library/pack/program_record.hpp"
#include "library/schema/limits.hpp"
#include "library/schema/machine_keys.hpp"

namespace anima::detail::pack {

#ifndef ANIMA_WITHOUT_MACHINES

namespace {

void read_names(Cursor& in, std::vector<std::string>& names, const char* what, std::size_t most) {
  set_size(names, in.count(4, what, most));
  for (std::string& name : names) name = in.text();
}

void read_state(Cursor& in, const MachineDef& machine, StateDef& state) {
  state.name = in.text();
  set_size(state.points, in.count(8, "the number of blend points", max_blend_points));
  for (BlendPoint& point : state.points) {
    point = {in.number("a blend point"), in.below(machine.clips.size(), "a state's clip")};
    in.require(&point == state.points.data() || point.at > (&point - 1)->at, "a blend point",
               "does not rise");
  }
  for (Program* program : {&state.by, &state.speed, &state.time}) {
    read_program(in, machine.inputs.size(), *program);
  }
  if (bit(in.word(), 0)) read_signature(in, state.signature);
  keys_of<schema::state>(in, &state).named_keys();
}

void read_transition(Cursor& in, const MachineDef& machine, std::size_t states,
                     TransitionDef& transition) {
  set_size(transition.from, in.count(4, "the number of states", states));
  for (std::uint32_t& from : transition.from) from = in.below(states, "a transition's state");
  transition.to = in.below(states, "a transition's state");
  read_program(in, machine.inputs.size(), transition.when);
  transition.after_end = bit(in.word(), 0);
  transition.after = in.time("a transition's wait", seconds(Allowed::largest));
  transition.fade = in.time("a transition's fade", seconds(up_to_an_hour.high));
  keys_of<schema::transition>(in, &transition).named_keys();
}

void read_layer(Cursor& in, const MachineDef& machine, LayerDef& layer) {
  layer.name = in.text();
  read_names(in, layer.mask, "the size of a mask", max_mask_names);
  read_program(in, machine.inputs.size(), layer.weight);
  read_list(in, layer.states, 20, "the number of states", max_layer_states,
            [&](Cursor& from, StateDef& state) { read_state(from, machine, state); });
  in.require(!layer.states.empty(), "a layer", "has no states");
  read_list(in, layer.transitions, 32, "the number of transitions", max_layer_transitions,
            [&](Cursor& from, TransitionDef& transition) {
              read_transition(from, machine, layer.states.size(), transition);
            });
  keys_of<schema::layer>(in, &layer).named_keys();
}

}  // namespace

void read_record(Cursor& in, const Tables& /*tables*/, MachineDef& machine) {
  machine.name = in.name();
  read_list(in, machine.inputs, 12, "the number of inputs", max_machine_inputs,
            [](Cursor& from, InputDef& input) {
              input.name = from.text();
              input.initial = from.number("an input's first value");
              input.trigger = bit(from.word(), 0);
              from.require(!input.trigger || input.initial == 0, "a trigger's first value");
            });
  read_names(in, machine.clips, "the number of clips", max_figure_clips);
  read_list(in, machine.layers, 20, "the number of layers", max_machine_layers,
            [&](Cursor& from, LayerDef& layer) { read_layer(from, machine, layer); });
  in.require(!machine.layers.empty(), "the machine", "has no layers");
  keys_of<schema::machine>(in, &machine).named_keys();
}

#endif

}  // namespace anima::detail::pack
