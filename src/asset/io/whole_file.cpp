#include "asset/io/whole_file.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace anima::detail {
namespace {

namespace fs = std::filesystem;

/// The temporary names now in use, kept where a signal handler can read them without a lock.
struct Pending {
  std::atomic<bool> taken;
  std::atomic<bool> ready;
  std::array<char, 4096> path;
};
std::array<Pending, 128> pending;
std::atomic<unsigned> serial;

int remember(const std::string& path) {
  for (std::size_t i = 0; i < pending.size(); ++i) {
    Pending& entry = pending[i];
    if (path.size() >= entry.path.size() || entry.taken.exchange(true)) continue;
    std::memcpy(entry.path.data(), path.c_str(), path.size() + 1);
    entry.ready = true;
    return static_cast<int>(i);
  }
  return -1;
}

std::FILE* open_stream(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
  return _wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
#else
  return std::fopen(path.c_str(), std::string(mode).c_str());
#endif
}

int sync_stream(std::FILE* stream) {
#ifdef _WIN32
  return _commit(_fileno(stream));
#else
  return fsync(fileno(stream));
#endif
}

/// Makes a rename survive a power cut, where the file system allows it.
void sync_folder([[maybe_unused]] const fs::path& folder) {
#ifndef _WIN32
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
#endif
}

Error cannot(std::string_view verb, const fs::path& path, std::string_view reason) {
  return Error("cannot " + std::string(verb) + " " + path.string() + ": " + std::string(reason));
}

std::string reason(int code) { return std::generic_category().message(code); }

}  // namespace

Result<WholeFile> WholeFile::create(const fs::path& target) {
  WholeFile file;
  file.target_ = target;
  std::error_code error;
  const fs::file_status status = fs::status(target, error);
  if (fs::is_directory(status)) return cannot("write", target, "it is a folder");
  if (!target.has_filename()) return cannot("write", target, "it has no file name");
  if (fs::is_other(status)) {
    file.stream_ = open_stream(target, "wb");
    if (file.stream_ == nullptr) return cannot("write", target, reason(errno));
    return file;
  }
  if (fs::exists(status) && fs::is_symlink(target, error)) {
    file.target_ = fs::canonical(target, error);
    if (error) return cannot("write", target, error.message());
  }
  const fs::path folder = file.target_.parent_path();
  if (!folder.empty() && !fs::is_directory(folder, error)) {
    fs::create_directories(folder, error);
    if (error) return cannot("write", target, error.message());
  }
  fs::path temporary;
  do {
    temporary = folder / (".anima-" + std::to_string(getpid()) + "-" + std::to_string(serial++));
  } while (fs::exists(fs::symlink_status(temporary, error)));
  file.slot_ = remember(temporary.string());
  file.stream_ = open_stream(temporary, "wbx");
  if (file.stream_ == nullptr) return cannot("write", target, reason(errno));
  file.temporary_ = temporary;
  if (fs::exists(status)) fs::permissions(temporary, status.permissions(), error);
  return file;
}

WholeFile::WholeFile(WholeFile&& other) noexcept
    : target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      stream_(std::exchange(other.stream_, nullptr)),
      error_(other.error_),
      slot_(std::exchange(other.slot_, -1)) {}

WholeFile::~WholeFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
  if (slot_ >= 0) {
    Pending& entry = pending[static_cast<std::size_t>(slot_)];
    entry.ready = false;
    entry.taken = false;
  }
}

void WholeFile::write(std::string_view bytes) {
  if (failed() || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) error_ = errno;
}

void WholeFile::flush() {
  if (!failed() && std::fflush(stream_) != 0) error_ = errno;
}

Result<void> WholeFile::commit(bool durable) {
  const bool direct = temporary_.empty();
  flush();
  if (!failed() && durable && !direct && sync_stream(stream_) != 0) error_ = errno;
  if (std::fclose(std::exchange(stream_, nullptr)) != 0 && !failed()) error_ = errno;
  if (failed()) return cannot("write", target_, reason(error_));
  if (direct) return {};
  std::error_code error;
  fs::rename(temporary_, target_, error);
  if (error) return cannot("write", target_, error.message());
  temporary_.clear();
  if (durable) sync_folder(target_.parent_path());
  return {};
}

void WholeFile::discard_all() {
  for (const Pending& entry : pending) {
    if (entry.ready) unlink(entry.path.data());
  }
}

Result<void> write_whole_file(const fs::path& target, std::string_view bytes, bool durable) {
  Result<WholeFile> file = WholeFile::create(target);
  if (!file) return file.error();
  file->write(bytes);
  return file->commit(durable);
}

Result<std::string> read_whole_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return cannot("read", path, error.message());
  if (fs::is_directory(status)) return cannot("read", path, "it is a folder");
  if (!fs::is_regular_file(status)) return cannot("read", path, "it is not a regular file");
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return cannot("read", path, error.message());
  if (size > max_bytes) {
    const bool in_mib = max_bytes % (1U << 20U) == 0;
    return cannot("read", path,
                  "it is over the limit of " + (in_mib ? std::to_string(max_bytes >> 20U) + " MiB"
                                                       : std::to_string(max_bytes) + " bytes"));
  }
  std::string bytes(static_cast<std::size_t>(size), '\0');
  std::FILE* stream = open_stream(path, "rb");
  if (stream == nullptr) return cannot("read", path, reason(errno));
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream));
  const int failure = std::ferror(stream) != 0 ? errno : 0;
  std::fclose(stream);
  if (failure != 0) return cannot("read", path, reason(failure));
  return bytes;
}

}  // namespace anima::detail
