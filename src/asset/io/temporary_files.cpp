#include "asset/io/temporary_files.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <string>

#include "asset/io/source_file.hpp"

namespace anima::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view prefix = ".anima-";
constexpr std::string_view exclusive_name = ".anima-lock";

struct Registry {
  std::recursive_mutex mutex;
  /// The oldest first.
  std::vector<TemporaryFiles*> open;
  /// A folder is searched for leftovers once, or writing n files into it would take n² steps.
  std::set<fs::path> swept;
  unsigned serial = 0;
};

/// It is never destroyed, since a game may save from the destructor of a global.
Registry& registry() {
  static Registry& registry = *new Registry;
  return registry;
}

/// Takes `mark` and the digits after it off the front of `text`, if both are there.
bool take_number(std::string_view& text, std::string_view mark) {
  if (!text.starts_with(mark)) return false;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", mark.size()), text.size());
  if (end == mark.size()) return false;
  text.remove_prefix(end);
  return true;
}

/// The name of the locked file that a temporary file belongs to; empty for any other file.
std::string_view lock_name_of(std::string_view name) {
  if (name == exclusive_name) return name;
  std::string_view rest = name;
  if (!take_number(rest, prefix) || !take_number(rest, "-")) return {};
  const std::string_view lock_name = name.substr(0, name.size() - rest.size());
  take_number(rest, ".");
  return rest.empty() ? lock_name : std::string_view{};
}

/// The name goes while the lock is held, so nobody can lock the file and then lose it. Windows
/// removes only a file that is closed.
void remove_locked(const fs::path& path, Stream& lock) {
  std::error_code error;
  fs::remove(path, error);
  lock = {};
  if (error) fs::remove(path, error);
}

void remove_leftovers(const fs::path& folder) {
  std::map<fs::path, std::vector<fs::path>> by_lock;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    const std::string name = to_utf8(at->path().filename());
    const std::string_view lock_name = lock_name_of(name);
    if (!lock_name.empty()) by_lock[folder / lock_name].push_back(at->path());
  }
  for (const auto& [lock_path, files] : by_lock) {
    Stream lock{lock_path, "r+b"};
    const bool unused = lock ? lock.try_lock() && lock.is_at(lock_path)
                             : last_error() == std::errc::no_such_file_or_directory;
    if (!unused) continue;
    for (const fs::path& file : files) {
      if (file != lock_path) fs::remove(file, error);
    }
    if (lock) remove_locked(lock_path, lock);
  }
}

/// Adds the folders that it makes to `made`, the deepest first.
std::error_code make_folders(const fs::path& folder, std::vector<fs::path>& made) {
  std::error_code error;
  for (fs::path at = folder; at.has_relative_path() && !fs::exists(fs::symlink_status(at, error));
       at = at.parent_path()) {
    made.push_back(at);
  }
  fs::create_directories(folder, error);
  return error;
}

/// The clock keeps two processes apart, and the serial number two threads.
std::string fresh_name() {
  const auto ticks = std::chrono::system_clock::now().time_since_epoch().count();
  return std::string(prefix) + std::to_string(static_cast<std::uint32_t>(ticks)) + '-' +
         std::to_string(registry().serial++);
}

}  // namespace

Result<TemporaryFiles::Pointer> TemporaryFiles::in(const fs::path& folder) {
  return claim(folder.empty() ? "." : folder, false);
}

Result<TemporaryFiles::Pointer> TemporaryFiles::exclusively_in(const fs::path& folder) {
  return claim(folder.empty() ? "." : folder, true);
}

Result<TemporaryFiles::Pointer> TemporaryFiles::claim(const fs::path& folder, bool exclusive) {
  Pointer files{new TemporaryFiles};
  // Another run may take the name first, or remove a folder that it made, so a failure is retried.
  constexpr int most_failures = 4;
  for (int failures = 0;;) {
    auto held = hold_off_abandoning();
    std::error_code error = make_folders(folder, files->made_folders_);
    if (!error && registry().swept.insert(folder).second) remove_leftovers(folder);
    const fs::path path = folder / (exclusive ? std::string(exclusive_name) : fresh_name());
    Stream lock = error ? Stream{} : Stream{path, exclusive ? "ab" : "wbx"};
    if (!lock) {
      if (!error) error = last_error();
      if (++failures == most_failures) return Error(error.message());
    } else if (!lock.try_lock()) {
      held.unlock();
      lock.wait_for_lock();
    } else if (lock.is_at(path)) {
      files->lock_path_ = path;
      files->lock_ = std::move(lock);
      registry().open.push_back(files.get());
      return files;
    }
  }
}

TemporaryFiles::~TemporaryFiles() {
  const auto held = hold_off_abandoning();
  remove_all();
  std::erase(registry().open, this);
}

fs::path TemporaryFiles::next_name() {
  return fs::path(lock_path_) += '.' + std::to_string(count_++);
}

void TemporaryFiles::remove_all() {
  std::error_code ignored;
  while (count_ > 0) fs::remove(fs::path(lock_path_) += '.' + std::to_string(--count_), ignored);
  if (lock_) remove_locked(lock_path_, lock_);
  for (const fs::path& folder : made_folders_) {
    if (fs::is_directory(fs::symlink_status(folder, ignored))) fs::remove(folder, ignored);
  }
}

std::unique_lock<std::recursive_mutex> hold_off_abandoning() {
  return std::unique_lock{registry().mutex};
}

void abandon_writes() {
  hold_off_abandoning().release();
  const std::vector<TemporaryFiles*>& open = registry().open;
  std::for_each(open.rbegin(), open.rend(), [](TemporaryFiles* files) { files->remove_all(); });
}

}  // namespace anima::detail
