#include <nlohmann/json.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <memory>

#include "cli/console.hpp"
#include "cli/machine_call.hpp"
#include "cli/open_library.hpp"
#include "export/sampling/scene.hpp"

namespace anima::cli {
namespace {

struct PoseCall {
  std::string figure;
  std::vector<std::string> libraries;
  std::optional<std::string> clip;
  std::optional<double> time;
  bool reduced = false;
  MachineCall machine;
};

/// The fewest digits that read back as the same float. JSON has no word for what is not finite.
std::string number(float value) {
  if (!std::isfinite(value)) return "null";
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), value + 0.f).ptr};
}

std::string part_line(Figure figure, int part, const PartPose& pose) {
  const nlohmann::json name = figure.part_name(part);
  const Affine& m = pose.matrix;
  std::string matrix;
  for (const float entry : {m.a, m.b, m.c, m.d, m.e, m.f}) {
    matrix += (matrix.empty() ? "" : ", ") + number(entry);
  }
  return R"(    {"name": )" + name.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         R"(, "matrix": [)" + matrix + R"(], "opacity": )" + number(pose.opacity) + "}";
}

/// Each of these prints why it gives no parts.
std::vector<PartPose> pose_on_clip(const PoseCall& call, const Library& library, Figure figure) {
  exports::Scene scene{.figure = figure, .reduced = call.reduced};
  if (call.clip) {
    scene.clip = find_clip(library, figure, *call.clip);
    if (!scene.clip) return {};
  } else if (call.time && !figure.clips().empty()) {
    scene.clip = figure.clips().front();
  }
  return scene.pose(seconds(call.time.value_or(0)));
}

std::vector<PartPose> pose_on_machine(const PoseCall& call, const Library& library, Figure figure) {
  const Time time = seconds(call.time.value_or(0));
  const auto scene = call.machine.run(library, figure, call.reduced, time);
  return scene ? scene->pose(time) : std::vector<PartPose>{};
}

Exit pose(const PoseCall& call) {
  for (const Result<void>& flags :
       {call.machine.check(call.clip.has_value()), call.machine.check_time(call.time)}) {
    if (!flags) return wrong_call(flags.error().message());
  }
  const std::optional<Library> library = open_library(call.libraries);
  const Figure figure = library ? find_figure(*library, call.figure) : Figure{};
  if (!figure) return Exit::fault;
  const std::vector<PartPose> parts =
      (call.machine.drives() ? pose_on_machine : pose_on_clip)(call, *library, figure);
  if (parts.empty()) return Exit::fault;

  print("{\n  \"reach\": " + number(figure.reach()) + ",\n  \"parts\": [");
  for (int part = 0; part < figure.part_count(); ++part) {
    print((part == 0 ? "\n" : ",\n") + part_line(figure, part, parts[part]));
  }
  print("\n  ]\n}\n");
  return Exit::ok;
}

}  // namespace

Command pose_command() {
  const auto call = std::make_shared<PoseCall>();
  Command command{
      "pose",
      "Print every part's matrix and opacity as JSON",
      {"anima pose hare --clip wake --time 0.25",
       "anima pose hero --set speed=2.5 --set 0.4:attack --time 0.6"},
      {
          {"figure", &call->figure, "NAME", "The figure to pose", true},
          library_option(call->libraries),
          {"--clip", &call->clip, "NAME", "By default the rest pose, or with --time the idle"},
          {"--time", &call->time, "SECONDS", "Into the clip; by default its start"},
          {"--reduced", &call->reduced, "", "As it plays under Reduce Motion"},
      },
      [call] { return pose(*call); }};
  call->machine.add_options(command.options, false);
  return command;
}

}  // namespace anima::cli
