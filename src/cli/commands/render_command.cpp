#include <algorithm>
#include <memory>

#include "asset/io/file_set.hpp"
#include "cli/console.hpp"
#include "cli/picture_call.hpp"
#include "core/text.hpp"
#include "export/output/formats.hpp"

namespace anima::cli {
namespace {

using exports::Format;

struct RenderCall {
  PictureCall picture;
  std::optional<double> time;
  int quality = 100;

  /// An SVG may be either.
  [[nodiscard]] bool moves(const Format& format) const {
    const bool names_clip = !picture.clips.empty() || picture.output_has("{clip}") ||
                            picture.machine.drives() || picture.machine.duration;
    return format.still == nullptr || (format.moving != nullptr && names_clip && !time);
  }
};

Result<Format> find_format(const std::string& output) {
  const std::string extension = extension_of(output);
  std::string known;
  for (const Format& format : exports::formats()) {
    if (format.extension == extension) return format;
    known += (known.empty() ? "" : ", ") + std::string(format.extension);
  }
  return Error("cannot tell the format of " + detail::in_quotes(output) +
               " from its extension; the known ones are " + known);
}

Result<void> check_flags(const RenderCall& call, const Format& format) {
  const std::string a_file = "a " + std::string(format.extension) + " file";
  if (call.time && format.still == nullptr) {
    return Error("--time picks a still, and " + a_file + " holds the whole clip; use .png or .svg");
  }
  if (Result<void> time = call.picture.machine.check_time(call.time); !time) return time;
  if (call.picture.machine.duration && !call.moves(format)) {
    return Error("--duration is for an animation, and this is a still; --time picks its moment");
  }
  if (call.picture.one_bit && format.vector) {
    return Error("--one-bit dithers pixels, and " + a_file + " has none");
  }
  if (call.quality != 100 && format.moving != exports::write_webp) {
    return Error("--quality is for a .webp file");
  }
  return check_range("--quality", call.quality, 1, 100);
}

Exit refuse_shared_path(const PictureCall& call, const Output& output) {
  const exports::Scene& first = output.scenes[0];
  const exports::Scene& second = output.scenes[1];
  const bool one_figure = first.figure == second.figure;
  const bool has_both = call.output_has("{name}") && call.output_has("{clip}");
  return wrong_call(std::to_string(output.scenes.size()) + " pictures would all go to " +
                    output.path.string() + "; put " +
                    (has_both     ? "a / between {name} and {clip}"
                     : one_figure ? "{clip}"
                                  : "{name}") +
                    " in the output path");
}

Exit write_all(const RenderCall& call, const Format& format, const exports::Camera& camera,
               const std::vector<Output>& outputs) {
  const bool moves = call.moves(format);
  std::vector<exports::Shot> shots;
  std::size_t most_memory = 0;
  for (const Output& output : outputs) {
    if (output.scenes.size() > 1) return refuse_shared_path(call.picture, output);
    const Result<void> replaceable = detail::check_replaceable(output.path);
    if (!replaceable) return fault(replaceable.error().message());
    exports::Scene scene = output.scenes.front();
    if (!moves && !call.time) scene.clip = {};
    shots.push_back({scene, camera, seconds(call.time.value_or(0)), call.quality});
    const Result<std::size_t> memory = exports::admit(format, shots.back(), moves);
    if (!memory) return fault(memory.error().message());
    most_memory = std::max(most_memory, *memory);
  }
  const exports::ShotWriter write = moves ? format.moving : format.still;
  const std::string label = shots.size() == 1 ? "1 file" : std::to_string(shots.size()) + " files";
  return run_with_progress(
      label, shots.size(), exports::thread_count(call.picture.jobs, most_memory),
      [&](std::size_t i, const exports::Progress& progress) {
        return exports::stream_to_file(
            outputs[i].path, [&](const auto& sink) { return write(shots[i], sink, progress); });
      });
}

Exit render(const RenderCall& call) {
  const Result<Format> format = find_format(call.picture.output);
  if (!format) return wrong_call(format.error().message());
  const Result<exports::Camera> camera = call.picture.camera(format->default_background);
  if (!camera) return wrong_call(camera.error().message());
  const Result<void> flags = check_flags(call, *format);
  if (!flags) return wrong_call(flags.error().message());

  const std::optional<Library> library = call.picture.open();
  if (!library) return Exit::fault;
  const auto outputs = call.picture.outputs(
      *library, camera->canvas, call.picture.output_has("{clip}"), seconds(call.time.value_or(0)));
  return outputs ? write_all(call, *format, *camera, *outputs) : Exit::fault;
}

}  // namespace

Command render_command() {
  const auto call = std::make_shared<RenderCall>();
  std::vector<Option> options = call->picture.options(
      "A .png, .gif, .apng, .webp, .svg or .json (Lottie); {name} and {clip} are filled in",
      "By default the idle, or every clip with {clip}; may be repeated");
  options.push_back({"--time", &call->time, "SECONDS", "Of a still; by default the rest pose"});
  options.push_back({"--quality", &call->quality, "N", "Of a WebP, from 1 to 100 (lossless)"});
  return {"render",
          "Draw a figure as a still or an animation",
          {"anima render moth -o moth.gif",
           "anima render hare --clip wake --time 0.3 --size 512 -o hare.png",
           "anima render hero --set speed=4 --set 1:jump --duration 2 -o run.gif",
           "anima render --family ember -o 'out/{name}-{clip}.json'"},
          std::move(options),
          [call] { return render(*call); }};
}

}  // namespace anima::cli
