// One minus the overlap is the Jaccard distance, which obeys the triangle inequality. So the
// silhouettes go in a vantage-point tree, and a search skips each branch that cannot be nearer than
// its best so far.

#include "check/measure/nearest.hpp"

#include <algorithm>
#include <array>
#include <queue>
#include <tuple>

namespace anima::check {
namespace {

/// Two regions are compared on the coarser one's lines, so distances obey the triangle inequality
/// only roughly. A search goes this far past its bound: over twice the 0.002 by which the overlap
/// of two discs is off in tests/check.
constexpr double slack = 0.005;

class Tree {
 public:
  explicit Tree(std::span<const Region* const> regions) : regions_(regions) {
    nodes_.reserve(regions.size());
    for (std::size_t at = 0; at < regions.size(); ++at) nodes_.push_back({at});
    split(0, nodes_.size());
  }

  [[nodiscard]] Nearest search(std::size_t wanted, double least_overlap, Budget& budget) const {
    Nearest nearest;
    double best = 1 - least_overlap;
    std::priority_queue<Branch> branches;
    branches.push({0, 0, nodes_.size()});
    while (!branches.empty() && best > 0 && branches.top().bound - slack <= best) {
      const auto [bound, begin, end] = branches.top();
      branches.pop();
      const Node& node = nodes_[begin];
      if (!budget.spend(steps_to_compare(*regions_[wanted], *regions_[node.index]))) {
        nearest.untried_overlap = 1 - bound + slack;
        break;
      }
      const double apart = distance(wanted, node.index);
      const bool wins_tie = nearest.overlap == 0 || node.index < nearest.index;
      if (node.index != wanted && (apart < best || (apart == best && wins_tie))) {
        best = apart;
        nearest = {node.index, 1 - apart};
      }
      const std::array edges{begin + 1, middle_of(begin, end), end};
      for (std::size_t half = 0; half < 2; ++half) {
        if (edges[half] == edges[half + 1]) continue;
        const auto [least, most] = node.halves[half];
        branches.push(
            {std::max({bound, least - apart, apart - most}), edges[half], edges[half + 1]});
      }
    }
    return nearest;
  }

 private:
  /// The first of a branch's nodes is its vantage point. The nearer half of the rest follows.
  struct Node {
    std::size_t index = 0;
    /// From the vantage point of the branch that is being split.
    double distance = 0;
    /// The least and the most distance from here in each half.
    std::array<std::pair<double, double>, 2> halves{};
  };

  struct Branch {
    /// None of its nodes is nearer than this.
    double bound;
    std::size_t begin;
    std::size_t end;

    /// The nearest comes first out of a queue, and of equals the deepest.
    bool operator<(const Branch& other) const {
      return std::tuple{bound, end - begin, begin} >
             std::tuple{other.bound, other.end - other.begin, other.begin};
    }
  };

  static std::size_t middle_of(std::size_t begin, std::size_t end) { return (begin + 1 + end) / 2; }

  /// In one order whichever is given first, so that both of a pair get the same number.
  [[nodiscard]] double distance(std::size_t a, std::size_t b) const {
    return 1 - overlap(*regions_[std::min(a, b)], *regions_[std::max(a, b)]);
  }

  void split(std::size_t begin, std::size_t end) {
    if (end - begin < 2) return;
    Node& vantage = nodes_[begin];
    const std::span rest = std::span(nodes_).subspan(begin + 1, end - begin - 1);
    for (Node& node : rest) node.distance = distance(vantage.index, node.index);
    std::ranges::sort(rest, {}, [](const Node& n) { return std::pair{n.distance, n.index}; });
    const std::array edges{begin + 1, middle_of(begin, end), end};
    for (std::size_t half = 0; half < 2; ++half) {
      if (edges[half] == edges[half + 1]) continue;
      Node& furthest = nodes_[edges[half + 1] - 1];
      vantage.halves[half] = {nodes_[edges[half]].distance, furthest.distance};
      // A point on the rim of its set splits it better than one in the middle.
      std::swap(nodes_[edges[half]], furthest);
      split(edges[half], edges[half + 1]);
    }
  }

  std::span<const Region* const> regions_;
  std::vector<Node> nodes_;
};

}  // namespace

std::vector<Nearest> nearest_regions(std::span<const Region* const> regions, double least_overlap,
                                     Budget& budget) {
  const Tree tree{regions};
  std::vector<Nearest> nearest;
  nearest.reserve(regions.size());
  for (std::size_t at = 0; at < regions.size(); ++at) {
    // The nearest are tried first, so even a search that is cut short is likely to find a twin.
    Budget share = budget.share(std::min(1.0, 2.0 / static_cast<double>(regions.size() - at)));
    nearest.push_back(tree.search(at, least_overlap, share));
  }
  return nearest;
}

}  // namespace anima::check
