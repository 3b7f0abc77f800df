#include "asset/load/builtin.hpp"

#include <array>
#include <string>
#include <vector>

#include "asset/io/embedded_file.hpp"
#include "asset/link/link.hpp"

namespace anima::detail {
namespace {

void add_builtin_files(bool in_folders, std::vector<SharedFile>& files) {
  for (const EmbeddedFile& file : builtin_files()) {
    if ((file.path.find('/') != std::string_view::npos) != in_folders) continue;
    const std::string name = "library/" + std::string(file.path);
    files.push_back(read_toml_file(SourceFile(name, std::string(file.bytes), true)));
  }
}

const Loaded& top_builtins() {
  static const std::shared_ptr<const Loaded> loaded = [] {
    std::vector<SharedFile> files;
    add_builtin_files(false, files);
    return link(std::move(files), {}, {}, nullptr);
  }();
  return *loaded;
}

}  // namespace

const std::shared_ptr<const Loaded>& builtin_assets() {
  static const std::shared_ptr<const Loaded> loaded = [] {
    // As a reload of the files at the top, it keeps the very definitions that they gave.
    std::vector<SharedFile> files = top_builtins().sources.catalog()->files;
    add_builtin_files(true, files);
    return link(std::move(files), {}, {}, &top_builtins());
  }();
  return loaded;
}

std::span<const Base> builtin_bases() {
  static constexpr std::array<Base, 2> bases{
      []() -> const Catalog& { return *top_builtins().sources.catalog(); },
      []() -> const Catalog& { return *builtin_assets()->sources.catalog(); }};
  return bases;
}

}  // namespace anima::detail
