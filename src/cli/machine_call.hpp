#pragma once

// `--machine`, `--set` and `--duration`, with which a command shows a figure as a game drives it.

#include <anima/library/library.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "export/sampling/driven_scene.hpp"

namespace anima::cli {

struct MachineCall {
  std::optional<std::string> machine;
  std::vector<std::string> changes;
  std::optional<double> duration;

  /// Appends its flags. Only a command that can make an animation takes `--duration`.
  void add_options(std::vector<Option>& options, bool animates);

  [[nodiscard]] bool drives() const { return machine || !changes.empty(); }

  /// An error is a wrong call. Nothing below may be called after one.
  [[nodiscard]] Result<void> check(bool names_clip) const;
  /// The same, of the `--time` of a still.
  [[nodiscard]] Result<void> check_time(std::optional<double> time) const;

  /// These print why they give nothing. A scene lasts at least until `time`.
  [[nodiscard]] std::shared_ptr<const exports::MachineScene> run(const Library& library,
                                                                 Figure figure, bool reduced,
                                                                 Time time) const;
  /// A scene of each figure's machine if it `drives`, and otherwise as `choose_scenes`.
  [[nodiscard]] std::optional<std::vector<exports::Scene>> scenes(
      const Library& library, std::span<const Figure> figures, std::span<const std::string> clips,
      bool every, bool reduced, Time time = {}) const;
};

}  // namespace anima::cli
