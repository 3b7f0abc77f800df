#pragma once

// What the commands that draw figures have in common: which figures, and how they are pictured.

#include <anima/library/library.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/machine_call.hpp"
#include "cli/output_paths.hpp"
#include "export/sampling/shot.hpp"

namespace anima::cli {

/// These print why they give nothing: a name is missing, or there is no figure to give.
[[nodiscard]] std::optional<std::vector<Figure>> choose_figures(
    const Library& library, std::span<const std::string> names,
    std::span<const std::string> families);
/// The clips named, for each figure; with none named, its idle or else `every` clip that it lists.
[[nodiscard]] std::optional<std::vector<exports::Scene>> choose_scenes(
    const Library& library, std::span<const Figure> figures, std::span<const std::string> clips,
    bool every, bool reduced);

/// An error unless `low <= value <= high`.
Result<void> check_range(std::string_view flag, double value, double low, double high);

/// The flags that `render` and `sheet` share.
struct PictureCall {
  std::vector<std::string> figures;
  std::string output;
  std::vector<std::string> libraries;
  bool all = false;
  std::vector<std::string> families;
  std::vector<std::string> clips;
  double fps = 30;
  std::string size = "256";
  std::optional<double> scale;
  std::optional<std::string> background;
  bool reduced = false;
  bool one_bit = false;
  bool no_halo = false;
  int jobs = 0;
  MachineCall machine;

  [[nodiscard]] std::vector<Option> options(const std::string& output_help,
                                            const std::string& clip_help);

  /// An error is a wrong call.
  [[nodiscard]] Result<exports::Camera> camera(Color default_background) const;

  /// As `open_library`.
  [[nodiscard]] std::optional<Library> open() const;

  [[nodiscard]] bool output_has(std::string_view placeholder) const {
    return output.find(placeholder) != std::string::npos;
  }

  /// Fills in `{name}` and `{clip}`. Prints why it gives nothing. `time` is that of a still.
  [[nodiscard]] std::optional<std::vector<Output>> outputs(const Library& library,
                                                           const exports::Canvas& canvas,
                                                           bool every_clip, Time time = {}) const;
};

/// Runs the jobs under a progress bar, and reports a failure.
Exit run_with_progress(const std::string& label, std::size_t count, int threads,
                       const exports::Job& job);

}  // namespace anima::cli
