#pragma once

// What the design checks measured, and what they found.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "asset/diagnostics/diagnostic.hpp"
#include "asset/toml/node.hpp"

namespace anima::check {

namespace bound {
inline constexpr double reach_spread = 0.15;
inline constexpr double closest_pair = 0.08;
/// The share of a silhouette that a knob must be able to change.
inline constexpr double knob_change = 0.005;
inline constexpr double overlap = 0.97;
inline constexpr int flashes = 3;
inline constexpr double loudness = 3;
}  // namespace bound

/// A member whose nearest overlaps less than this has none.
inline constexpr double least_overlap_measured = 0.8;

struct Finding {
  /// Its name in the manual, or "load".
  std::string_view check;
  detail::Diagnostic diagnostic;
};

/// A finding that its file excuses. It fails nothing.
struct WaivedFinding {
  Finding finding;
  std::string reason;
};

struct FamilyMeasures {
  std::string name;
  std::size_t members = 0;
  /// With no members there is no reach, and with one no pair.
  std::optional<double> reach_min{};
  std::optional<double> reach_max{};
  std::optional<double> closest_pair{};
  /// How much of a silhouette each knob changes, for those that the family describes.
  std::array<std::optional<double>, 4> knob_change{};
};

struct FigureMeasures {
  std::string name;
  double reach = 0;
  int shapes = 0;
  int shapes_seen = 0;
  /// The most in any second of any of its clips.
  double flashes = 0;
  /// The member whose silhouette is most like this member's, if any is close.
  std::string nearest{};
  double overlap = 0;
};

struct VoiceMeasures {
  std::string name;
  double peak_min = 0;
  double peak_max = 0;
};

struct Report {
  /// By file and line.
  std::vector<Finding> findings;
  std::vector<WaivedFinding> waived;
  /// The loader's, and one for each check that ran out of its budget. They fail nothing.
  std::vector<Finding> warnings;
  std::vector<FamilyMeasures> families;
  std::vector<FigureMeasures> figures;
  std::vector<VoiceMeasures> voices;

  /// With a `waiver`, which is its reason, the finding goes among those waived.
  void add(std::string_view check, detail::Origin where, std::string message,
           std::string_view waiver = {});
};

/// The assets on which one check ran out of its budget, to be told as one warning.
class Unfinished {
 public:
  explicit Unfinished(std::string_view check) : check_(check) {}

  /// One that waives the check is left out.
  void add(std::string_view name, detail::Origin origin, std::string_view waiver);
  void tell(Report& report) const;

 private:
  std::string_view check_;
  std::size_t count_ = 0;
  std::string first_name_;
  detail::Origin first_origin_;
};

/// With that many digits after the point, in any locale.
[[nodiscard]] std::string fixed(double value, int digits);
[[nodiscard]] std::string percent(double share);

}  // namespace anima::check
