#include "asset/import/lottie/build_layers.hpp"

#include <algorithm>
#include <set>

#include "asset/import/lottie/build_shapes.hpp"
#include "asset/import/lottie/morph.hpp"
#include "asset/import/tree/names.hpp"
#include "asset/import/tree/simplify.hpp"
#include "core/text.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr std::size_t steps_a_layer = 20'000;
/// Of the picture's longer side: a quarter of a pixel at 1,000 px.
constexpr double unseen_part = 1.0 / 4'000;

constexpr std::string_view soft_shades = "the soft shades of masks and mattes";
constexpr std::string_view nested_mattes = "masks and mattes inside mattes";

/// Makes the parts of one use of one composition.
///
/// A layer is a joint with its transform, which its children hang from. They inherit nothing else,
/// so its opacity, its masks and its time on screen are on a second joint, with what it draws.
class CompositionBuilder {
 public:
  CompositionBuilder(const Animation& animation, const Layers& layers, Site site,
                     const CompositionBuilder* outer)
      : animation_(animation),
        layers_(layers),
        site_(std::move(site)),
        outer_(outer),
        depth_(outer != nullptr ? outer->depth_ + 1 : 1) {
    check_nesting(depth_);
    site_.timeline.charge(steps_a_layer * layers.size());
  }

  void build() {
    const std::vector<Part>& parts = site_.drawing->parts;
    const std::size_t first = parts.size();
    for (auto i = static_cast<int>(layers_.size()); i-- > 0;) {
      const Layer& layer = layers_[i];
      if (layer.drawn) at_place([&] { return layer.place; }, [&] { build_layer(i); });
    }
    // A blend meets only the layers of its own composition.
    const auto blends = [](const Part& part) { return !part.blend.empty(); };
    if (std::ranges::any_of(std::span(parts).subspan(first), blends)) site_.part().group = true;
  }

 private:
  /// The site in a layer's own units.
  const Site& inside(int index) {
    if (const auto known = joints_.find(index); known != joints_.end()) return known->second;
    const Layer& layer = layers_[index];
    if (!open_.insert(index).second)
      throw Refusal{"the layer is its own parent or ancestor", layer.place};
    check_nesting(static_cast<int>(open_.size()));
    Site outer = layer.parent >= 0 ? inside(layer.parent) : site_;
    open_.erase(index);
    outer.place = &layer.place;
    for (const std::string_view what : layer.lost_in_placing) outer.omit(what);
    const std::string& name = layer.content.name;
    const int joint = static_cast<int>(outer.drawing->parts.size());
    const Site site =
        outer.placed(layer.content.placing, name.empty() ? "layer" : name, !name.empty());
    // The file lists layers from the top, and the first of two keeps a name that they share.
    (*site.drawing)[joint].order =
        static_cast<std::size_t>(depth_) * max_expanded_items + static_cast<std::size_t>(index);
    return joints_.emplace(index, site).first->second;
  }

  /// The same, for the time in which the layer shows.
  Site while_shown(int index) {
    Site site = inside(index);
    site.timeline = site.timeline.during(layers_[index].in, layers_[index].out);
    return site;
  }

  [[nodiscard]] bool ever_shows(const Layer& layer) const {
    return layer.in < layer.out && !site_.timeline.during(layer.in, layer.out).empty() &&
           !layer.content.placing.opacity.is(0);
  }

  void build_layer(int index) {
    const Layer& layer = layers_[index];
    if (!ever_shows(layer)) return;
    if (layer.content.items.empty() && !layer.source) {
      for (const std::string_view what : layer.lost)
        leave_out(site_.drawing->omissions, what, layer.place);
      return;
    }
    const Site content = build_content(index, site_.use, layer.content.placing.opacity);
    content.blend(layer.content.blend);
    if (site_.use != Use::picture) {
      if (!layer.masks.empty() || layer.matte >= 0) content.omit(nested_mattes);
      return;
    }
    apply_masks(index, content);
    if (layer.matte >= 0) apply_matte(layer, content);
  }

  Site build_content(int index, Use use, const Signal& opacity) {
    const Layer& layer = layers_[index];
    Site site = inside(index).joint("content");
    site.use = use;
    site.fade(Signal::window(layer.in, layer.out));
    site.timeline = site.timeline.during(layer.in, layer.out);
    if (!ever_shows(layer)) return site;
    site.fade(opacity);
    for (const std::string_view what : layer.lost) site.omit(what);
    if (layer.flood && site.flood == nullptr) site.flood = &*layer.flood;
    build_shapes(site, layer.content.items);
    if (layer.source) build_precomp(layer, site);
    return site;
  }

  void build_precomp(const Layer& layer, Site site) {
    const auto found = animation_.compositions.find(*layer.source);
    if (found == animation_.compositions.end())
      return site.omit("precomps that are not in the file");
    for (const CompositionBuilder* at = this; at != nullptr; at = at->outer_) {
      if (&at->layers_ == &found->second)
        throw Refusal{"the precomp " + in_quotes(found->first) + " refers to itself"};
    }
    site.timeline = layer.remap ? site.timeline.remapped(*layer.remap, layer.out)
                                : site.timeline.shifted(layer.start, layer.stretch);
    CompositionBuilder(animation_, found->second, site, this).build();
  }

