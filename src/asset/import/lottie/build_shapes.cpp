#include "asset/import/lottie/build_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "asset/import/lottie/build_ink.hpp"
#include "asset/import/lottie/model/curves.hpp"
#include "asset/import/lottie/modifiers.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr double max_copies = 1'000;
constexpr std::size_t max_roundings = 4;
/// So that the limit on work is also one of some 200,000 items.
constexpr std::size_t steps_an_item = 20'000;

using Curves = std::span<const ModifiedCurve* const>;

/// A group, one of a repeater's copies, or else a fill or a stroke.
struct Branch {
  const Placing* placing = nullptr;
  std::string name{};
  std::string_view blend{};
  /// From the bottom up.
  std::vector<Branch*> children{};
  const Ink* ink = nullptr;
  std::vector<const ModifiedCurve*> curves{};
};

/// Whether After Effects made the name up, as "Group 1".
bool is_stock_name(std::string_view name) {
  name = name.substr(0, name.find_last_not_of(" 0123456789") + 1);
  return name.empty() || name == "Group" || name == "Shape" || name == "Rectangle" ||
         name == "Ellipse" || name == "Polystar" || name == "copy";
}

Placing copy_placing(const Repeater& repeater, int copy) {
  const Placing& step = repeater.step;
  const Signal steps = repeater.offset + copy;
  const Signal count = repeater.count;
  Signal is_there = Signal::from(
      {&count, 1}, [count, copy](double frame) { return copy < count(frame) ? 1.0 : 0.0; });
  const auto grown = [&](const Signal& scale) {
    if (scale.is(1)) return is_there;
    return is_there * Signal::from(std::array{scale, steps}, [scale, steps](double frame) {
             const double whole = std::trunc(steps(frame));
             const double part = std::lerp(1.0, scale(frame), std::abs(steps(frame) - whole));
             return std::clamp(std::pow(scale(frame), whole) * (steps(frame) < 0 ? 1 / part : part),
                               -1e4, 1e4);
           });
  };
  const Signal share =
      Signal::from({&count, 1}, [count, copy, first_on_top = repeater.first_on_top](double frame) {
        const double last = std::ceil(count(frame)) - 1;
        return last < 1 ? 0 : std::clamp((first_on_top ? copy : last - copy) / last, 0.0, 1.0);
      });
  return {
      .position = {step.anchor.x + step.position.x * steps,
                   step.anchor.y + step.position.y * steps},
      .anchor = step.anchor,
      .scale = {grown(step.scale.x), grown(step.scale.y)},
      .rotation = step.rotation * steps,
      .opacity = repeater.first_opacity + (repeater.last_opacity - repeater.first_opacity) * share};
}

/// Works out which curves each fill and stroke paints, and what modifies them.
class BranchSorter {
 public:
  explicit BranchSorter(const Timeline& timeline) : timeline_(timeline) {}

  /// Walks from the last item to the first, which is from the bottom up.
  void sort(std::span<const Item> items, Branch& branch) {
    const std::array before{inks_.size(), trims_.size(), reach_.roundings.size()};
    for (; !items.empty(); items = items.first(items.size() - 1)) {
      timeline_.charge(steps_an_item);
      const Item& item = items.back();
      if (const auto* repeater = std::get_if<Repeater>(&item)) {
        repeat(*repeater, items.first(items.size() - 1), branch);
        break;
      }
      if (const auto* group = std::get_if<Group>(&item))
        enter({&group->placing, group->name, group->blend}, group->items, branch);
      if (const auto* curve = std::get_if<Curve>(&item)) add_curve(*curve);
      if (const auto* ink = std::get_if<Ink>(&item)) {
        inks_.push_back(branch.children.emplace_back(&branches_.emplace_back(Branch{.ink = ink})));
      }
      if (const auto* trim = std::get_if<Trim>(&item);
          trim != nullptr && !(trim->start.is(0) && trim->end.is(1))) {
        trims_.push_back(&sets_.emplace_back(TrimmedSet{trim}));
      }
      // Rounding leaves no corner for the next, so more would only take time.
      if (const auto* rounding = std::get_if<Rounding>(&item);
          rounding != nullptr && reach_.roundings.size() < max_roundings) {
        reach_.roundings.push_back(rounding);
      }
    }
    inks_.resize(before[0]);
    trims_.resize(before[1]);
    reach_.roundings.resize(before[2]);
  }

