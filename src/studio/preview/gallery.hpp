#pragma once

// `anima gallery`: samples every figure of a library, and writes the static site that plays them.

#include <anima/core/result.hpp>

#include <filesystem>

#include "asset/load/loader.hpp"
#include "export/output/batch.hpp"

namespace anima::studio {

/// Writes the static site of the listed figures into `folder`. An earlier gallery there works until
/// the new one is whole, and then its data is removed. Any other index.html is refused. With
/// the folder of the web package as `runtime`, a visitor can work each machine's inputs.
Result<void> write_gallery(const detail::Loaded& loaded, const std::filesystem::path& folder,
                           const exports::Progress& progress,
                           const std::filesystem::path& runtime = {});

}  // namespace anima::studio
