#include "studio/preview/web_runtime.hpp"

#include <algorithm>

#include "asset/io/source_file.hpp"
#include "asset/io/whole_file.hpp"
#include "library/contents.hpp"

namespace anima::studio {
namespace {

std::string in_hex(std::span<const std::byte> bytes) {
  std::string text;
  for (const std::byte byte : bytes) {
    for (const int shift : {4, 0}) text += "0123456789abcdef"[static_cast<int>(byte) >> shift & 15];
  }
  return text;
}

/// A machine does not say what values an input takes. They are taken to be 0 to 1, widened to hold
/// its first value and the points of each blend that reads it.
Json input_of(const detail::MachineDef& machine, std::size_t index) {
  const detail::InputDef& input = machine.inputs[index];
  float least = std::min(input.initial, 0.F);
  float most = std::max(input.initial, 1.F);
  for (const detail::LayerDef& layer : machine.layers) {
    for (const detail::StateDef& state : layer.states) {
      if (!state.by.reads(index) || state.points.empty()) continue;
      least = std::min(least, state.points.front().at);
      most = std::max(most, state.points.back().at);
    }
  }
  return {{"name", input.name},
          {"trigger", input.trigger},
          {"initial", input.initial},
          {"least", least},
          {"most", most}};
}

}  // namespace

Result<Json> read_web_runtime(const std::filesystem::path& folder) {
  constexpr std::size_t most_bytes = 4 << 20U;
  const Result<std::string> module = detail::read_whole_file(folder / "anima.js", most_bytes);
  if (!module) return Error(module.error().message() + "; `./dev web` builds the web package");
  const Result<std::string> wasm = detail::read_whole_file(folder / "anima.wasm", most_bytes);
  if (!wasm) return wasm.error();
  if (!wasm->starts_with(std::string_view("\0asm", 4))) {
    return Error(detail::to_utf8(folder / "anima.wasm") + " is not WebAssembly");
  }
  return Json{{"module", *module}, {"wasm", in_hex(std::as_bytes(std::span{*wasm}))}};
}

Json machine_of(const std::shared_ptr<const detail::FigureDef>& figure) {
  detail::Contents contents;
  contents.figures = {figure};
  Json inputs = Json::array();
  for (std::size_t i = 0; i < figure->machine->inputs.size(); ++i) {
    inputs.push_back(input_of(*figure->machine, i));
  }
  return {{"pack", in_hex(detail::write_pack(contents))}, {"inputs", inputs}};
}

}  // namespace anima::studio
