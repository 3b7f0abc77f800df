#include <anima/asset/live_library.hpp>

#include "asset/load/loader.hpp"
#include "asset/load/reload_keeper.hpp"

namespace anima {

struct LiveLibrary::State {
  detail::Loader loader;
  std::shared_ptr<const detail::Loaded> loaded{};
  detail::ReloadKeeper keeper{};
  Library library{};
  std::string message{};
};

Result<LiveLibrary> LiveLibrary::open(const std::filesystem::path& path) {
  return open_all({path});
}

Result<LiveLibrary> LiveLibrary::open_all(std::vector<std::filesystem::path> paths) {
  LiveLibrary live(std::make_unique<State>(State{detail::Loader(std::move(paths))}));
  if (live.poll() == Reload::failed) return Error(live.message());
  return live;
}

LiveLibrary::LiveLibrary(std::unique_ptr<State> state) : state_(std::move(state)) {}
LiveLibrary::LiveLibrary(LiveLibrary&& other) noexcept = default;
LiveLibrary& LiveLibrary::operator=(LiveLibrary&& other) noexcept = default;
LiveLibrary::~LiveLibrary() = default;

const Library& LiveLibrary::library() const { return state_->library; }

Reload LiveLibrary::poll() {
  std::shared_ptr<const detail::Loaded> loaded = state_->loader.load();
  if (loaded == state_->loaded) return Reload::unchanged;
  state_->loaded = loaded;
  state_->message = detail::format(loaded->diagnostics);
  if (!loaded->ok) return Reload::failed;
  detail::LibraryAccess::assign(state_->library, loaded->listed, loaded->fallback(),
                                &state_->keeper);
  return Reload::reloaded;
}

const std::string& LiveLibrary::message() const { return state_->message; }

}  // namespace anima
