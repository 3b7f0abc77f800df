#include "studio/server/background_checker.hpp"

#include <utility>

#include "check/checker.hpp"

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace anima::studio {

BackgroundChecker::BackgroundChecker(EventStream& events)
    : events_(events), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BackgroundChecker::submit(std::shared_ptr<const detail::Loaded> loaded) {
  const std::scoped_lock lock{mutex_};
  waiting_ = std::move(loaded);
  submitted_.notify_all();
}

void BackgroundChecker::run(const std::stop_token& stop) {
#ifdef __linux__
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10);
#endif
  check::Checker checker;
  while (const std::shared_ptr<const detail::Loaded> loaded = next(stop)) {
    Json findings = Json::array();
    const check::Report report = checker.check(*loaded);
    for (const auto* list : {&report.findings, &report.warnings}) {
      for (const check::Finding& finding : *list) {
        // The loader's own warnings have been posted with the load.
        if (finding.check == "load") continue;
        findings.emplace_back(json_of(finding.diagnostic))["check"] = finding.check;
      }
    }
    events_.post_findings(std::move(findings));
  }
}

std::shared_ptr<const detail::Loaded> BackgroundChecker::next(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds stillness{200};
  const auto submitted = [&] { return waiting_ != nullptr; };
  std::unique_lock lock{mutex_};
  std::shared_ptr<const detail::Loaded> loaded;
  for (bool more = submitted_.wait(lock, stop, submitted); more;
       more = submitted_.wait_for(lock, stop, stillness, submitted)) {
    loaded = std::exchange(waiting_, nullptr);
  }
  return stop.stop_requested() ? nullptr : loaded;
}

}  // namespace anima::studio
