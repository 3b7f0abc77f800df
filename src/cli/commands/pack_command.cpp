#include <algorithm>
#include <memory>

#include "asset/diagnostics/limits.hpp"
#include "asset/load/builtin.hpp"
#include "asset/load/loader.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/picture_call.hpp"
#include "core/text.hpp"
#include "export/output/c_array.hpp"
#include "figure/model/definition.hpp"
#include "library/contents.hpp"
#include "library/pack/pack_format.hpp"

namespace anima::cli {
namespace {

using detail::Contents;

struct Arguments {
  std::vector<std::string> figures;
  std::string output;
  std::vector<std::string> libraries;
  std::vector<std::string> families;
  std::vector<std::string> clips;
  std::vector<std::string> voices;
  std::vector<std::string> fonts;
  std::optional<std::string> array;
};

/// Of two with one name, the first is kept.
template <class Def>
void add(std::vector<std::shared_ptr<const Def>>& to, const std::shared_ptr<const Def>& def) {
  const auto named = [&](const auto& other) { return other->name == def->name; };
  if (std::none_of(to.begin(), to.end(), named)) to.push_back(def);
}

/// The library's own voice of that name, or else the built-in one.
std::shared_ptr<const detail::VoiceDef> definition(const Library& library, Voice voice) {
  for (const Contents* from :
       {&detail::LibraryAccess::listed(library), &detail::builtin_assets()->listed}) {
    for (const auto& def : from->voices) {
      if (def->name == voice.name()) return def;
    }
  }
  return nullptr;
}

std::optional<Contents> choose(const Library& library, const Arguments& arguments) {
  Contents contents;
  bool found = true;
  if (arguments.figures.empty() && arguments.families.empty()) {
    contents = detail::LibraryAccess::listed(library);
  } else if (const auto figures = choose_figures(library, arguments.figures, arguments.families)) {
    for (const Figure figure : *figures) contents.figures.push_back(detail::definition(figure));
  } else {
    found = false;
  }
  for (const std::string& name : arguments.clips) {
    const Clip clip = find_clip(library, {}, name);
    if (clip) add(contents.clips, detail::definition(clip));
    found = found && clip;
  }
  for (const std::string& name : arguments.voices) {
    const Voice voice = find_voice(library, name);
    if (voice) add(contents.voices, definition(library, voice));
    found = found && voice;
  }
  for (const std::string& name : arguments.fonts) {
    const std::shared_ptr<const detail::FontDef> font = find_font(library, name);
    if (font) add(contents.fonts, font);
    found = found && font;
  }
  return found ? std::optional(std::move(contents)) : std::nullopt;
}

Exit pack(const Arguments& arguments) {
  const std::filesystem::path path = arguments.output;
  const std::string extension = extension_of(path);
  const bool header = extension == ".h" || extension == ".hpp";
  if (!header && extension != ".anima") {
    return wrong_call("cannot tell what to write as " + detail::in_quotes(arguments.output) +
                      ": its name must end in .anima, or in .h for a C array");
  }
  if (arguments.array && !header) return wrong_call("--array is only for a .h file");
  const std::string array =
      exports::array_name(arguments.array.value_or(path.stem().string() + "_pack"));
  if (arguments.array.value_or(array) != array) {
    return wrong_call("--array must be a C identifier that neither C nor C++ has taken, such as " +
                      detail::in_quotes(array));
  }
  const std::optional<Library> library = open_library(arguments.libraries);
  const std::optional<Contents> contents = library ? choose(*library, arguments) : std::nullopt;
  if (!contents) return Exit::fault;
  if (const Result<void> free = check_output(path, arguments.libraries); !free) {
    return fault(free.error().message());
  }

  const std::vector<std::byte> packed =
      detail::pack::write_within(*contents, detail::max_pack_bytes);
  if (packed.empty()) {
    return fault("the pack would be over the limit of " +
                 std::to_string(detail::max_pack_bytes >> 20U) +
                 " MiB; name fewer figures, or a --family");
  }
  const std::string_view bytes{reinterpret_cast<const char*>(packed.data()), packed.size()};
  const Result<void> written = exports::stream_to_file(path, [&](const exports::Sink& sink) {
    if (header) return exports::write_c_array(sink, bytes, array);
    return sink(bytes) ? Result<void>() : exports::write_failed();
  });
  return written ? Exit::ok : fault(written.error().message());
}

}  // namespace

Command pack_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {
      .name = "pack",
      .summary = "Bake a library into one file, or a C array, for the runtime",
      .examples = {"anima pack -l assets -o assets.anima",
                   "anima pack moth hare --voice coin -o figures.h"},
      .options = {{"figure", &arguments->figures, "NAME", "Pack only these, and what they need"},
                  {"-o,--output", &arguments->output, "FILE",
                   "A .anima file, or a .h file for a C array", true},
                  library_option(arguments->libraries),
                  {"--family", &arguments->families, "NAME",
                   "Pack that family's members; may be repeated"},
                  {"--clip", &arguments->clips, "NAME",
                   "Add a clip that no figure lists; may be repeated"},
                  {"--voice", &arguments->voices, "NAME",
                   "Add a voice that no figure has; may be repeated"},
                  {"--font", &arguments->fonts, "NAME",
                   "Add a font that no figure names; may be repeated"},
                  {"--array", &arguments->array, "NAME",
                   "The C array's name; figures.h has figures_pack"}},
      .run = [arguments] { return pack(*arguments); }};
}

}  // namespace anima::cli
