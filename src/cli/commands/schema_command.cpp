#include <memory>

#include "asset/io/whole_file.hpp"
#include "cli/console.hpp"
#include "studio/view/json_schema.hpp"

namespace anima::cli {
namespace {

Exit schema(const std::optional<std::string>& output) {
  const std::string text = studio::json_schema();
  if (!output) {
    print(text);
    return Exit::ok;
  }
  if (!output->ends_with(".json")) return wrong_call("the schema's file must end in .json");
  const Result<void> written = detail::write_whole_file(*output, text);
  return written ? Exit::ok : fault(written.error().message());
}

}  // namespace

Command schema_command() {
  const auto output = std::make_shared<std::optional<std::string>>();
  return {"schema",
          "Print a JSON Schema of asset files, for completion in text editors",
          {"anima schema -o anima.schema.json"},
          {{"-o,--output", output.get(), "FILE", "A .json file; by default it is printed"}},
          [output] { return schema(*output); }};
}

}  // namespace anima::cli
