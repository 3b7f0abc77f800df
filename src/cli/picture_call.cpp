#include "cli/picture_call.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/progress_bar.hpp"
#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/limits.hpp"

namespace anima::cli {
namespace {

using detail::in_quotes;
using exports::Scene;

bool add_family(const Library& library, const std::string& family, std::vector<Figure>& chosen) {
  const std::size_t before = chosen.size();
  std::vector<std::string_view> others;
  for (const Figure figure : library.figures()) {
    if (figure.family().empty()) continue;
    if (figure.family() == family) chosen.push_back(figure);
    if (others.empty() || others.back() != figure.family()) others.push_back(figure.family());
  }
  if (chosen.size() > before) return true;
  fault("there is no family called " + in_quotes(family) + suggestion(family, others));
  return false;
}

Result<int> read_side(std::string_view text, const std::string& size) {
  text = detail::trim(text);
  long long side = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), side);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
    return Error("--size is whole pixels, as 256 or 320x240, not " + in_quotes(size));
  }
  if (side < 1 || side > exports::max_side) {
    return Error("--size " + size + " is past the limit: a side is from 1 to " +
                 exports::grouped(exports::max_side) + " px");
  }
  return static_cast<int>(side);
}

Result<exports::Canvas> read_size(const std::string& size) {
  const std::size_t cross = size.find_first_of("xX");
  const Result<int> width = read_side(std::string_view(size).substr(0, cross), size);
  if (!width) return width.error();
  const Result<int> height = cross == std::string::npos
                                 ? width
                                 : read_side(std::string_view(size).substr(cross + 1), size);
  if (!height) return height.error();
  return exports::Canvas{.width = *width, .height = *height};
}

}  // namespace

std::optional<std::vector<Figure>> choose_figures(const Library& library,
                                                  std::span<const std::string> names,
                                                  std::span<const std::string> families) {
  std::vector<Figure> chosen;
  bool found = true;
  for (const std::string& name : names)
    found &= bool(chosen.emplace_back(find_figure(library, name)));
  for (const std::string& family : families) found &= add_family(library, family, chosen);
  if (!found) return std::nullopt;
  if (chosen.empty()) chosen.assign(library.figures().begin(), library.figures().end());
  if (chosen.empty()) {
    fault("the library has no figures");
    return std::nullopt;
  }
  std::set<std::string_view> seen;
  std::erase_if(chosen, [&](Figure figure) { return !seen.insert(figure.name()).second; });
  return chosen;
}

std::optional<std::vector<Scene>> choose_scenes(const Library& library,
                                                std::span<const Figure> figures,
                                                std::span<const std::string> clips, bool every,
                                                bool reduced) {
  std::vector<Scene> scenes;
  for (const Figure figure : figures) {
    std::vector<Clip> chosen;
    for (const std::string& name : clips) {
      if (!chosen.emplace_back(find_clip(library, figure, name))) return std::nullopt;
    }
    if (clips.empty()) chosen.assign(figure.clips().begin(), figure.clips().end());
    if (clips.empty() && (!every || chosen.empty())) chosen.resize(1);
    for (auto clip = chosen.begin(); clip != chosen.end(); ++clip) {
      if (std::find(chosen.begin(), clip, *clip) == clip)
        scenes.push_back({figure, *clip, reduced});
    }
  }
  return scenes;
}

Result<void> check_range(std::string_view flag, double value, double low, double high) {
  if (value >= low && value <= high) return {};
  const auto shown = [](double limit) {
    return limit >= 1 ? exports::grouped(std::int64_t(limit)) : exports::decimal(limit, 6);
  };
  return Error(std::string(flag) + " is past the limit: it runs from " + shown(low) + " to " +
               shown(high));
}

std::vector<Option> PictureCall::options(const std::string& output_help,
                                         const std::string& clip_help) {
  std::vector<Option> shared{
      {"figure", &figures, "NAME", "The figures to draw"},
      {"-o,--output", &output, "FILE", output_help, true},
      library_option(libraries),
      {"--all", &all, "", "Every figure of the library"},
      {"--family", &families, "NAME", "Every member of a family; may be repeated"},
      {"--clip", &clips, "NAME", clip_help},
      {"--fps", &fps, "N", "Frames a second"},
      {"--size", &size, "N|WxH", "Of a frame, in pixels"},
      {"--scale", &scale, "N", "Pixels a unit, with the origin at the centre; by default all fits"},
      {"--background", &background, "COLOUR", "Any CSS colour; by default none, but dark in a GIF"},
      {"--reduced", &reduced, "", "As it plays under Reduce Motion"},
      {"--no-halo", &no_halo, "", "Leave the halo out, so that the figure fills more of the frame"},
      {"--one-bit", &one_bit, "", "Dithered to black and white"},
      {"-j,--jobs", &jobs, "N", "How many threads; by default one a core"},
  };
  machine.add_options(shared, true);
  return shared;
}

Result<exports::Camera> PictureCall::camera(Color default_background) const {
  if (figures.empty() && families.empty() && !all) {
    return Error("name a figure, or give --family or --all; `anima list` shows the names");
  }
  if (all && !(figures.empty() && families.empty())) {
    return Error("--all already takes every figure; leave it out to name some");
  }
  for (const Result<void>& check : {check_placeholders(output), machine.check(!clips.empty()),
                                    check_range("--fps", fps, exports::min_fps, exports::max_fps),
                                    check_range("--scale", scale.value_or(1), 1e-6, 1e6),
                                    check_range("--jobs", jobs, 0, 1e4)}) {
    if (!check) return check.error();
  }
  Result<exports::Canvas> canvas = read_size(size);
  if (!canvas) return canvas.error();
  const Result<Color> ground = background ? parse_color(*background) : default_background;
  if (!ground) return Error("--background: " + ground.error().message());
  canvas->background = *ground;
  canvas->one_bit = one_bit;
  return exports::Camera{.canvas = *canvas, .scale = std::optional<float>(scale), .fps = fps};
}

std::optional<Library> PictureCall::open() const {
  const bool names_only_figures = clips.empty() && !machine.machine;
  return names_only_figures ? open_library_for(libraries, figures) : open_library(libraries);
}

std::optional<std::vector<Output>> PictureCall::outputs(const Library& library,
                                                        const exports::Canvas& canvas,
                                                        bool every_clip, Time time) const {
  const auto chosen = choose_figures(library, figures, families);
  auto scenes =
      chosen ? machine.scenes(library, *chosen, clips, every_clip, reduced, time) : std::nullopt;
  if (!scenes) return std::nullopt;
  // In one bit, a halo with no ground to glow on is only specks around the figure.
  const bool halo = !no_halo && !(canvas.one_bit && canvas.background.a < 0.5f);
  for (Scene& scene : *scenes) scene.halo = halo;
  std::vector<Output> made = outputs_for(output, *scenes);
  std::vector<std::filesystem::path> paths(made.size());
  std::ranges::transform(made, paths.begin(), &Output::path);
  if (const Result<void> apart = check_not_inputs(paths, libraries); !apart) {
    fault(apart.error().message());
    return std::nullopt;
  }
  return made;
}

Exit run_with_progress(const std::string& label, std::size_t count, int threads,
                       const exports::Job& job) {
  const Result<void> done = [&] {
    ProgressBar bar{label};
    return exports::run_batch(count, threads, job, [&](double share) { bar.show(share); });
  }();
  return done ? Exit::ok : fault(done.error().message());
}

}  // namespace anima::cli
