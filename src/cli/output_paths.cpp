#include "cli/output_paths.hpp"

#include <algorithm>
#include <map>

#include "asset/io/file_set.hpp"
#include "asset/io/find_files.hpp"
#include "core/text.hpp"
#include "export/output/file_names.hpp"

namespace anima::cli {
namespace {

namespace fs = std::filesystem;
using exports::Scene;

constexpr std::string_view name_mark = "{name}";
constexpr std::string_view clip_mark = "{clip}";

/// For the name of one file or folder. What the user spelled out in full is left as it is.
std::string fill_in_piece(std::string_view pattern, std::string_view name, std::string_view clip) {
  std::string piece;
  bool any_filled = false;
  while (!pattern.empty()) {
    const bool is_name = pattern.starts_with(name_mark);
    const bool filled = is_name || pattern.starts_with(clip_mark);
    piece += is_name ? name : filled ? clip : pattern.substr(0, 1);
    pattern.remove_prefix(is_name ? name_mark.size() : filled ? clip_mark.size() : 1);
    any_filled = any_filled || filled;
  }
  return any_filled ? exports::avoid_device(piece) : piece;
}

fs::path fill_in(const fs::path& pattern, std::string_view name, std::string_view clip) {
  fs::path path;
  for (const fs::path& piece : pattern) path /= fill_in_piece(piece.string(), name, clip);
  return path;
}

template <class NameOf>
std::map<std::string_view, std::string> file_names_of(std::span<const Scene> scenes, NameOf name) {
  std::vector<std::string_view> names(scenes.size());
  std::ranges::transform(scenes, names.begin(), name);
  return exports::distinct_file_names(names);
}

}  // namespace

std::string extension_of(const fs::path& path) {
  return detail::to_lower(path.extension().string());
}

Result<void> check_placeholders(std::string_view pattern) {
  for (std::size_t open = 0; (open = pattern.find('{', open)) != std::string::npos; ++open) {
    const std::size_t close = pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz", open + 1);
    if (close == std::string::npos || pattern[close] != '}') continue;
    const std::string word{pattern.substr(open, close + 1 - open)};
    if (word != "{name}" && word != "{clip}") {
      return Error("the output path may hold {name} and {clip}, but not " + word);
    }
  }
  return {};
}

std::vector<Output> outputs_for(std::string_view pattern, std::span<const Scene> scenes) {
  const bool by_figure = pattern.find(name_mark) != std::string_view::npos;
  const auto figures =
      file_names_of(scenes, [](const Scene& scene) { return scene.figure.name(); });
  std::vector<Output> outputs;
  std::map<std::string, std::size_t> places;
  while (!scenes.empty()) {
    // Where the path has the figure's name, only the clips of one figure can clash.
    const auto end = std::ranges::find_if(scenes, [&](const Scene& scene) {
      return by_figure && scene.figure != scenes.front().figure;
    });
    const std::span<const Scene> group{scenes.begin(), end};
    const auto clips = file_names_of(group, &Scene::name);
    for (const Scene& scene : group) {
      const fs::path path =
          fill_in(pattern, figures.at(scene.figure.name()), clips.at(scene.name()));
      const auto [place, is_new] =
          places.try_emplace(exports::name_on_disk(path.string()), outputs.size());
      if (is_new) outputs.push_back({path, {}});
      outputs[place->second].scenes.push_back(scene);
    }
    scenes = scenes.subspan(group.size());
  }
  return outputs;
}

fs::path output_named(std::string_view pattern, std::string_view name) {
  return fill_in(pattern, exports::file_name(name), {});
}

Result<void> check_not_inputs(std::span<const fs::path> outputs,
                              std::span<const std::string> libraries) {
  detail::Report told_by_the_loader;
  const std::vector<fs::path> paths{libraries.begin(), libraries.end()};
  // Only files of one size can be one file, which spares asking the disk about every pair.
  std::multimap<std::uintmax_t, fs::path> inputs;
  for (const detail::FoundFile& file : detail::find_files(paths, told_by_the_loader)) {
    inputs.emplace(file.stamp.size, file.path);
  }
  for (const fs::path& output : outputs) {
    std::error_code ignored;
    for (auto [at, end] = inputs.equal_range(fs::file_size(output, ignored)); at != end; ++at) {
      if (!fs::equivalent(output, at->second, ignored)) continue;
      return detail::cannot(
          "write", output,
          "it would replace the input " + at->second.string() + "; pick another --output");
    }
  }
  return {};
}

Result<void> check_output(const fs::path& output, std::span<const std::string> libraries) {
  const Result<void> apart = check_not_inputs({&output, 1}, libraries);
  return apart ? detail::check_replaceable(output) : apart;
}

}  // namespace anima::cli
