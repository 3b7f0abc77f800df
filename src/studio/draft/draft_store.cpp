#include "studio/draft/draft_store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <sstream>

#include "asset/diagnostics/limits.hpp"
#include "asset/io/whole_file.hpp"
#include "asset/toml/hash.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view first_line = "anima draft 1\n";
constexpr std::string_view extension = ".draft";
/// Two texts at the limit, each half as large again for having been UTF-16, and the path.
constexpr std::size_t max_draft_bytes = 4 * detail::max_file_bytes;

/// The edited file's path, its time of last change, the base and the text.
using Pieces = std::array<std::string, 4>;

std::string time_of(const std::string& path) {
  std::error_code ignored;
  const auto time = fs::last_write_time(std::u8string(path.begin(), path.end()), ignored);
  return std::to_string(static_cast<long long>(time.time_since_epoch().count()));
}

std::string encode(const Pieces& pieces) {
  std::string bytes{first_line};
  for (const std::string& piece : pieces) bytes += std::to_string(piece.size()) + ' ';
  bytes.back() = '\n';
  for (const std::string& piece : pieces) bytes.append(piece) += '\n';
  return bytes;
}

/// Nothing if the bytes are damaged, or of a later format.
std::optional<Pieces> decode(std::string_view bytes) {
  if (!bytes.starts_with(first_line)) return std::nullopt;
  bytes.remove_prefix(first_line.size());
  std::istringstream sizes{std::string(bytes.substr(0, bytes.find('\n')))};
  bytes.remove_prefix(bytes.find('\n') + 1);
  Pieces pieces;
  for (std::string& piece : pieces) {
    std::size_t size = 0;
    if (!(sizes >> size) || size >= bytes.size() || bytes[size] != '\n') return std::nullopt;
    piece = bytes.substr(0, size);
    bytes.remove_prefix(size + 1);
  }
  return pieces;
}

}  // namespace

fs::path usual_draft_folder() {
  const auto absolute_path_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? fs::path(value) : fs::path();
  };
  const fs::path state = absolute_path_in("XDG_STATE_HOME");
  if (!state.empty()) return state / "anima/drafts";
  const fs::path home = absolute_path_in("HOME");
  return home.empty() ? home : home / ".local/state/anima/drafts";
}

// The system lets go of the lock when its process ends, however that happens.
DraftStore::Lock::Lock(const fs::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

DraftStore::Lock::~Lock() {
  if (descriptor_ >= 0) close(descriptor_);
}

DraftStore::Lock DraftStore::lock() const {
  // Drafts are copies of files that other users may not be allowed to read.
  std::error_code ignored;
  if (fs::create_directories(folder_, ignored))
    fs::permissions(folder_, fs::perms::owner_all, ignored);
  return Lock{folder_};
}

DraftStore::Drafts DraftStore::read() {
  std::map<fs::path, Entry> earlier = std::exchange(entries_, {});
  Drafts drafts;
  std::error_code error;
  for (fs::directory_iterator file{folder_, error}, end; !error && file != end;
       file.increment(error)) {
    if (file->path().extension() != extension) continue;
    Entry entry = std::move(earlier[file->path()]);
    read_entry(file->path(), entry);
    if (entry.draft) drafts[entry.path] = entry.draft;
    // Another studio may have removed it since the folder was listed.
    if (std::error_code ignored; entry.draft || fs::exists(file->path(), ignored)) {
      entries_[file->path()] = std::move(entry);
    }
  }
  for (const auto& [path, draft] : unwritten_) drafts[path] = draft;
  std::erase_if(drafts, [](const auto& named) { return named.second->base == named.second->text; });
  return drafts;
}

void DraftStore::read_entry(const fs::path& file, Entry& entry) {
  std::error_code ignored;
  const detail::Stamp stamp{fs::file_size(file, ignored), fs::last_write_time(file, ignored)};
  if (entry.stamp == stamp) return;
  // The coarsest disks keep times to two seconds, so a newer file may change under the same stamp.
  const bool settled = stamp.written < fs::file_time_type::clock::now() - std::chrono::seconds{3};
  entry.stamp = settled ? std::optional(stamp) : std::nullopt;
  const Result<std::string> bytes = detail::read_whole_file(file, max_draft_bytes);
  auto pieces = decode(bytes ? std::string_view(*bytes) : "");
  if (!pieces) return entry.draft.reset();
  entry.path = std::move((*pieces)[0]);
  entry.file_time = std::move((*pieces)[1]);
  Draft draft{std::move((*pieces)[2]), std::move((*pieces)[3])};
  if (!entry.draft || *entry.draft != draft)
    entry.draft = std::make_shared<const Draft>(std::move(draft));
}

void DraftStore::write(const std::string& path, Draft draft) {
  unwritten_[path] = std::make_shared<const Draft>(std::move(draft));
  retry();
}

void DraftStore::retry() {
  write_error_.clear();
  std::erase_if(unwritten_, [&](const auto& named) {
    const Result<void> done = put_on_disk(named.first, *named.second);
    if (!done) write_error_ = done.error().message();
    return static_cast<bool>(done);
  });
}

Result<void> DraftStore::put_on_disk(const std::string& path, const Draft& draft) {
  const fs::path file = folder_ / (std::to_string(detail::hash_text(path)) += extension);
  std::error_code error;
  if (const auto entry = entries_.find(file); entry != entries_.end() && !entry->second.draft) {
    // What cannot be read may still be someone's work.
    fs::rename(file, fs::path(file) += ".unreadable", error);
  }
  if (draft.base != draft.text) {
    if (folder_.empty()) return Error("neither HOME nor XDG_STATE_HOME names a folder");
    return detail::write_whole_file(file, encode({path, time_of(path), draft.base, draft.text}));
  }
  if (folder_.empty() || !fs::exists(file, error) || fs::remove(file, error)) return {};
  return Error("cannot remove " + file.string() + ": " + error.message());
}

bool DraftStore::has_time_of(const std::string& path, const std::string& file) const {
  return std::ranges::any_of(entries_, [&](const auto& named) {
    return named.second.path == path && named.second.file_time == time_of(file);
  });
}

std::string DraftStore::trouble() const {
  if (!write_error_.empty()) {
    return "Unsaved values are held only in memory, and would end with the studio: " + write_error_;
  }
  for (const auto& [file, entry] : entries_) {
    if (!entry.draft) return "The draft in " + file.string() + " is damaged, or from a later Anima";
  }
  return {};
}

}  // namespace anima::studio
