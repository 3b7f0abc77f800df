#include <memory>

#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/picture_call.hpp"
#include "export/sampling/limits.hpp"
#include "export/sheet/contact_sheet.hpp"

namespace anima::cli {
namespace {

struct ContactCall {
  std::string output;
  std::vector<std::string> libraries;
  std::vector<std::string> families;
  std::vector<std::string> figures;
  /// More of those, given without the flag.
  std::vector<std::string> bare_figures;
  std::vector<std::string> clips;
  bool silhouette = false;
  bool reduced = false;
  int size = 0;
  int columns = 0;
  int frames = 12;
  MachineCall machine;

  [[nodiscard]] bool wants_strips() const {
    return !figures.empty() || !clips.empty() || machine.drives() || machine.duration;
  }
};

/// One group gets a few large cells to a row, and several get a row each.
exports::ContactOptions options_for(const ContactCall& call, std::size_t groups) {
  const bool alone = groups == 1;
  const int row = call.wants_strips() ? (alone ? 6 : 12) : (alone ? 5 : 10);
  return {.size = call.size > 0 ? call.size
                  : alone       ? 208
                                : 128,
          .columns = call.columns > 0 ? call.columns : row,
          .silhouette = call.silhouette};
}

Exit contact(ContactCall call) {
  call.figures.insert(call.figures.end(), call.bare_figures.begin(), call.bare_figures.end());
  if (extension_of(call.output) != ".png") return wrong_call("a contact sheet is a .png file");
  for (const Result<void>& check : {call.machine.check(!call.clips.empty()),
                                    check_range("--size", call.size, 0, exports::max_side),
                                    check_range("--columns", call.columns, 0, exports::max_frames),
                                    check_range("--frames", call.frames, 1, exports::max_frames)}) {
    if (!check) return wrong_call(check.error().message());
  }
  const std::optional<Library> library = open_library(call.libraries);
  if (!library) return Exit::fault;
  const auto figures = choose_figures(*library, call.figures, call.families);
  if (!figures) return Exit::fault;
  if (const Result<void> free = check_output(call.output, call.libraries); !free) {
    return fault(free.error().message());
  }

  std::vector<exports::ContactGroup> groups;
  if (call.wants_strips()) {
    const auto scenes = call.machine.scenes(*library, *figures, call.clips, true, call.reduced);
    if (!scenes) return Exit::fault;
    const double frames = static_cast<double>(scenes->size()) * call.frames;
    const Result<void> fits = check_range("the number of frames", frames, 1, exports::max_frames);
    if (!fits) return fault(fits.error().message());
    for (const exports::Scene& scene : *scenes) groups.push_back(film_strip(scene, call.frames));
  } else {
    groups = exports::family_groups(*figures);
  }
  const Result<void> written = exports::stream_to_file(call.output, [&](const auto& sink) {
    return write_contact_sheet(groups, options_for(call, groups.size()), sink);
  });
  return written ? Exit::ok : fault(written.error().message());
}

}  // namespace

Command contact_command() {
  const auto call = std::make_shared<ContactCall>();
  Command command{
      "contact",
      "Draw a labelled sheet of figures, or film strips of their clips",
      {"anima contact -o library.png", "anima contact --family bloom --silhouette -o bloom.png",
       "anima contact --figure hare --clip wake -o wake.png"},
      {
          {"name", &call->bare_figures, "NAME", "The same as --figure"},
          {"-o,--output", &call->output, "FILE", "A .png", true},
          library_option(call->libraries),
          {"--family", &call->families, "NAME", "Only this family; may be repeated"},
          {"--figure", &call->figures, "NAME", "Film strips of its clips; may be repeated"},
          {"--clip", &call->clips, "NAME", "Film strips of this clip; may be repeated"},
          {"--silhouette", &call->silhouette, "", "Black shapes on a pale ground"},
          {"--reduced", &call->reduced, "", "As it plays under Reduce Motion"},
          {"--size", &call->size, "N", "A cell's side in pixels; by default 128, or 208 for a few"},
          {"--columns", &call->columns, "N", "Cells in a row"},
          {"--frames", &call->frames, "N", "Cells in a film strip"},
      },
      [call] { return contact(*call); }};
  call->machine.add_options(command.options, true);
  return command;
}

}  // namespace anima::cli
