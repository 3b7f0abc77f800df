#include "cli/open_library.hpp"

#include <algorithm>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "asset/load/builtin.hpp"
#include "asset/load/loader.hpp"
#include "cli/console.hpp"
#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "figure/model/definition.hpp"

namespace anima::cli {
namespace {

/// Prints that `name` is missing, with the nearest of the library's names or the built-in ones.
template <class Def>
void report_missing(const char* noun, std::string_view name, const Library& library,
                    std::vector<std::shared_ptr<const Def>> detail::Contents::* kind) {
  std::vector<std::string_view> names;
  for (const auto* from :
       {&detail::LibraryAccess::listed(library), &detail::builtin_assets()->listed}) {
    for (const auto& def : from->*kind) names.emplace_back(def->name);
  }
  const std::string near = suggestion(name, names);
  fault("there is no " + std::string(noun) + " called " + detail::in_quotes(name) +
        (near.empty() ? "; `anima list` shows what there is" : near));
}

/// The library's own of that name, or else the built-in one.
template <class Def>
std::shared_ptr<const Def> find_definition(const Library& library, std::string_view name) {
  constexpr detail::AssetKind<Def> kind = detail::kind_of<Def>;
  for (const auto* from :
       {&detail::LibraryAccess::listed(library), &detail::builtin_assets()->listed}) {
    for (const auto& def : from->*kind.defs) {
      if (def->name == name) return def;
    }
  }
  report_missing(kind.noun, name, library, kind.defs);
  return nullptr;
}

}  // namespace

Option library_option(std::vector<std::string>& paths) {
  return {"-l,--library", &paths, "PATH",
          "Your assets: a TOML file, a folder or a pack; may be repeated"};
}

std::shared_ptr<const detail::Loaded> load_assets(const std::vector<std::string>& paths) {
  const std::shared_ptr<const detail::Loaded> loaded =
      detail::Loader({paths.begin(), paths.end()}).load();
  if (!loaded->diagnostics.empty()) tell(detail::format(loaded->diagnostics, wants_color(stderr)));
  return loaded->ok ? loaded : nullptr;
}

std::optional<Library> open_library(const std::vector<std::string>& paths) {
  const std::shared_ptr<const detail::Loaded> loaded = load_assets(paths);
  if (!loaded) return std::nullopt;
  Library library;
  detail::LibraryAccess::assign(library, loaded->listed, loaded->fallback());
  return library;
}

std::optional<Library> open_library_for(const std::vector<std::string>& paths,
                                        std::span<const std::string> figures) {
  const std::shared_ptr<const detail::Loaded> loaded = load_assets(paths);
  if (!loaded) return std::nullopt;
  Library library;
  detail::LibraryAccess::assign(library, loaded->listed);
  if (std::ranges::any_of(figures,
                          [&](const std::string& name) { return !library.figure(name); })) {
    detail::LibraryAccess::assign(library, loaded->listed, loaded->fallback());
  }
  return library;
}

Figure find_figure(const Library& library, std::string_view name) {
  const Figure figure = library.figure(name);
  if (figure) return figure;
  const std::span<const Figure> figures = library.figures();
  const auto member = std::ranges::find(figures, name, &Figure::family);
  if (name.empty() || member == figures.end()) {
    report_missing("figure", name, library, &detail::Contents::figures);
  } else {
    fault(detail::in_quotes(name) + " is a family; name one of its members, such as " +
          detail::in_quotes(member->name()));
  }
  return {};
}

Voice find_voice(const Library& library, std::string_view name) {
  const Voice voice = library.voice(name);
  if (!voice) report_missing("voice", name, library, &detail::Contents::voices);
  return voice;
}

std::shared_ptr<const detail::MachineDef> find_machine(const Library& library,
                                                       std::string_view name) {
  return find_definition<detail::MachineDef>(library, name);
}

std::shared_ptr<const detail::FontDef> find_font(const Library& library, std::string_view name) {
  return find_definition<detail::FontDef>(library, name);
}

Clip find_clip(const Library& library, Figure figure, std::string_view name, bool library_first) {
  const Clip own = figure.clip(name);
  const Clip clip = library.clip(name);
  if (own && !(library_first && clip)) return own;
  if (!clip) {
    report_missing("clip", name, library, &detail::Contents::clips);
    return {};
  }
  // Loading holds a figure to this limit only with the clips that it lists.
  const auto starred = std::ranges::count_if(
      detail::definition(clip)->tracks,
      [](const auto& track) { return track.part.find('*') != std::string::npos; });
  const std::int64_t pairs = std::int64_t{starred} * figure.part_count();
  if (std::cmp_less_equal(pairs, detail::max_library_bindings)) return clip;
  fault("clip " + detail::in_quotes(name) + " and figure " + detail::in_quotes(figure.name()) +
        " make " + exports::grouped(pairs) +
        " pairs of a part and a track with a *, and the limit is " +
        exports::grouped(detail::max_library_bindings));
  return {};
}

}  // namespace anima::cli