  static void add_area(const Site& holder, const std::string& name, const Morphing& outline) {
    const Site site = holder.joint(name.empty() ? "mask" : name);
    build_path(site, outline);
    if (!site.part().is_joint()) site.part().fill = mask_white;
  }

  /// Cuts `content` by the masks of a layer, and by its edges if it is a precomp.
  void apply_masks(int index, const Site& content) {
    const Layer& layer = layers_[index];
    const Site site = while_shown(index);
    if (site.timeline.empty()) return;
    const auto add_holder = [&](const char* name, bool invert) {
      const Site holder = site.joint(name);
      holder.part().hidden = true;
      site.drawing->add_mask(content.index, holder.index, invert);
      return holder;
    };
    if (layer.source && layer.size.x > 0 && layer.size.y > 0) {
      add_area(add_holder("frame", false), "frame",
               {[&](double) { return Contours{rectangle({{}, layer.size})}; }, {}});
    }
    std::optional<Site> sum;
    for (const Mask& mask : layer.masks) {
      const bool is_first = &mask == &layer.masks.front();
      const bool adds = mask.mode == Mask::Mode::add;
      const bool invert = mask.invert != (mask.mode == Mask::Mode::subtract);
      // What is added after a cut would have to undo it, which masks in a row cannot.
      if (adds && !is_first && (!sum || invert || (&mask - 1)->mode != Mask::Mode::add)) {
        site.omit("masks that add to what others cut away");
        if (!sum || invert) continue;
      }
      if (is_first && adds && !invert) sum = add_holder("masks", false);
      if (layer.masks.size() == 1 && !invert) {
        Site faded = content;
        faded.timeline = site.timeline;
        faded.fade(mask.opacity);
      } else if (!mask.opacity.is(1)) {
        site.omit(soft_shades);
      }
      const auto at = [&](double frame) {
        Contour contour = mask.curve.at(frame);
        contour.closed = true;
        return Contours{std::move(contour)};
      };
      add_area(adds && sum ? *sum : add_holder("mask", invert), mask.name, {at, mask.curve.inputs});
    }
  }

  void apply_matte(const Layer& layer, const Site& content) {
    const Layer& matte = layers_[layer.matte];
    if (&matte == &layer) throw Refusal{"the layer is its own matte"};
    const Signal& opacity = matte.content.placing.opacity;
    // A matte that fades as a whole fades what shows through it.
    if (!layer.matte_inverted) content.fade(opacity);
    const Site area =
        build_content(layer.matte, layer.matte_by_light ? Use::light_matte : Use::alpha_matte,
                      layer.matte_inverted ? opacity : 1);
    area.part().hidden = true;
    area.part().name = "matte";
    area.drawing->add_mask(content.index, area.index, layer.matte_inverted);
    if (!layer.matte_inverted) apply_masks(layer.matte, content);
    if (matte.matte >= 0 || (layer.matte_inverted && !matte.masks.empty()))
      area.omit(nested_mattes);
  }

  const Animation& animation_;
  const Layers& layers_;
  Site site_;
  const CompositionBuilder* outer_;
  int depth_;
  std::map<int, Site> joints_;
  /// The layers whose parents are being looked for.
  std::set<int> open_;
};

void add_markers(const Animation& animation, Drawing& drawing) {
  for (const Marker& marker : animation.markers) {
    const std::string name = clean_name(marker.name);
    const double start = (marker.time - animation.in) / animation.rate;
    const double end = start + std::max(marker.duration, 0.0) / animation.rate;
    if (end < 0 || start > drawing.duration) {
      leave_out(drawing.omissions, "markers outside the animation", "marker " + in_quotes(name));
      continue;
    }
    const double time = std::max(start, 0.0);
    drawing.markers.push_back(
        {name.empty() ? "marker" : name, time, std::min(end, drawing.duration) - time});
  }
}

Drawing build_drawing(const Animation& animation, Work& work) {
  Drawing drawing{.page = {{}, animation.size},
                  .duration = (animation.out - animation.in) / animation.rate};
  const int stage =
      drawing.add({.name = "stage", .transform = Transform::of(view_of(drawing.page))});
  drawing.cut_to_page(stage);
  const std::string nowhere;
  const Site site{&drawing,
                  {animation.in, animation.out, animation.rate, work},
                  &nowhere,
                  stage,
                  std::max(animation.size.x, animation.size.y) * unseen_part};
  CompositionBuilder(animation, animation.layers, site, nullptr).build();
  add_markers(animation, drawing);
  return drawing;
}

}  // namespace

Drawing build_layers(const Animation& animation) {
  Work forecast{.forecast = true};
  Drawing sketch = build_drawing(animation, forecast);
  if (!forecast.skimmed) return sketch;
  check_could_fit(std::move(sketch));
  Work work;
  return build_drawing(animation, work);
}

}  // namespace anima::detail::art::lottie
