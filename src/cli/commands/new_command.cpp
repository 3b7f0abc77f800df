#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "asset/io/file_set.hpp"
#include "cli/command.hpp"
#include "cli/commands/starter_library.hpp"
#include "cli/console.hpp"
#include "core/text.hpp"

namespace anima::cli {
namespace {

namespace fs = std::filesystem;

/// As a word that can be pasted into a shell after a flag.
std::string shell_word(const std::string& path) {
  const auto is_plain = [](char c) {
    const char lower = detail::to_lower(c);
    return (lower >= 'a' && lower <= 'z') || detail::is_digit(c) ||
           std::string_view("/._-").find(c) != std::string_view::npos;
  };
  std::string word = path.front() == '-' ? "./" + path : path;
  if (std::all_of(word.begin(), word.end(), is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

/// Writes every file or, if one cannot be written or its name is taken, none.
Result<void> write_starter(const fs::path& folder) {
  detail::FileSet files;
  if (Result<void> locked = files.lock(folder); !locked) return locked;
  std::vector<detail::FileChange> changes;
  for (const StarterFile& file : starter_library()) {
    const fs::path path = folder / file.name;
    if (detail::name_is_taken(path)) {
      return Error(path.string() + " already exists, so nothing was written; pick another folder");
    }
    Result<detail::FileChange> staged = files.stage(path, file.text);
    if (!staged) return staged.error();
    changes.push_back(std::move(*staged));
  }
  return files.commit(changes);
}

Exit run_new(const std::string& name) {
  if (name.empty()) return wrong_call("the folder's name is empty; try `anima new garden`");
  const fs::path folder = name;
  std::error_code ignored;
  if (detail::name_is_taken(folder) && !fs::is_directory(folder, ignored)) {
    return fault(name + " is not a folder");
  }
  if (const Result<void> result = write_starter(folder); !result) {
    return fault(result.error().message());
  }
  for (const StarterFile& file : starter_library()) print((folder / file.name).string() + '\n');
  const std::string word = shell_word(name);
  tell("\nNext:");
  tell("  anima studio " + word);
  tell("  anima render sprout -l " + word + " -o sprout.gif");
  tell("  anima check " + word);
  return Exit::ok;
}

}  // namespace

Command new_command() {
  const auto folder = std::make_shared<std::string>();
  return {.name = "new",
          .summary = "Write a small commented library to start from",
          .examples = {"anima new garden"},
          .options = {{.names = "folder",
                       .target = folder.get(),
                       .value_name = "DIR",
                       .help = "Made if it is missing; no file in it is ever overwritten",
                       .required = true}},
          .run = [folder] { return run_new(*folder); }};
}

}  // namespace anima::cli
