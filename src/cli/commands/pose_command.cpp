#include <nlohmann/json.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <memory>

#include "cli/console.hpp"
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
};

/// The fewest digits that read back as the same float. JSON has no word for what is not finite.
std::string number(float value) {
  if (!std::isfinite(value)) return "null";
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), &digits.back(), value + 0.f).ptr};
}

std::string part_line(const Player& player, Figure figure, int part) {
  const nlohmann::json name = figure.part_name(part);
  const Affine m = player.matrix(part);
  std::string matrix;
  for (const float entry : {m.a, m.b, m.c, m.d, m.e, m.f}) {
    matrix += (matrix.empty() ? "" : ", ") + number(entry);
  }
  return R"(    {"name": )" + name.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         R"(, "matrix": [)" + matrix + R"(], "opacity": )" + number(player.opacity(part)) + "}";
}

Exit pose(const PoseCall& call) {
  const std::optional<Library> library = open_library(call.libraries);
  if (!library) return Exit::fault;
  exports::Scene scene{.figure = find_figure(*library, call.figure), .reduced = call.reduced};
  if (!scene.figure) return Exit::fault;
  if (call.clip) {
    scene.clip = find_clip(*library, scene.figure, *call.clip);
    if (!scene.clip) return Exit::fault;
  } else if (call.time && !scene.figure.clips().empty()) {
    scene.clip = scene.figure.clips().front();
  }

  const Player player = scene.at(seconds(call.time.value_or(0)));
  print("{\n  \"reach\": " + number(scene.figure.reach()) + ",\n  \"parts\": [");
  for (int part = 0; part < scene.figure.part_count(); ++part) {
    print((part == 0 ? "\n" : ",\n") + part_line(player, scene.figure, part));
  }
  print("\n  ]\n}\n");
  return Exit::ok;
}

}  // namespace

Command pose_command() {
  const auto call = std::make_shared<PoseCall>();
  return {"pose",
          "Print every part's matrix and opacity as JSON",
          {"anima pose hare --clip wake --time 0.25"},
          {
              {"figure", &call->figure, "NAME", "The figure to pose", true},
              library_option(call->libraries),
              {"--clip", &call->clip, "NAME", "By default the rest pose, or with --time the idle"},
              {"--time", &call->time, "SECONDS", "Into the clip; by default its start"},
              {"--reduced", &call->reduced, "", "As it plays under Reduce Motion"},
          },
          [call] { return pose(*call); }};
}

}  // namespace anima::cli
