#include "asset/io/whole_file.hpp"

#include "asset/io/file_set.hpp"
#include "asset/io/stream.hpp"

namespace anima::detail {

namespace fs = std::filesystem;

Result<void> write_whole_file(const fs::path& path, std::string_view bytes, bool durable) {
  FileSet files{durable};
  const Result<FileChange> staged = files.stage(path, bytes);
  if (!staged) return staged.error();
  return files.commit({*staged});
}

Result<std::string> read_whole_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return cannot("read", path, error.message());
  if (fs::is_directory(status)) return cannot("read", path, "it is a folder");
  if (!fs::is_regular_file(status)) return cannot("read", path, "it is not a regular file");
  const Stream stream{path, "rb"};
  const std::optional<std::uintmax_t> size = stream ? stream.size() : std::nullopt;
  if (!size) return cannot("read", path, last_error().message());
  if (*size > max_bytes) {
    const bool in_mib = max_bytes % (1U << 20U) == 0;
    return cannot("read", path,
                  "it is over the limit of " + (in_mib ? std::to_string(max_bytes >> 20U) + " MiB"
                                                       : std::to_string(max_bytes) + " bytes"));
  }
  std::string bytes(static_cast<std::size_t>(*size), '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
  if (std::ferror(stream.get()) != 0) return cannot("read", path, last_error().message());
  return bytes;
}

}  // namespace anima::detail
