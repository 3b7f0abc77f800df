#include "export/output/batch.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

namespace anima::exports {
namespace {

constexpr std::size_t memory_budget = std::size_t{640} << 20U;
/// Each holds a few files open, and macOS lets a process have 256.
constexpr std::size_t max_threads = 60;

/// An exception must not leave a thread.
Result<void> attempt(const Job& job, std::size_t index, const Progress& progress) {
  try {
    return job(index, progress);
  } catch (const std::bad_alloc&) {
    return Error("out of memory");
  } catch (const std::exception& error) {
    return Error(error.what());
  }
}

}  // namespace

int thread_count(int wanted, std::size_t bytes_each) {
  const std::size_t asked = wanted > 0 ? std::size_t(wanted) : std::thread::hardware_concurrency();
  const std::size_t afforded = memory_budget / std::max<std::size_t>(bytes_each, 1);
  return static_cast<int>(std::clamp<std::size_t>(std::min(asked, afforded), 1, max_threads));
}

Result<void> run_batch(std::size_t count, int threads, const Job& job, const Progress& progress) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  double done = 0;
  std::size_t first_failure = count;
  Result<void> outcome;

  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      double reported = 0;
      const Progress report = [&](double share) {
        const std::scoped_lock lock{mutex};
        done += share - reported;
        reported = share;
        progress(done / static_cast<double>(count));
      };
      Result<void> result = attempt(job, index, report);
      if (result) {
        report(1);
        continue;
      }
      next = count;
      const std::scoped_lock lock{mutex};
      if (index < first_failure) outcome = std::move(result);
      first_failure = std::min(first_failure, index);
    }
  };

  std::vector<std::thread> helpers;
  const std::size_t workers = std::min(static_cast<std::size_t>(threads), count);
  helpers.reserve(workers);
  while (helpers.size() + 1 < workers) {
    try {
      helpers.emplace_back(work);
    } catch (const std::system_error&) {
      break;  // Those that did start share the work.
    }
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  return outcome;
}

}  // namespace anima::exports
