#pragma once

// Keeps `SaveSlots` in a file. The runtime has no I/O, so this is part of `anima::asset`.

#include <anima/core/result.hpp>
#include <anima/stage/save_slots.hpp>

#include <filesystem>

namespace anima {

/// A file that is not there yet gives empty slots. A damaged one gives the reason.
[[nodiscard]] Result<SaveSlots> load_slots(const std::filesystem::path& path,
                                           int count = SaveSlots::default_count);

/// Writes, flushes and renames, so that a crash leaves the old slots or the new. It refuses to
/// replace a file that `load_slots` cannot read: move or remove that first.
Result<void> save_slots(const std::filesystem::path& path, const SaveSlots& slots);

}  // namespace anima
