// A load either says why it failed, or gives assets that the pack's own checks accept.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "asset/load/loader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace anima::detail;
  Loader loader;
  loader.set_override("fuzz.toml", {reinterpret_cast<const char*>(data), size});
  const std::shared_ptr<const Loaded> loaded = loader.load();
  const std::string messages = format(loaded->diagnostics);
  if (valid_utf8_length(messages) != messages.size()) std::abort();
  if (!loaded->ok) {
    if (messages.find("error: ") == std::string::npos) std::abort();
    return 0;
  }
  const std::vector<std::byte> pack = write_pack(loaded->listed);
  const anima::Result<anima::Library> library = anima::Library::from_pack(pack);
  if (library) return 0;
  std::fputs(library.error().message().c_str(), stderr);
  std::abort();
}
