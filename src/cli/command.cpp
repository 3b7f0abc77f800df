#include "cli/command.hpp"

namespace anima::cli {

std::vector<Command> all_commands() {
  return {new_command(),  import_command(),  list_command(),   check_command(),   ease_command(),
          pose_command(), render_command(),  sheet_command(),  contact_command(), sound_command(),
          pack_command(), gallery_command(), studio_command(), schema_command()};
}

}  // namespace anima::cli