 private:
  void enter(Branch group, std::span<const Item> items, Branch& outer) {
    Branch& inner = branches_.emplace_back(std::move(group));
    outer.children.push_back(&inner);
    reach_.groups.push_back(inner.placing);
    check_nesting(static_cast<int>(reach_.groups.size()));
    sort(items, inner);
    reach_.groups.pop_back();
  }

  void repeat(const Repeater& repeater, std::span<const Item> items, Branch& branch) {
    const double most = std::ceil(repeater.count.range().second);
    if (most > max_copies) throw Refusal{"a repeater is over the limit of 1,000 copies"};
    const auto count = static_cast<int>(most);
    for (int i = 0; i < count; ++i) {
      const Placing& placing =
          placings_.emplace_back(copy_placing(repeater, repeater.first_on_top ? count - 1 - i : i));
      std::size_t knots = 0;
      for (const Signal& signal : placing.signals()) knots += signal.knots().size();
      timeline_.charge(steps_an_item + knots * 1'000);
      enter({&placing, "copy"}, items, branch);
    }
  }

  void add_curve(const Curve& curve) {
    timeline_.charge((inks_.size() + trims_.size()) * 1'000);
    ModifiedCurve& added = curves_.emplace_back(reach_);
    added.curve = &curve;
    for (TrimmedSet* set : trims_) {
      added.trims.push_back({set, set->members.size()});
      set->members.push_back(&added);
    }
    for (Branch* ink : inks_) ink->curves.push_back(&added);
  }

  const Timeline& timeline_;
  std::deque<Branch> branches_;
  std::deque<ModifiedCurve> curves_;
  std::deque<TrimmedSet> sets_;
  std::deque<Placing> placings_;
  // What reaches the item in hand.
  ModifiedCurve reach_;
  std::vector<Branch*> inks_;
  std::vector<TrimmedSet*> trims_;
};

bool is_trimmed(Curves curves) {
  return std::ranges::any_of(curves,
                             [](const ModifiedCurve* curve) { return !curve->trims.empty(); });
}

bool shows_nothing(const Branch& branch) {
  const Ink& ink = *branch.ink;
  if (ink.opacity.is(0) || branch.curves.empty()) return true;
  if (ink.line) return ink.line->width.is(0);
  // After Effects gives every line a fill, which has no area.
  return std::ranges::all_of(branch.curves, [](const ModifiedCurve* each) {
    const Curve& curve = *each->curve;
    if (std::ranges::any_of(curve.inputs, &Signal::moves)) return false;
    const Contour contour = curve.at(0);
    return !contour.closed && contour.vertices.size() == 2 && contour.curve(0).straight();
  });
}

bool can_share_a_part(const Branch& fill, const Branch& stroke) {
  const auto is_plain = [](const Branch& branch) {
    return branch.ink != nullptr && !branch.ink->opacity.moves() && branch.ink->blend.empty();
  };
  return is_plain(fill) && is_plain(stroke) && !fill.ink->line && stroke.ink->line &&
         fill.curves == stroke.curves && !is_trimmed(fill.curves);
}

/// False unless the curve is one of the format's own shapes.
bool build_plain_shape(const Site& site, const Curve& curve) {
  const Signal2& size = curve.size;
  if (!(std::min({size.x.range().first, size.y.range().first, curve.corner.range().first}) >= 0))
    return false;
  if (curve.kind == Curve::Kind::rectangle) {
    site.part().shape =
        BoxShape{site.animate("width", size.x, Combine::replace, site.unseen),
                 site.animate("height", size.y, Combine::replace, site.unseen),
                 site.animate("corner", curve.corner, Combine::replace, site.unseen)};
    site.part().fills_extent = !size.moves() && curve.corner.is(0);
  } else if (curve.kind == Curve::Kind::ellipse && !size.x.moves() && size.y.is(size.x(0))) {
    site.part().shape = OrbShape{size.x(0) / 2};
  } else {
    return false;
  }
  const Vec2 half{static_cast<float>(size.x.largest() / 2),
                  static_cast<float>(size.y.largest() / 2)};
  site.part().extent = {-half, half};
  return true;
}

void build_trim(const Site& site, const Trim& trim) {
  const double start = site.animate("trim_start", trim.start, Combine::replace, unseen_trim);
  const double end = site.animate("trim_end", trim.end, Combine::replace, unseen_trim);
  Stroke& stroke = *site.part().stroke;
  stroke.trim_start = std::clamp(start, 0.0, 1.0);
  stroke.trim_end = std::clamp(end, 0.0, 1.0);
  stroke.trim_offset = site.animate("trim_offset", trim.offset, Combine::add, unseen_trim);
}

/// Lottie lays dashes from where the trim starts, and we from where the outline does.
Signal dash_shift(const Trim& trim, const Morphing& outline) {
  std::vector<Signal> inputs = outline.inputs;
  inputs.insert(inputs.end(), {trim.start, trim.offset});
  return Signal::from(inputs, [&](double frame) {
    const double from = trim.start(frame) + trim.offset(frame);
    return (std::floor(from) - from) * length_of(outline.at(frame).front());
  });
}

/// One part, with a fill, a stroke or both.
void build_part(const Site& outer, const std::string& name, Curves curves, std::size_t depth,
                std::span<const Ink* const> inks) {
  const Site site = outer.joint(name);
  const ModifiedCurve& first = *curves.front();
  const std::optional<Line>& line = inks.back()->line;
  const bool is_dashed = line && !line->dash.empty();
  // A gradient lies in the group's units, so its part cannot move with the curve.
  const bool stands_alone =
      curves.size() == 1 && first.groups.size() == depth &&
      std::ranges::all_of(inks, [](const Ink* ink) { return ink->paint.index() == 0; });
  if (stands_alone) site.part().transform.position = site.animate_position(first.curve->centre);
  const Morphing outline = outline_of({curves, depth, !line, !stands_alone}, site.timeline);
  if (!stands_alone || is_dashed || !first.trims.empty() || !first.roundings.empty() ||
      !build_plain_shape(site, *first.curve)) {
    build_path(site, outline, inks.front()->even_odd && !inks.front()->line);
  }
  if (site.part().is_joint()) return;
  if (!line || !is_trimmed(curves)) {
    for (const Ink* ink : inks) build_ink(site, *ink);
    return;
  }
  const Trim trim = trim_of(curves, site.timeline);
  Ink ink = *inks.back();
  if (is_dashed && curves.size() == 1 && !(trim.start.is(0) && trim.offset.is(0))) {
    ink.line->dash_offset = ink.line->dash_offset + dash_shift(trim, outline);
  }
  build_ink(site, ink);
  build_trim(site, trim);
}

void build_inks(const Site& site, const std::string& name, const Branch& branch, std::size_t depth,
                std::span<const Ink* const> inks) {
  const std::vector<const ModifiedCurve*> curves(branch.curves.rbegin(), branch.curves.rend());
  if (!inks.front()->line || trim_as_one(curves))
    return build_part(site, name, curves, depth, inks);
  // Each is trimmed by itself, and they fade as the one stroke that they are.
  const Site all = site.joint(name);
  Ink each = *inks.front();
  all.fade(std::exchange(each.opacity, 1));
  all.blend(std::exchange(each.blend, {}));
  for (const ModifiedCurve* const& curve : curves)
    build_part(all, name, {&curve, 1}, depth, std::array<const Ink*, 1>{&each});
}

void build_branch(const Site& site, Branch& branch, std::size_t depth) {
  std::vector<Branch*>& children = branch.children;
  std::erase_if(children, [](const Branch* child) {
    return child->ink != nullptr ? shows_nothing(*child)
                                 : child->children.empty() || child->placing->opacity.is(0);
  });
  for (std::size_t i = 0; i < children.size(); ++i) {
    Branch& child = *children[i];
    if (child.ink == nullptr) {
      const Site inner = site.placed(*child.placing, child.name.empty() ? "group" : child.name,
                                     !is_stock_name(child.name));
      const Site faded = inner.joint("content");
      faded.fade(child.placing->opacity);
      faded.blend(child.blend);
      build_branch(faded, child, depth + 1);
      continue;
    }
    std::vector<const Ink*> inks{child.ink};
    if (site.use == Use::picture && i + 1 < children.size() &&
        can_share_a_part(child, *children[i + 1]))
      inks.push_back(children[++i]->ink);
    build_inks(site,
               inks.size() > 1   ? "shape"
               : child.ink->line ? "stroke"
                                 : "fill",
               child, depth, inks);
  }
}

}  // namespace

void build_shapes(const Site& site, std::span<const Item> items) {
  BranchSorter sorter(site.timeline);
  Branch all;
  sorter.sort(items, all);
  build_branch(site, all, 0);
}

}  // namespace anima::detail::art::lottie
