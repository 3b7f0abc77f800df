#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "asset/io/whole_file.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/starter_library.hpp"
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

/// A link counts even if it leads nowhere, since writing would follow it.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// Writes every file or, if one cannot be written, none.
Result<void> write_starter(const fs::path& folder) {
  std::vector<fs::path> written;
  for (const StarterFile& file : starter_library()) {
    Result<void> result = detail::write_whole_file(folder / file.name, file.text);
    if (!result) {
      std::error_code ignored;
      for (const fs::path& path : written) fs::remove(path, ignored);
      return result;
    }
    written.push_back(folder / file.name);
  }
  return {};
}

Exit run_new(const std::string& name) {
  if (name.empty()) return wrong_call("the folder's name is empty; try `anima new garden`");
  const fs::path folder = name;
  std::error_code ignored;
  if (is_taken(folder) && !fs::is_directory(folder, ignored)) {
    return fault(name + " is not a folder");
  }
  std::string paths;
  for (const StarterFile& file : starter_library()) {
    const fs::path path = folder / file.name;
    if (is_taken(path)) {
      return fault(path.string() + " already exists, so nothing was written; pick another folder");
    }
    paths += path.string() + '\n';
  }
  if (const Result<void> result = write_starter(folder); !result) {
    return fault(result.error().message());
  }
  print(paths);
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
