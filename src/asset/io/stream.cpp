#include "asset/io/stream.hpp"

#include <cerrno>
#include <string>

#ifdef _WIN32
#include <io.h>
#include <sys/locking.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace anima::detail {

namespace fs = std::filesystem;

#ifdef _WIN32

Stream::Stream(const fs::path& path, std::string_view mode)
    : file_(_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str())) {}

std::optional<std::uintmax_t> Stream::size() const {
  const long long bytes = _filelengthi64(_fileno(get()));
  if (bytes < 0) return std::nullopt;
  return static_cast<std::uintmax_t>(bytes);
}

bool Stream::truncate(std::uintmax_t size) {
  return std::fflush(get()) == 0 && _chsize_s(_fileno(get()), static_cast<long long>(size)) == 0;
}

bool Stream::sync() { return std::fflush(get()) == 0 && _commit(_fileno(get())) == 0; }

bool Stream::try_lock() { return _locking(_fileno(get()), _LK_NBLCK, 1) == 0 || errno != EACCES; }

void Stream::wait_for_lock() {
  while (_locking(_fileno(get()), _LK_LOCK, 1) != 0 && errno == EDEADLOCK) continue;
}

// Windows neither removes nor replaces a file that is open.
bool Stream::is_at(const fs::path& /*path*/) const { return true; }

// A new file takes its access list from its folder.
void Stream::copy_access_from(const fs::path& /*model*/) {}

bool is_read_only(const fs::path& path) {
  return _waccess(path.c_str(), 2) != 0 && errno != ENOENT;
}

void sync_folder(const fs::path& /*folder*/) {}

#else

Stream::Stream(const fs::path& path, std::string_view mode)
    : file_(std::fopen(path.c_str(), std::string(mode).c_str())) {
  // A program started from this one must not inherit a lock.
  if (file_) fcntl(fileno(get()), F_SETFD, FD_CLOEXEC);
}

std::optional<std::uintmax_t> Stream::size() const {
  struct stat status{};
  if (fstat(fileno(get()), &status) != 0) return std::nullopt;
  return static_cast<std::uintmax_t>(status.st_size);
}

bool Stream::truncate(std::uintmax_t size) {
  return std::fflush(get()) == 0 && ftruncate(fileno(get()), static_cast<off_t>(size)) == 0;
}

bool Stream::sync() { return std::fflush(get()) == 0 && fsync(fileno(get())) == 0; }

bool Stream::try_lock() {
  return flock(fileno(get()), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void Stream::wait_for_lock() {
  while (flock(fileno(get()), LOCK_EX) != 0 && errno == EINTR) continue;
}

bool Stream::is_at(const fs::path& path) const {
  struct stat opened{};
  struct stat named{};
  return fstat(fileno(get()), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void Stream::copy_access_from(const fs::path& model) {
  struct stat status{};
  if (stat(model.c_str(), &status) != 0) return;
  // Only root may give a file away, but any member of a group may give it to that group.
  for (const uid_t owner : {status.st_uid, static_cast<uid_t>(-1)}) {
    if (fchown(fileno(get()), owner, status.st_gid) == 0) break;
  }
  fchmod(fileno(get()), status.st_mode & 07777U);
}

bool is_read_only(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 &&
         ((status.st_mode & 0222U) == 0 || (access(path.c_str(), W_OK) != 0 && errno != ENOENT));
}

void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

#endif

bool Stream::write(std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), get()) == bytes.size();
}

bool Stream::close() { return std::fclose(file_.release()) == 0; }

Error cannot(std::string_view verb, const fs::path& path, std::string_view reason) {
  return Error("cannot " + std::string(verb) + " " + path.string() + ": " + std::string(reason));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace anima::detail
