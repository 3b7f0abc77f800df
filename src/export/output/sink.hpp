#pragma once

// How an encoder hands over its bytes, without knowing where they go or holding them all.

#include <anima/core/result.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

namespace anima::exports {

/// Where a file's bytes go. It returns false once there is no point in going on.
using Sink = std::function<bool(std::string_view bytes)>;

/// What a writer returns when its sink refuses.
[[nodiscard]] inline Error write_failed() { return Error("the write failed"); }

/// Streams what `writer` gives into a file that appears whole or not at all.
Result<void> stream_to_file(const std::filesystem::path& path,
                            const std::function<Result<void>(const Sink& sink)>& writer);

}  // namespace anima::exports
