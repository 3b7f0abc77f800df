#pragma once

// Shares the files or frames of an export among threads, within a budget of memory.

#include <anima/core/result.hpp>

#include <cstddef>
#include <functional>

namespace anima::exports {

/// Is told how much of some work is done, from 0 to 1.
using Progress = std::function<void(double share)>;

using Job = std::function<Result<void>(std::size_t index, const Progress& progress)>;

/// How many threads to use for jobs that each need so many bytes: those `wanted` (0 for one a
/// core), or fewer where that many would take too much memory.
[[nodiscard]] int thread_count(int wanted, std::size_t bytes_each);

/// Runs `count` jobs, and begins no more once one has failed. Gives the failure of the lowest
/// index. `progress` is called by one thread at a time.
Result<void> run_batch(std::size_t count, int threads, const Job& job, const Progress& progress);

}  // namespace anima::exports
