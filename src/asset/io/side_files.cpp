#include "asset/io/side_files.hpp"

#include <algorithm>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "asset/io/stream.hpp"
#include "asset/io/whole_file.hpp"
#include "core/scramble.hpp"

namespace anima::detail {
namespace {

namespace fs = std::filesystem;

/// A backslash parts folders on every system, so that a file written on Windows loads anywhere.
fs::path path_of(std::string_view utf8) {
  std::u8string text(utf8.begin(), utf8.end());
  std::ranges::replace(text, u8'\\', u8'/');
  return text;
}

}  // namespace

SideFiles::SideFiles(std::string_view owner)
    : folder_(fs::path(std::u8string(owner.begin(), owner.end())).parent_path()) {}

Result<std::string> SideFiles::read(const fs::path& path, Followed& file) {
  const Stamp stamp = stamp_of(path);
  const bool settled = is_settled(stamp);
  Result<std::string> bytes = read_whole_file(path, file.max_bytes);
  file.hash = std::hash<std::string>()(bytes ? *bytes : bytes.error().message());
  file.stamp = bytes && settled ? std::optional(stamp) : std::nullopt;
  return bytes;
}

Result<SideFile> SideFiles::open(std::string_view path, std::size_t max_bytes) {
  const fs::path whole = folder_ / path_of(path);
  Followed& file = followed_[whole];
  if (!file.bytes || file.bytes->size() > max_bytes) {
    if (total_bytes_ > max_side_bytes) {
      followed_.erase(whole);
      return cannot("read", whole, "the files that this one names are over the limit of 256 MiB");
    }
    file.max_bytes = max_bytes;
    Result<std::string> bytes = read(whole, file);
    if (!bytes) return bytes.error();
    total_bytes_ += bytes->size();
    file.bytes = std::make_shared<const std::string>(*std::move(bytes));
  }
  pending_hash_ = scramble(pending_hash_ ^ file.hash);
  return SideFile{to_utf8(whole), file.bytes, file.hash};
}

std::uint64_t SideFiles::take_hash() { return std::exchange(pending_hash_, 0); }

void SideFiles::finish_reading() {
  for (auto& [path, file] : followed_) file.bytes.reset();
}

bool SideFiles::changed() {
  for (auto& [path, file] : followed_) {
    if (file.stamp == stamp_of(path)) continue;
    Followed now{file.max_bytes};
    static_cast<void>(read(path, now));
    if (now.hash != file.hash) return true;
    file.stamp = now.stamp;
  }
  return false;
}

}  // namespace anima::detail
