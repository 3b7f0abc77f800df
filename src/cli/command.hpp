#pragma once

// How a command describes itself. Only main.cpp knows the parser that reads these.

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace anima::cli {

enum class Exit : unsigned char { ok = 0, fault = 1, wrong_call = 2 };

struct Option {
  /// "-o,--output" for a flag; a bare word such as "figure" for a positional argument.
  std::string names;
  /// Where the value goes. A `bool` is a flag with no value; a value already there is the default.
  std::variant<bool*, int*, double*, std::string*, std::optional<double>*,
               std::optional<std::string>*, std::vector<double>*, std::vector<std::string>*>
      target;
  /// What stands for the value in the help, such as "FILE".
  std::string value_name;
  std::string help;
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  /// Whole command lines, shown by `--help`.
  std::vector<std::string> examples;
  std::vector<Option> options;
  /// Owns what the options point at.
  std::function<Exit()> run;
};

/// In the order that `--help` lists them.
[[nodiscard]] std::vector<Command> all_commands();

[[nodiscard]] Command new_command();
[[nodiscard]] Command import_command();
[[nodiscard]] Command list_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command ease_command();
[[nodiscard]] Command pose_command();
[[nodiscard]] Command render_command();
[[nodiscard]] Command sheet_command();
[[nodiscard]] Command contact_command();
[[nodiscard]] Command sound_command();
[[nodiscard]] Command pack_command();
[[nodiscard]] Command gallery_command();
[[nodiscard]] Command studio_command();
[[nodiscard]] Command schema_command();

}  // namespace anima::cli
