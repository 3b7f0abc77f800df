#include <algorithm>

#include "asset/build/figure_builder.hpp"
#include "asset/link/link.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

/// What the figures of one blueprint name.
struct Links {
  std::vector<std::shared_ptr<const ClipDef>> clips;
  std::shared_ptr<const VoiceDef> voice;
  std::shared_ptr<const HapticDef> haptic;
  std::shared_ptr<const BurstDef> burst;

  [[nodiscard]] bool held_by(const FigureDef& figure) const {
    return clips == figure.clips && voice == figure.voice && haptic == figure.haptic &&
           burst == figure.burst;
  }

  void give_to(FigureDef& figure) const {
    figure.clips = clips;
    figure.voice = voice;
    figure.haptic = haptic;
    figure.burst = burst;
  }
};

class FigureLinker {
 public:
  FigureLinker(Catalog& catalog, const Catalog* previous, bool names_in_doubt, Report& report)
      : catalog_(catalog), previous_(previous), names_in_doubt_(names_in_doubt), report_(report) {
    for (const SharedFile& file : catalog.files) cost_ += file->cost;
    // They are counted again, after repeats.
    cost_.parts = 0;
  }

  /// False if the library is over a limit.
  bool link(const Blueprint& blueprint) {
    const Links links = resolve(blueprint);
    FigureBuilder builder(blueprint, report_, cost_);
    for (std::size_t i = 0; i < blueprint.variants.size(); ++i) {
      const Variant& variant = blueprint.variants[i];
      const Cost before = cost_;
      std::shared_ptr<const FigureDef> def = unchanged(variant, links);
      if (!def) def = build(blueprint, i, links, builder);
      if (const std::optional<std::string> excess = cost_.excess()) {
        report_.error(name_place(variant.origin),
                      "with figure " + in_quotes(variant.name) + ", " + *excess);
        return false;
      }
      const auto slot = catalog_.all<FigureDef>().find(variant.name);
      if (slot == catalog_.all<FigureDef>().end() ||
          slot->second.origin.node != variant.origin.node)
        continue;
      slot->second.def = std::move(def);
      slot->second.cost = cost_;
      slot->second.cost -= before;
    }
    return true;
  }

 private:
  template <class Def>
  std::shared_ptr<const Def> find(const Reference& wanted, const Blueprint& blueprint) {
    if (wanted.name.empty()) return nullptr;
    if (const Listing<Def>* found = catalog_.find<Def>(wanted.name)) return found->def;
    if (names_in_doubt_) return nullptr;
    std::vector<std::string_view> names;
    for (const Catalog* from = &catalog_; from != nullptr && !report_.full();
         from = from->base.get()) {
      for (const auto& [name, listing] : from->all<Def>()) names.push_back(name);
    }
    std::sort(names.begin(), names.end());
    report_.error(wanted.origin ? wanted.origin.place() : name_place(blueprint.origin),
                  "unknown " + (kind_of<Def>.noun + (' ' + in_quotes(wanted.name))) + " in " +
                      blueprint.subject,
                  did_you_mean(wanted.name, names));
    return nullptr;
  }

  Links resolve(const Blueprint& blueprint) {
    Links links;
    for (const Reference& wanted : blueprint.clips) {
      if (auto clip = find<ClipDef>(wanted, blueprint)) links.clips.push_back(std::move(clip));
    }
    links.voice = find<VoiceDef>(blueprint.voice, blueprint);
    links.haptic = find<HapticDef>(blueprint.haptic, blueprint);
    links.burst = find<BurstDef>(blueprint.burst, blueprint);
    return links;
  }

  /// The figure of the last good load, if nothing about it has changed.
  std::shared_ptr<const FigureDef> unchanged(const Variant& variant, const Links& links) {
    const Listing<FigureDef>* before =
        previous_ ? previous_->own<FigureDef>(variant.name) : nullptr;
    if (!before || before->fingerprint != variant.fingerprint || !links.held_by(*before->def))
      return nullptr;
    cost_ += before->cost;
    return before->def;
  }

  std::shared_ptr<const FigureDef> build(const Blueprint& blueprint, std::size_t variant,
                                         const Links& links, FigureBuilder& builder) {
    const Member* member = blueprint.member(variant);
    std::optional<FigureDef> figure = builder.build(variant, member ? member->knobs : Knobs{});
    if (!figure) return nullptr;
    links.give_to(*figure);
    const Faults faults{report_, figure->name, member ? member->origin : Origin{}};
    for (const auto& clip : links.clips) check_tracks(*clip, *figure, blueprint, faults);
    return std::make_shared<const FigureDef>(std::move(*figure));
  }

  void check_tracks(const ClipDef& clip, const FigureDef& figure, const Blueprint& blueprint,
                    const Faults& faults) {
    cost_.bindings += figure.parts.size() * (1 + clip.tracks.size()) + 8;
    for (std::size_t i = 0; i < clip.tracks.size() && !cost_.excess(); ++i) {
      const TrackDef& track = clip.tracks[i];
      if (track.optional || track.part.empty() || has_match(track, figure)) continue;
      const Origin written =
          catalog_.find<ClipDef>(clip.name)->origin["track"].at(static_cast<int>(i))["part"];
      // A clip that the user cannot edit is blamed where it is listed.
      const bool editable = written && written.file->builtin() == blueprint.origin.file->builtin();
      const Origin culprit = editable ? written : listing_of(clip, blueprint);
      if (!faults.is_new(culprit)) continue;
      faults.add(culprit,
                 "clip " + in_quotes(clip.name) + " has a track for part " + in_quotes(track.part) +
                     ", and " + blueprint.subject + " has no such part",
                 track_hint(track, figure, blueprint, editable));
    }
  }

  bool has_match(const TrackDef& track, const FigureDef& figure) {
    const bool has_star = track.part.find('*') != std::string::npos;
    for (std::size_t i = 0; i < figure.parts.size(); ++i) {
      if (has_star) cost_.steps += figure.parts[i].name.size() * track.part.size() / 8;
      if (track_matches(track, figure, static_cast<int>(i))) return true;
    }
    return false;
  }

  static Origin listing_of(const ClipDef& clip, const Blueprint& blueprint) {
    for (const Reference& listed : blueprint.clips) {
      if (listed.name == clip.name && listed.origin) return listed.origin;
    }
    return blueprint.origin;
  }

  static std::string track_hint(const TrackDef& track, const FigureDef& figure,
                                const Blueprint& blueprint, bool editable) {
    std::vector<std::string_view> names;
    for (const PartPlan& plan : blueprint.parts) {
      if (plan.name != track.part) names.emplace_back(plan.name);
    }
    for (const PartDef& part : figure.parts) names.emplace_back(part.name);
    const std::string hint = editable ? did_you_mean(track.part, names) : "";
    return hint.empty() && editable ? "if some figures lack it, set optional = true" : hint;
  }

  Catalog& catalog_;
  const Catalog* previous_;
  bool names_in_doubt_;
  Report& report_;
  Cost cost_;
};

}  // namespace

void link_figures(Catalog& catalog, const Catalog* previous, bool names_in_doubt, Report& report) {
  FigureLinker linker(catalog, previous, names_in_doubt, report);
  for (const SharedFile& file : catalog.files) {
    for (const Blueprint& blueprint : file->blueprints) {
      if (!linker.link(blueprint)) return;
    }
  }
}

}  // namespace anima::detail
