#include <CLI/CLI.hpp>

#include <cstdio>
#include <exception>
#include <new>
#include <type_traits>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/interrupts.hpp"
#include "core/text.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace anima::cli {
namespace {

/// Refuses what CLI11 would take: "nan", hex, and a decimal comma read as two values.
std::string check_number(const std::string& text) {
  if (detail::parse_number(text)) return {};
  if (text.find(',') != std::string::npos) {
    return detail::in_quotes(text) + " is not a number; write a decimal point, not a comma";
  }
  return detail::in_quotes(text) + " is not a number";
}

template <class T>
CLI::Option* add(CLI::App& app, const Option& option, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return app.add_flag(option.names, value, option.help);
  } else {
    CLI::Option* added = app.add_option(option.names, value, option.help);
    added->type_name(option.value_name);
    if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      // A repeatable flag takes one value each time, so that it cannot swallow a name after it.
      if (option.names.front() == '-') added->allow_extra_args(false);
    } else if constexpr (!std::is_assignable_v<T&, std::string>) {
      added->check(CLI::Validator(check_number, ""));
    }
    if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
      if (value != T{}) added->capture_default_str();
    }
    return added;
  }
}

void describe(CLI::App& app, const Command& command) {
  CLI::App& sub = *app.add_subcommand(command.name, command.summary);
  for (const Option& option : command.options) {
    std::visit([&](auto* value) { add(sub, option, *value)->required(option.required); },
               option.target);
  }
  std::string footer = command.examples.size() == 1 ? "Example:" : "Examples:";
  for (const std::string& example : command.examples) footer += "\n  " + example;
  sub.footer(footer);
}

Exit run(int argc, char** argv) {
  const std::vector<Command> commands = all_commands();
  CLI::App app{"Anima: figures, motion and sound as small text files.", "anima"};
  app.set_version_flag("--version", "anima " ANIMA_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Example:\n  anima render moth -o moth.gif\n\n`anima COMMAND --help` says more.");
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    describe(app, command);
    names.push_back(command.name);
  }

  const std::string_view first = argc > 1 ? argv[1] : "";
  const bool known = std::find(names.begin(), names.end(), first) != names.end();
  if (!known && !first.empty() && first.front() != '-') {
    return wrong_call("there is no command called " + detail::in_quotes(first) +
                      suggestion(first, names));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      const std::string help = known ? "anima " + std::string(first) + " --help" : "anima --help";
      return wrong_call(std::string(error.what()) + "; see `" + help + "`");
    }
    app.exit(error);
    return Exit::ok;
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  std::fputs(app.help().c_str(), stderr);
  return Exit::wrong_call;
}

}  // namespace
}  // namespace anima::cli

int main(int argc, char** argv) {
  using namespace anima::cli;
#ifdef __GLIBC__
  // It would give each picture's memory back and fault it in for the next, at a tenth more time.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
  clean_up_on_interrupt();
  Exit status = Exit::ok;
  try {
    status = run(argc, argv);
  } catch (const std::bad_alloc&) {
    status = fault("out of memory");
  } catch (const std::exception& error) {
    status = fault(error.what());
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    status = fault("cannot write to standard output");
  }
  return static_cast<int>(status);
}
