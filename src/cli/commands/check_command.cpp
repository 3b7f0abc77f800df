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
  const auto tagged = [&](check::Finding finding) {
    if (finding.check != "load")
      finding.diagnostic.message += " [" + std::string{finding.check} + "]";
    return format(finding.diagnostic, color);
  };
  for (const check::Finding& warning : report.warnings) tell(tagged(warning));
  for (const check::Finding& finding : report.findings) tell(tagged(finding));
  const std::size_t count = report.findings.size();
  std::string summary = count == 0   ? "no problems"
                        : count == 1 ? "1 problem"
                                     : std::to_string(count) + " problems";
  if (!report.waived.empty()) summary += ", " + std::to_string(report.waived.size()) + " waived";
  tell(summary);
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
