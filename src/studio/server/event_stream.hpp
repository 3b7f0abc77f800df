#pragma once

// What the pages should be showing, as a stream that each page reads by long polling. `Studio`
// publishes to it, and web/studio/server/link.js describes what a page receives.

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "asset/load/loader.hpp"
#include "studio/edit/inspection.hpp"
#include "studio/edit/workspace.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// A diagnostic as the page shows it.
[[nodiscard]] Json json_of(const detail::Diagnostic& diagnostic);

/// The kind, name and file of each asset that a load lists. The stream sends figures by themselves.
[[nodiscard]] Json asset_list(const detail::Loaded& loaded, bool with_figures);

/// A load with no errors, and which of its values are unsaved.
struct GoodLoad {
  /// Null until there has been one.
  std::shared_ptr<const detail::Loaded> loaded;
  UnsavedMarks marks;
  /// At which it was posted.
  std::uint64_t version = 0;
};

/// Everything is stamped with the version at which it last changed, so a page is sent only what it
/// lacks. Any thread may use it.
class EventStream {
 public:
  /// `run` tells this program's versions from those of one that had the port before.
  explicit EventStream(std::string run) : run_(std::move(run)) {}

  /// A load that failed leaves the figures of the last good one.
  void post(const Workspace& workspace);
  void post_findings(Json findings);

  [[nodiscard]] GoodLoad last_good() const;
  /// The last load, errors and all.
  [[nodiscard]] std::shared_ptr<const detail::Loaded> latest() const;
  /// The run and its present version. A page that has reached them has seen every change so far.
  [[nodiscard]] Json position() const;

  /// What a page at that version of that run lacks. If that is nothing, it waits for a change.
  [[nodiscard]] Json since(std::string_view run, std::uint64_t version,
                           std::chrono::milliseconds patience) const;

 private:
  struct Posted {
    /// Null once it has left the library.
    std::shared_ptr<const detail::FigureDef> figure;
    Json entry;
    std::uint64_t version = 0;
    /// The version of the last load that listed it.
    std::uint64_t listed = 0;
  };
  struct Topic {
    Json value;
    std::uint64_t version = 0;
  };

  void post_figures(const detail::Contents& contents);
  void post_topic(const std::string& name, Json value);

  std::string run_;
  mutable std::mutex mutex_;
  mutable std::condition_variable posted_;
  std::uint64_t version_ = 0;
  GoodLoad good_;
  std::shared_ptr<const detail::Loaded> latest_;
  std::unordered_map<std::string, Posted> figures_;
  std::map<std::string, Topic> topics_;
};

}  // namespace anima::studio
