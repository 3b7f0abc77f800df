#include "progress.hpp"

#include <anima/asset.hpp>

#include <SDL_log.h>

#include <algorithm>
#include <utility>

namespace updraft {

Progress::Progress(std::filesystem::path file) : file_(std::move(file)) {
  const Result<SaveSlots> loaded = load_slots(file_, slots_.count());
  if (loaded) {
    slots_ = *loaded;
    loaded_ = true;
  } else {
    fail(loaded.error());
  }
}

int Progress::releases(Figure figure) const {
  return static_cast<int>(std::clamp(slots_.get(figure.number()), 0., 1e9));
}

int Progress::found_count() const {
  int count = 0;
  for (int number = 1; number <= figure_count; ++number) count += slots_.get(number) >= 1 ? 1 : 0;
  return count;
}

std::string Progress::tally() const {
  return std::to_string(found_count()) + " of " + std::to_string(figure_count);
}

void Progress::keep(int slot, int value) {
  slots_.set(slot, value);
  if (!loaded_) return;
  if (const Result<void> result = save_slots(file_, slots_)) {
    saved_ = true;
  } else {
    fail(result.error());
  }
}

void Progress::fail(const Error& error) {
  if (saved_) SDL_LogError(SDL_LOG_CATEGORY_APPLICATION, "%s", error.message().c_str());
  saved_ = false;
}

}  // namespace updraft
