#include "export/output/batch.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <latch>
#include <new>
#include <vector>

namespace anima::exports {
namespace {

TEST(Batch, RunsJobsSideBySideAndItsProgressRisesToOne) {
  std::latch together{3};
  std::vector<double> shares;
  const Job job = [&](std::size_t /*index*/, const Progress& progress) -> Result<void> {
    progress(0.5);
    together.arrive_and_wait();
    return {};
  };
  EXPECT_TRUE(run_batch(3, 3, job, [&](double share) { shares.push_back(share); }));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_DOUBLE_EQ(shares[2], 0.5);
  EXPECT_DOUBLE_EQ(shares.back(), 1);
}

TEST(Batch, StopsAtAFailureAndReportsIt) {
  int begun = 0;
  const Job job = [&](std::size_t index, const Progress& /*progress*/) -> Result<void> {
    ++begun;
    if (index == 2) throw std::bad_alloc();
    return {};
  };
  EXPECT_EQ(run_batch(9, 1, job, [](double) {}).error().message(), "out of memory");
  EXPECT_EQ(begun, 3);
}

TEST(Batch, TakesFewerThreadsWhenEachNeedsMuchMemory) {
  EXPECT_EQ(thread_count(8, 1'000), 8);
  EXPECT_EQ(thread_count(8, 300'000'000), 2);
  EXPECT_EQ(thread_count(8, 900'000'000), 1);
}

}  // namespace
}  // namespace anima::exports
