#include "asset/import/tree/idle_masks.hpp"

#include <algorithm>
#include <cmath>

#include "asset/import/tree/keys.hpp"

namespace anima::detail::art {
namespace {

constexpr double looks_a_second = 60;
constexpr double most_looks = 600;
/// What may stick out unseen, in the figure's units: a twentieth of a pixel at 200 px.
constexpr float slack = 5e-4f;

struct Posed {
  Affine world;
  bool shows = true;
};

Posed local_pose(const Part& part, double time) {
  Transform keys = part.transform;
  bool shows = true;
  for (const Track& track : part.tracks) {
    const std::string& name = track.channel;
    if (name != "opacity" && !moves_part(track)) continue;
    const auto value = static_cast<float>(value_at(track.keys, time).front());
    if (name == "x") keys.position.x += value;
    if (name == "y") keys.position.y += value;
    if (name == "rotation") keys.rotation += value;
    if (name == "skew") keys.skew += value;
    if (name == "scale" || name == "scale_x") keys.scale.x *= value;
    if (name == "scale" || name == "scale_y") keys.scale.y *= value;
    if (name == "opacity") shows = shows && value > 0;
  }
  return {keys.matrix(), shows};
}

class MaskWatcher {
 public:
  explicit MaskWatcher(Drawing& drawing)
      : drawing_(drawing), count_(static_cast<int>(drawing.parts.size())), idle_(count_) {
    std::vector<bool> has_children(count_);
    for (int i = 1; i < count_; ++i) has_children[drawing[i].parent] = true;
    for (int i = 0; i < count_; ++i) {
      const int mask = drawing[i].mask;
      idle_[i] =
          mask >= 0 && !drawing[i].mask_invert && drawing[mask].fills_extent && !has_children[mask];
    }
  }

  [[nodiscard]] bool any_idle() const { return std::ranges::find(idle_, true) != idle_.end(); }

  void look_at(double time) {
    time_ = time;
    poses_.assign(count_, std::nullopt);
    for (int shape = 1; shape < count_; ++shape) {
      if (drawing_[shape].is_joint() || !pose(shape).shows) continue;
      for (int at = shape; at > 0 && !only_masks(at); at = drawing_[at].parent) {
        if (idle_[at] && cuts(drawing_[at].mask, shape)) idle_[at] = false;
      }
    }
  }

  void drop() {
    std::vector<int> users(count_);
    for (const Part& part : drawing_.parts) {
      if (part.mask >= 0) ++users[part.mask];
    }
    for (int i = 0; i < count_; ++i) {
      if (!idle_[i]) continue;
      const int mask = std::exchange(drawing_[i].mask, -1);
      if (--users[mask] == 0 && only_masks(mask)) drawing_[mask].drop_shape();
    }
  }

 private:
  /// A hidden part that has a name may be a spare, which a game will show.
  [[nodiscard]] bool only_masks(int index) const {
    return drawing_[index].hidden && !drawing_[index].named;
  }

  const Posed& pose(int index) {
    if (poses_[index]) return *poses_[index];
    Posed own = local_pose(drawing_[index], time_);
    if (index > 0) {
      const Posed& outer = pose(drawing_[index].parent);
      own = {outer.world * own.world, outer.shows && own.shows};
    }
    return poses_[index].emplace(own);
  }

  bool cuts(int mask, int shape) {
    if (!is_invertible(pose(shape).world)) return false;
    if (!is_invertible(pose(mask).world)) return true;
    const Affine to_mask = pose(mask).world.inverse();
    const Box area = drawing_[mask].extent.grown(slack * mean_scale(to_mask));
    if (area.holds(drawing_[shape].extent.under(to_mask * pose(shape).world))) return false;
    // What lies off the page is the page's own mask to cut.
    return drawing_[mask].is_page ||
           !area.holds(drawing_.page.under(to_mask * view_of(drawing_.page)));
  }

  Drawing& drawing_;
  int count_;
  /// By the part that is masked.
  std::vector<bool> idle_;
  double time_ = 0;
  std::vector<std::optional<Posed>> poses_;
};

}  // namespace

void drop_idle_masks(Drawing& drawing) {
  MaskWatcher watcher(drawing);
  const auto looks =
      static_cast<int>(std::clamp(std::ceil(drawing.duration * looks_a_second), 1.0, most_looks));
  for (int i = 0; i < looks && watcher.any_idle(); ++i)
    watcher.look_at(drawing.duration * i / looks);
  watcher.drop();
}

}  // namespace anima::detail::art
