#pragma once

// What the fuzzers of both importers hold: a file is either refused with a message, or gives TOML
// that loads and packs.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "asset/import/import.hpp"
#include "asset/load/loader.hpp"

inline int check_import(const char* file_name, const std::uint8_t* data, std::size_t size) {
  using namespace anima::detail;
  const auto require = [](bool holds, const std::string& message) {
    if (holds) return;
    std::fputs(message.c_str(), stderr);
    std::abort();
  };
  const anima::Result<Imported> imported =
      import_file(file_name, {reinterpret_cast<const char*>(data), size});
  if (!imported) {
    const std::string& message = imported.error().message();
    require(message.starts_with(file_name) && valid_utf8_length(message) == message.size(),
            message);
    return 0;
  }
  Loader loader;
  loader.set_override("fuzz.toml", imported->toml);
  const std::shared_ptr<const Loaded> loaded = loader.load();
  require(loaded->ok, format(loaded->diagnostics));
  const std::vector<std::byte> pack = write_pack(loaded->listed);
  const anima::Result<anima::Library> library = anima::Library::from_pack(pack);
  if (!library) require(false, library.error().message());
  return 0;
}
