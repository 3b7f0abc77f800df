#include "cli/command.hpp"

namespace anima::cli {

std::vector<Command> all_commands() {
  return {
#include "commands.inc"
  };
}

}  // namespace anima::cli
