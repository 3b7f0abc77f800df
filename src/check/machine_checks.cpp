#include "check/machine_checks.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "check/waivers.hpp"
#include "core/text.hpp"

namespace anima::check {
namespace {

using detail::in_quotes;
using detail::LayerDef;
using detail::MachineDef;
using detail::Origin;

/// Whether each clip loops, by name.
using Loops = std::map<std::string_view, bool>;

/// False only for a condition that reads no input and is zero.
bool can_hold(const detail::Program& when, const MachineDef& machine) {
  for (std::size_t input = 0; input < machine.inputs.size(); ++input) {
    if (when.reads(input)) return true;
  }
  return when.run({}, 1) != 0;
}

std::vector<bool> reachable_states(const LayerDef& layer, const MachineDef& machine) {
  std::vector<const detail::TransitionDef*> open;
  for (const detail::TransitionDef& transition : layer.transitions) {
    if (can_hold(transition.when, machine)) open.push_back(&transition);
  }
  std::vector<bool> reached(layer.states.size());
  reached.front() = true;
  for (std::vector<std::uint32_t> unvisited{0}; !unvisited.empty();) {
    const std::uint32_t state = unvisited.back();
    unvisited.pop_back();
    for (const detail::TransitionDef* transition : open) {
      if (reached[transition->to]) continue;
      if (!transition->from.empty() && std::ranges::count(transition->from, state) == 0) continue;
      reached[transition->to] = true;
      unvisited.push_back(transition->to);
    }
  }
  return reached;
}

bool reads(const LayerDef& layer, std::size_t input) {
  const auto state_reads = [&](const detail::StateDef& state) {
    return state.by.reads(input) || state.speed.reads(input) || state.time.reads(input);
  };
  const auto transition_reads = [&](const auto& transition) {
    return transition.when.reads(input);
  };
  return layer.weight.reads(input) || std::ranges::any_of(layer.states, state_reads) ||
         std::ranges::any_of(layer.transitions, transition_reads);
}

void check_machine(const MachineDef& machine, Origin origin, const Loops& loops, Report& report) {
  const std::string of_machine = " of machine " + in_quotes(machine.name);
  const auto add = [&](std::string_view check, Origin where, const std::string& message) {
    report.add(check, where ? where : origin, message, waiver_of(check, {origin}));
  };
  for (std::size_t i = 0; i < machine.inputs.size(); ++i) {
    const auto reads_it = [&](const LayerDef& layer) { return reads(layer, i); };
    if (std::ranges::any_of(machine.layers, reads_it)) continue;
    const std::string& name = machine.inputs[i].name;
    add("unread input", origin["inputs"][detail::fold_word(name)],
        "nothing reads input " + in_quotes(name) + of_machine);
  }

  for (int l = 0; const LayerDef& layer : machine.layers) {
    const std::vector<Origin> written = origin["layer"].at(l++)["states"].list();
    const std::vector<bool> reached = reachable_states(layer, machine);
    for (std::size_t s = 0; s < layer.states.size(); ++s) {
      const Origin where = s < written.size() ? written[s] : Origin{};
      const std::string state = "state " + in_quotes(layer.states[s].name) + " in layer " +
                                in_quotes(layer.name) + of_machine;
      if (!reached[s]) add("unreached state", where, "no transition can lead to " + state);

      std::array<std::string_view, 2> clip_of_kind;
      for (const detail::BlendPoint& point : layer.states[s].points) {
        const auto clip = loops.find(machine.clips[point.clip]);
        if (clip != loops.end()) clip_of_kind[clip->second ? 1 : 0] = clip->first;
      }
      if (clip_of_kind[0].empty() || clip_of_kind[1].empty()) continue;
      add("mixed blend", where,
          state + " blends the loop " + in_quotes(clip_of_kind[1]) + " with the one-shot " +
              in_quotes(clip_of_kind[0]) + ", which stops while the loop goes round");
    }
  }
}

}  // namespace

void check_machines(const detail::Loaded& loaded, Report& report) {
  if (loaded.listed.machines.empty()) return;
  Loops loops;
  for (const detail::Contents* contents : {&loaded.listed, &loaded.fallback()}) {
    for (const auto& clip : contents->clips) loops.try_emplace(clip->name, clip->loop);
  }
  for (const auto& machine : loaded.listed.machines) {
    check_machine(*machine, loaded.sources.origin(*machine), loops, report);
  }
}

}  // namespace anima::check
