#include <memory>

#include "check/checker.hpp"
#include "check/report_text.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/open_library.hpp"

namespace anima::cli {
namespace {

struct Call {
  std::vector<std::string> paths;
  std::vector<std::string> libraries;
  bool json = false;
};

void print_for_people(const check::Report& report) {
  print(check::as_tables(report));
  std::fflush(stdout);
  const bool color = wants_color(stderr);
  for (const detail::Diagnostic& warning : report.warnings) tell(format(warning, color));
  for (auto [name, diagnostic] : report.findings) {
    if (name != "load") diagnostic.message += " [" + std::string{name} + "]";
    tell(format(diagnostic, color));
  }
  const std::size_t count = report.findings.size();
  tell(count == 0 ? "no problems" : count == 1 ? "1 problem" : std::to_string(count) + " problems");
}

Exit run(const Call& call) {
  std::vector<std::filesystem::path> paths{call.paths.begin(), call.paths.end()};
  paths.insert(paths.end(), call.libraries.begin(), call.libraries.end());
  const check::Report report = check::Checker{}.check(*detail::Loader{paths}.load());
  if (call.json) {
    print(check::as_json(report));
  } else {
    print_for_people(report);
  }
  return report.findings.empty() ? Exit::ok : Exit::fault;
}

}  // namespace

Command check_command() {
  const auto call = std::make_shared<Call>();
  return {
      .name = "check",
      .summary = "Load a library and measure its design",
      .examples = {"anima check", "anima check --json"},
      .options = {{"paths", &call->paths, "PATH",
                   "Files, folders or packs; with none, the built-in library"},
                  library_option(call->libraries),
                  {"--json", &call->json, "", "Print problems and measurements as JSON"}},
      .run = [call] { return run(*call); },
  };
}

}  // namespace anima::cli
