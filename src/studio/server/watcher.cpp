#include "studio/server/watcher.hpp"

#include <array>
#include <chrono>
#include <cstring>
#include <thread>

#ifdef __linux__
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>
#endif

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds unaided_interval{30};

}  // namespace

#ifdef __linux__

Watcher::Watcher(fs::path path)
    : path_(std::move(path)), descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  watch_folders();
}

Watcher::~Watcher() {
  if (descriptor_ >= 0) close(descriptor_);
}

void Watcher::wait() {
  if (descriptor_ < 0) return std::this_thread::sleep_for(unaided_interval);
  constexpr int aided_interval_ms = 250;
  pollfd request{descriptor_, POLLIN, 0};
  poll(&request, 1, aided_interval_ms);

  bool folders_changed = false;
  std::array<char, 16'384> events{};
  for (ssize_t size = 0; (size = read(descriptor_, events.data(), events.size())) > 0;) {
    inotify_event event{};
    for (std::size_t at = 0; at < static_cast<std::size_t>(size); at += sizeof event + event.len) {
      std::memcpy(&event, events.data() + at, sizeof event);
      folders_changed = folders_changed || (event.mask & (IN_ISDIR | IN_Q_OVERFLOW)) != 0;
    }
  }
  if (folders_changed) watch_folders();
}

// Folders are watched, not files, since an editor may save by putting a new file in an old one's
// place. A write counts once its file is closed, so half a file is not read.
void Watcher::watch_folders() {
  const auto watch = [&](const fs::path& folder) {
    inotify_add_watch(descriptor_, folder.c_str(),
                      IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
  };
  std::error_code error;
  if (!fs::is_directory(path_, error))
    return watch(fs::weakly_canonical(path_, error).parent_path());
  watch(path_);
  const auto options = fs::directory_options::skip_permission_denied;
  for (fs::recursive_directory_iterator entry{path_, options, error}, end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(ignored)) {
      watch(entry->path());
    }
  }
}

#else

Watcher::Watcher(fs::path path) : path_(std::move(path)) {}
Watcher::~Watcher() = default;
void Watcher::wait() { std::this_thread::sleep_for(unaided_interval); }

#endif

}  // namespace anima::studio
