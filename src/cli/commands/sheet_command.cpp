#include <algorithm>
#include <memory>
#include <utility>

#include "cli/console.hpp"
#include "cli/picture_call.hpp"
#include "core/text.hpp"
#include "export/sampling/limits.hpp"
#include "export/sheet/sheet_files.hpp"

namespace anima::cli {
namespace {

using exports::Sheet;
using exports::SheetOptions;

/// The share of the work that is done before a page is drawn.
constexpr double layout_share = 0.25;

struct SheetCall {
  PictureCall picture;
  bool grid = false;
  int columns = 0;
  std::optional<double> padding;
  std::optional<double> max_size;
  std::optional<std::string> names;
  std::vector<std::string> sockets;
};

Result<SheetOptions> options_of(const SheetCall& call, const exports::Canvas& canvas) {
  SheetOptions options{.grid = call.grid, .columns = call.columns, .sockets = call.sockets};
  const bool table = is_image_table(canvas, options);
  // The Playdate compiler cuts a table into its cells, so no texture's size limits it.
  const double max_size = call.max_size.value_or(table ? exports::max_side : options.max_size);
  const double padding = call.padding.value_or(call.grid ? 0 : options.padding);
  for (const Result<void>& check :
       {check_range("--max-size", max_size, 1, exports::max_side),
        check_range("--padding", padding, 0, 256),
        check_range("--columns", call.columns, 0, exports::max_frames)}) {
    if (!check) return check.error();
  }
  options.max_size = static_cast<int>(max_size);
  options.padding = static_cast<int>(padding);
  if (options.max_size != max_size || options.padding != padding) {
    return Error("--max-size and --padding are whole pixels");
  }
  if (call.names) {
    const std::string engine = detail::to_lower(*call.names);
    if (engine != "phaser" && engine != "pixi") {
      return Error("--names is phaser or pixi, not " + detail::in_quotes(*call.names));
    }
    options.names = engine == "pixi" ? exports::SheetNames::pixi : exports::SheetNames::phaser;
  }
  if (call.columns > 0 && !call.grid) return Error("--columns goes with --grid");
  if (std::ssize(call.sockets) > exports::max_sockets) {
    return Error("--socket may be given " + std::to_string(exports::max_sockets) +
                 " times at most");
  }
  if (table && padding > 0) return Error("a Playdate image table has no room for --padding");
  return options;
}

/// A socket need not be a part of every figure, but it must be of one.
Result<void> check_socket(const std::string& socket, const std::vector<Output>& outputs) {
  std::vector<std::string_view> names;
  Figure last;
  int figures = 0;
  for (const Output& output : outputs) {
    for (const exports::Scene& scene : output.scenes) {
      if (std::exchange(last, scene.figure) == scene.figure) continue;
      if (last.find_part(socket) >= 0) return {};
      ++figures;
      for (int part = 0; part < last.part_count(); ++part) names.push_back(last.part_name(part));
    }
  }
  const std::string lack =
      figures == 1 ? detail::in_quotes(last.name()) + " has no" : "none of the figures has a";
  return Error("--socket: " + lack + " part called " + detail::in_quotes(socket) +
               suggestion(socket, names));
}

/// Says where a sheet went, when that is not simply the path asked for.
void report(const Sheet& sheet, const std::filesystem::path& output) {
  const std::vector<exports::PageFiles> files = page_files(sheet, output);
  if (files.size() > 1) {
    tell("wrote " + std::to_string(files.size()) + " pages, " + files.front().image.string() +
         " to " + files.back().image.string());
  } else if (files.front().image != output) {
    tell("wrote " + files.front().image.string());
  }
}

Exit write_all(const std::vector<Output>& outputs, const exports::Camera& camera,
               const SheetOptions& options, int jobs) {
  for (const std::string& socket : options.sockets) {
    if (const Result<void> known = check_socket(socket, outputs); !known) {
      return fault(known.error().message());
    }
  }
  std::vector<Sheet> sheets;
  for (const Output& output : outputs) {
    Result<Sheet> planned = plan_sheet(output.scenes, camera, options);
    if (!planned) return fault(planned.error().message());
    const Result<void> replaceable = check_sheet_files(*planned, output.path);
    if (!replaceable) return fault(replaceable.error().message());
    sheets.push_back(std::move(*planned));
  }
  const int threads = exports::thread_count(jobs, memory_for(sheets.front()));
  const int each = std::max(threads / static_cast<int>(sheets.size()), 1);
  const Exit status = run_with_progress(
      "sheet", sheets.size(), threads, [&](std::size_t i, const exports::Progress& progress) {
        Result<void> laid_out =
            lay_out(sheets[i], camera, each, [&](double share) { progress(layout_share * share); });
        if (!laid_out) return laid_out;
        return write_sheet(sheets[i], outputs[i].path, each, [&](double share) {
          progress(layout_share + (1 - layout_share) * share);
        });
      });
  for (std::size_t i = 0; status == Exit::ok && i < sheets.size(); ++i) {
    report(sheets[i], outputs[i].path);
  }
  return status;
}

Exit sheet(const SheetCall& call) {
  if (extension_of(call.picture.output) != ".png") {
    return wrong_call("a sprite sheet is a .png file, and its .json goes beside it");
  }
  const Result<exports::Camera> camera = call.picture.camera(exports::no_ground);
  if (!camera) return wrong_call(camera.error().message());
  const Result<SheetOptions> options = options_of(call, camera->canvas);
  if (!options) return wrong_call(options.error().message());

  const std::optional<Library> library = call.picture.open();
  if (!library) return Exit::fault;
  const auto outputs = call.picture.outputs(*library, camera->canvas, true);
  return outputs ? write_all(*outputs, *camera, *options, call.picture.jobs) : Exit::fault;
}

}  // namespace

Command sheet_command() {
  const auto call = std::make_shared<SheetCall>();
  std::vector<Option> options =
      call->picture.options("A .png, with its .json beside it; {name} and {clip} are filled in",
                            "By default every clip that the figure lists; may be repeated");
  options.insert(
      options.end(),
      {{"--max-size", &call->max_size, "N", "A page's longest side; by default 4096"},
       {"--padding", &call->padding, "N", "Pixels around each frame; by default 2, or 0 in a grid"},
       {"--grid", &call->grid, "", "Equal cells; with --one-bit, a Playdate image table"},
       {"--columns", &call->columns, "N", "Cells in a row of the grid"},
       {"--names", &call->names, "ENGINE", "phaser or pixi: names that no other sheet has"},
       {"--socket", &call->sockets, "PART", "Give its place in each frame; may be repeated"}});
  return {"sheet",
          "Pack figures' clips into a sprite sheet, with Aseprite's JSON",
          {"anima sheet moth hare --size 96 --no-halo -o creatures.png",
           "anima sheet hare --clip wake --size 64 --grid --one-bit -o hare.png"},
          std::move(options),
          [call] { return sheet(*call); }};
}

}  // namespace anima::cli
