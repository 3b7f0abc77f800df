#include <algorithm>
#include <map>
#include <memory>

#include "asset/import/import.hpp"
#include "asset/io/file_set.hpp"
#include "asset/io/source_file.hpp"
#include "asset/io/whole_file.hpp"
#include "asset/load/loader.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/output_paths.hpp"
#include "core/text.hpp"
#include "export/output/file_names.hpp"

namespace anima::cli {
namespace {

struct ImportArguments {
  std::vector<std::string> files;
  std::string output = "{name}.toml";
  std::optional<std::string> name;
  bool strict = false;
  bool force = false;
};

/// Some of the format's limits, such as that on the points of outlines, show only in loading.
Result<void> check_that_it_loads(const std::string& file, const std::string& toml) {
  detail::Loader loader;
  loader.set_override("import.toml", toml);
  const std::shared_ptr<const detail::Loaded> loaded = loader.load();
  if (loaded->ok) return {};
  const auto error = std::ranges::find(loaded->diagnostics, detail::Severity::error,
                                       &detail::Diagnostic::severity);
  return Error(file + ": its figure would not load: " + error->message);
}

/// Takes the files one by one, and writes all of their TOML or none.
class ImportBatch {
 public:
  explicit ImportBatch(const ImportArguments& arguments) : arguments_(arguments) {}

  Result<void> add(const std::string& file) {
    Result<std::string> bytes = detail::read_whole_file(file, detail::max_import_bytes);
    if (!bytes) return bytes.error();
    const Result<detail::Imported> imported =
        detail::import_file(file, *std::move(bytes), {arguments_.name.value_or("")});
    if (!imported) return imported.error();
    if (Result<void> loads = check_that_it_loads(file, imported->toml); !loads) return loads;
    for (const detail::Omission& omission : imported->omissions)
      tell(file + ": " + describe(omission));
    if (arguments_.strict && !imported->omissions.empty()) {
      return Error(file + ": something would be left out, and --strict forbids that");
    }
    const std::filesystem::path path = output_named(arguments_.output, imported->name);
    const auto [first, is_new] = sources_.try_emplace(exports::name_on_disk(path.string()), file);
    if (!is_new) {
      return Error(first->second + " and " + file + " would both be written to " + path.string() +
                   "; import one of them with --name");
    }
    std::error_code ignored;
    if (std::filesystem::equivalent(path, file, ignored)) {
      return Error(path.string() + " is the input itself; pick another --output");
    }
    if (!arguments_.force && detail::name_is_taken(path)) {
      return Error(path.string() + " is there already; --force replaces it");
    }
    const Result<detail::FileChange> change = files_.stage(path, imported->toml);
    if (!change) return change.error();
    changes_.push_back(*change);
    return {};
  }

  Result<void> commit() { return files_.commit(changes_); }

 private:
  const ImportArguments& arguments_;
  detail::FileSet files_;
  std::vector<detail::FileChange> changes_;
  /// The input of each output.
  std::map<std::string, std::string> sources_;
};

Result<void> check_import_call(const ImportArguments& arguments) {
  const std::string& output = arguments.output;
  if (extension_of(output) != ".toml") {
    return Error("cannot write TOML as " + detail::in_quotes(output) +
                 ": its name must end in .toml");
  }
  if (!check_placeholders(output) || output.find("{clip}") != std::string::npos) {
    return Error("the output path may hold {name}, but no other word in braces");
  }
  if (arguments.name && detail::trim(*arguments.name).empty()) return Error("--name is empty");
  if (arguments.files.size() < 2) return {};
  if (arguments.name) return Error("--name is for one file; several are each named for their own");
  if (output.find("{name}") != std::string::npos) return {};
  return Error("several files need {name} in the output path");
}

Exit import_files(const ImportArguments& arguments) {
  if (const Result<void> call = check_import_call(arguments); !call)
    return wrong_call(call.error().message());
  ImportBatch batch(arguments);
  Exit status = Exit::ok;
  for (const std::string& file : arguments.files) {
    if (const Result<void> added = batch.add(file); !added) status = fault(added.error().message());
  }
  if (status != Exit::ok) {
    if (arguments.files.size() > 1) tell("anima: nothing was written");
    return status;
  }
  const Result<void> written = batch.commit();
  return written ? Exit::ok : fault(written.error().message());
}

}  // namespace

Command import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .summary = "Turn SVG drawings and Lottie animations into TOML",
      .examples = {"anima import hero.svg -o hero.toml",
                   "anima import confetti.json --name party -o assets/{name}.toml"},
      .options = {{"file", &arguments->files, "FILE", "A .svg, .svgz, .json, .lottie or .tgs file",
                   true},
                  {"-o,--output", &arguments->output, "FILE",
                   "A .toml file; {name} stands for the figure's"},
                  {"--name", &arguments->name, "NAME", "Of the figure; by default the file's"},
                  {"--strict", &arguments->strict, "", "Fail if anything would be left out"},
                  {"--force", &arguments->force, "", "Replace an output that is there already"}},
      .run = [arguments] { return import_files(*arguments); }};
}

}  // namespace anima::cli
