#include "cli/machine_call.hpp"

#include <algorithm>
#include <cmath>

#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/picture_call.hpp"
#include "core/text.hpp"
#include "figure/model/definition.hpp"

namespace anima::cli {
namespace {

using detail::FigureDef;
using detail::in_quotes;
using exports::InputChange;

/// In seconds, for `--duration`, `--time` and the time of a `--set`.
constexpr double longest = 3600;
/// With no `--duration`, how long a scene goes on after its last change.
constexpr Time last_look = std::chrono::seconds{2};

Result<InputChange> parse_change(std::string_view text) {
  const std::string flag = "--set " + in_quotes(text);
  InputChange change;
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    const double time = detail::parse_number(text.substr(0, colon)).value_or(-1);
    if (time < 0 || time > longest) {
      return Error(flag + ": what stands before the colon is a time, from 0 to 3,600 seconds");
    }
    change.time = seconds(time);
    text.remove_prefix(colon + 1);
  }
  const std::size_t equals = text.find('=');
  change.input = detail::trim(text.substr(0, equals));
  if (change.input.empty()) return Error(flag + " names no input; write [TIME:]NAME[=VALUE]");
  if (equals == std::string_view::npos) return change;

  const std::string word = detail::to_lower(detail::trim(text.substr(equals + 1)));
  const std::optional<double> value = word == "true"    ? 1.0
                                      : word == "false" ? 0.0
                                                        : detail::parse_number(word);
  if (!value || std::abs(*value) > 3e38) {
    return Error(flag + ": a value is a number such as 2.5, or true or false");
  }
  change.value = static_cast<float>(*value);
  return change;
}

Result<void> check_input(const detail::MachineDef& machine, const InputChange& change) {
  std::vector<std::string_view> names;
  for (const detail::InputDef& input : machine.inputs) {
    names.emplace_back(input.name);
    if (detail::to_lower(input.name) != detail::to_lower(change.input)) continue;
    if (input.trigger == !change.value) return {};
    return Error(in_quotes(input.name) +
                 (input.trigger ? " is a trigger; write --set " + input.name
                                : " takes a value; write --set " + input.name + "=1"));
  }
  return Error("machine " + in_quotes(machine.name) + " has no input called " +
               in_quotes(change.input) + suggestion(change.input, names));
}

/// The figure as it would be if it named that machine. Prints why it gives nothing.
std::shared_ptr<const FigureDef> with_machine(const Library& library, Figure figure,
                                              const std::string& name) {
  const auto machine = find_machine(library, name);
  if (!machine) return nullptr;
  if (machine == detail::definition(figure)->machine) return detail::definition(figure);
  const auto def = std::make_shared<FigureDef>(*detail::definition(figure));
  def->machine = machine;
  for (const std::string& wanted : machine->clips) {
    // The machine's names are the library's, whatever clips the figure lists under them.
    const Clip clip = find_clip(library, figure, wanted, true);
    if (!clip) return nullptr;
    std::erase_if(def->clips, [&](const auto& listed) { return listed->name == wanted; });
    def->clips.push_back(detail::definition(clip));
  }
  for (const detail::LayerDef& layer : machine->layers) {
    for (const std::string& pattern : layer.mask) {
      detail::TrackDef track;
      track.part = pattern;
      int part = 0;
      while (part < figure.part_count() && !track_matches(track, *def, part)) ++part;
      if (part < figure.part_count()) continue;
      fault("layer " + in_quotes(layer.name) + " of machine " + in_quotes(name) + " masks " +
            in_quotes(pattern) + ", and figure " + in_quotes(figure.name()) + " has no such part");
      return nullptr;
    }
  }
  return def;
}

}  // namespace

void MachineCall::add_options(std::vector<Option>& options, bool animates) {
  options.push_back(
      {"--machine", &machine, "NAME", "Run this machine; with --set, the figure's own"});
  options.push_back({"--set", &changes, "[TIME:]NAME[=VALUE]",
                     "Set an input or fire a trigger, by default at 0; may be repeated"});
  if (!animates) return;
  options.push_back({"--duration", &duration, "SECONDS",
                     "Of an animation; by default the clip's, or 2 past the last --set"});
}

Result<void> MachineCall::check(bool names_clip) const {
  if (drives() && names_clip) {
    return Error("a machine picks its own clips; leave out --clip, or else --machine and --set");
  }
  for (const std::string& text : changes) {
    if (const Result<InputChange> change = parse_change(text); !change) return change.error();
  }
  return check_range("--duration", duration.value_or(1), 0.001, longest);
}

Result<void> MachineCall::check_time(std::optional<double> time) const {
  if (!drives() || !time || *time <= longest) return {};
  return Error("--time is past the limit: a machine runs for up to 3,600 seconds");
}

std::shared_ptr<const exports::MachineScene> MachineCall::run(const Library& library, Figure figure,
                                                              bool reduced, Time time) const {
  const auto def = machine ? with_machine(library, figure, *machine) : detail::definition(figure);
  if (!def) return nullptr;
  if (!def->machine) {
    fault("figure " + in_quotes(figure.name()) + " has no machine; name one with --machine");
    return nullptr;
  }
  std::vector<InputChange> script;
  Time last;
  for (const std::string& text : changes) {
    const InputChange& change = script.emplace_back(*parse_change(text));
    if (const Result<void> known = check_input(*def->machine, change); !known) {
      fault(known.error().message());
      return nullptr;
    }
    last = std::max(last, change.time);
  }
  const Time length = duration ? seconds(*duration) : last + last_look;
  return std::make_shared<exports::MachineScene>(def, std::move(script), std::max(length, time),
                                                 reduced);
}

std::optional<std::vector<exports::Scene>> MachineCall::scenes(const Library& library,
                                                               std::span<const Figure> figures,
                                                               std::span<const std::string> clips,
                                                               bool every, bool reduced,
                                                               Time time) const {
  if (!drives()) {
    auto chosen = choose_scenes(library, figures, clips, every, reduced);
    if (chosen && duration) {
      for (exports::Scene& scene : *chosen) scene = lasting(scene, seconds(*duration));
    }
    return chosen;
  }
  std::vector<exports::Scene> made;
  for (const Figure figure : figures) {
    const auto source = run(library, figure, reduced, time);
    if (!source) return std::nullopt;
    made.push_back({.figure = figure, .reduced = reduced, .source = source});
  }
  return made;
}

}  // namespace anima::cli
