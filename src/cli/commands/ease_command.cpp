#include <anima/ease/ease.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "asset/io/whole_file.hpp"
#include "cli/console.hpp"
#include "cli/output_paths.hpp"
#include "core/text.hpp"
#include "export/vector/ease_plot.hpp"

namespace anima::cli {
namespace {

struct EaseCall {
  std::optional<std::string> curve;
  std::vector<double> at;
  std::optional<std::string> output;
  bool list = false;
};

std::string nine_digits(double value) {
  std::array<char, 32> digits{};
  return {
      digits.data(),
      std::to_chars(digits.data(), &digits.back(), value + 0.0, std::chars_format::general, 9).ptr};
}

Exit ease(const EaseCall& call) {
  if (call.list) {
    if (call.curve || call.output || !call.at.empty()) return wrong_call("--list goes by itself");
    for (const std::string_view name : ease_names()) print(std::string(name) + '\n');
    return Exit::ok;
  }
  if (!call.curve) return wrong_call("name a curve; `anima ease --list` shows them");
  std::vector<float> storage;
  const Result<Ease> curve = parse_ease(*call.curve, storage);
  if (!curve) return fault(curve.error().message());
  if (call.at.empty() && !call.output) {
    return wrong_call("give --at T for the curve's values, or -o FILE.svg for its plot");
  }
  if (call.output) {
    if (extension_of(*call.output) != ".svg") return wrong_call("a plot is a .svg file");
    const std::string plot = exports::ease_plot(*curve, detail::trim(*call.curve));
    const Result<void> written = detail::write_whole_file(*call.output, plot);
    if (!written) return fault(written.error().message());
  }
  for (const double t : call.at) {
    print(nine_digits((*curve)(static_cast<float>(std::clamp(t, 0.0, 1.0)))) + '\n');
  }
  return Exit::ok;
}

}  // namespace

Command ease_command() {
  const auto call = std::make_shared<EaseCall>();
  return {"ease",
          "Print an easing curve's values, or plot it",
          {"anima ease out_back --at 0.25 0.5 0.75", "anima ease 'spring(0.4)' -o spring.svg",
           "anima ease --list"},
          {
              {"curve", &call->curve, "CURVE", "A name, or any other text form"},
              {"--at", &call->at, "T", "Where to read it, from 0 to 1; prints one value a line"},
              {"-o,--output", &call->output, "FILE", "A .svg to plot it in"},
              {"--list", &call->list, "", "Print the curves' names"},
          },
          [call] { return ease(*call); }};
}

}  // namespace anima::cli
