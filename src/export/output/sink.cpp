#include "export/output/sink.hpp"

#include "asset/io/whole_file.hpp"

namespace anima::exports {

Result<void> stream_to_file(const std::filesystem::path& path, const Writer& writer) {
  Result<detail::WholeFile> file = detail::WholeFile::create(path);
  if (!file) return file.error();
  const Result<void> written = writer([&](std::string_view bytes) {
    file->write(bytes);
    return !file->failed();
  });
  // When the disk failed, it knows better than the encoder why.
  if (written || file->failed()) return file->commit();
  return Error("cannot write " + path.string() + ": " + written.error().message());
}

}  // namespace anima::exports
