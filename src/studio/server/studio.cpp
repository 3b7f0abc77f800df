#include "studio/server/studio.hpp"

#include <random>

namespace anima::studio {

std::string random_hex(std::size_t digits) {
  std::random_device device;
  std::string text(digits, '0');
  for (char& digit : text) digit = "0123456789abcdef"[device() % 16];
  return text;
}

Studio::Studio(const std::optional<std::filesystem::path>& path)
    : watcher_(path), workspace_(path, usual_draft_folder()), events_(random_hex(8)) {
  post();
  follower_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) follow_disk();
  });
}

Result<void> Studio::change(const std::function<Result<void>(Workspace&)>& action) {
  const std::scoped_lock lock{mutex_};
  Result<void> done = action(workspace_);
  post();
  return done;
}

void Studio::follow_disk() {
  if (watcher_) {
    watcher_->wait();
  } else {
    // The built-in library never changes, but another studio may change its drafts.
    std::this_thread::sleep_for(std::chrono::milliseconds{250});
  }
  const std::scoped_lock lock{mutex_};
  if (!workspace_.refresh()) return;
  // While an editor saves, its file may be empty or gone for an instant. So an error or a lost
  // figure is believed only if it lasts.
  const std::shared_ptr<const detail::Loaded> good = events_.last_good().loaded;
  const auto looks_bad = [&] {
    const detail::Loaded& now = *workspace_.latest();
    return !now.ok || (good && now.listed.figures.size() < good->listed.figures.size());
  };
  for (int tries = 0; tries < 8 && looks_bad(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds{8});
    workspace_.refresh();
  }
  post();
}

void Studio::post() {
  const std::shared_ptr<const detail::Loaded>& latest = workspace_.latest();
  const bool unseen = latest->ok && latest != events_.last_good().loaded;
  events_.post(workspace_);
  if (unseen) checker_.submit(latest);
}

}  // namespace anima::studio
