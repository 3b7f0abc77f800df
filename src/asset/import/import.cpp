#include "asset/import/import.hpp"

#include "asset/diagnostics/limits.hpp"
#include "asset/diagnostics/report.hpp"
#include "asset/import/read_drawing.hpp"
#include "asset/import/tree/names.hpp"
#include "asset/import/write/write_toml.hpp"

namespace anima::detail {
namespace {

std::string_view stem_of(std::string_view file_name) {
  file_name.remove_prefix(file_name.find_last_of("/\\") + 1);
  return file_name.substr(0, file_name.rfind('.'));
}

}  // namespace

Result<Imported> import_file(std::string_view file_name, std::string bytes,
                             const ImportOptions& options) {
  Result<art::Drawing> drawing = art::read_drawing(file_name, std::move(bytes));
  if (!drawing) return drawing.error();
  Imported imported;
  imported.name = art::clean_name(options.name.empty() ? stem_of(file_name) : options.name);
  if (imported.name.empty()) imported.name = "figure";
  imported.toml = art::write_figure(*drawing, imported.name);
  if (imported.toml.size() > max_file_bytes) {
    return Error(std::string(file_name) + ": its TOML would be over the limit of 16 MiB a file");
  }
  imported.omissions = std::move(drawing->omissions);
  return imported;
}

std::string describe(const Omission& omission) {
  return "left out: " + omission.what + " (" + spell_count(omission.count) +
         (omission.count == 1 ? ", at " : ", the first at ") + art::printable(omission.place) + ')';
}

}  // namespace anima::detail
