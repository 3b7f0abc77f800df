#include <algorithm>
#include <memory>

#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "cli/progress_bar.hpp"
#include "studio/preview/gallery.hpp"
#include "studio/preview/voice_recordings.hpp"

namespace anima::cli {
namespace {

struct GalleryCall {
  std::string output;
  std::vector<std::string> libraries;
  std::string runtime;
};

Result<void> write_showing_progress(const detail::Loaded& loaded, const GalleryCall& call) {
  ProgressBar bar{call.output};
  return studio::write_gallery(
      loaded, call.output, [&](double share) { bar.show(share); }, call.runtime);
}

Exit gallery(const GalleryCall& call) {
  if (call.output.empty()) return wrong_call("--output needs a folder's name");
  const std::shared_ptr<const detail::Loaded> loaded = load_assets(call.libraries);
  if (!loaded) return Exit::fault;
  const Result<void> written = write_showing_progress(*loaded, call);
  if (!written) return fault(written.error().message());
  const auto has_card = [](const auto& voice) { return studio::has_controls(*voice); };
  if (loaded->listed.figures.empty() && std::ranges::none_of(loaded->listed.voices, has_card)) {
    tell("The library has no figures, so the gallery is empty.");
  }
  tell("Open " + (std::filesystem::path(call.output) / "index.html").string());
  return Exit::ok;
}

}  // namespace

Command gallery_command() {
  const auto call = std::make_shared<GalleryCall>();
  return {"gallery",
          "Write a static site that shows and plays every figure",
          {"anima gallery -o site", "anima gallery -l assets -o site"},
          {
              {"-o,--output", &call->output, "DIR", "The folder to write it into", true},
              library_option(call->libraries),
              {"--runtime", &call->runtime, "DIR",
               "The web package; with it, visitors can work machines' inputs"},
          },
          [call] { return gallery(*call); }};
}

}  // namespace anima::cli
