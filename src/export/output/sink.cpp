#include "export/output/sink.hpp"

#include "asset/io/file_set.hpp"

namespace anima::exports {

Result<void> stream_to_file(const std::filesystem::path& path, const detail::Writer& writer) {
  detail::FileSet files;
  const Result<detail::FileChange> staged = files.stage(path, writer);
  if (!staged) return staged.error();
  return files.commit({*staged});
}

}  // namespace anima::exports
