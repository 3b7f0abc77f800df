#include <algorithm>

#include "asset/build/constraints.hpp"
#include "asset/build/figure_builder.hpp"
#include "asset/diagnostics/limits.hpp"
#include "asset/font/text_plan.hpp"
#include "asset/link/link.hpp"
#include "asset/link/resolver.hpp"
#include "asset/link/track_targets.hpp"
#include "asset/read/read_channel.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

class FigureLinker {
 public:
  FigureLinker(Catalog& catalog, const Catalog* previous, const Resolver& resolver)
      : catalog_(catalog), previous_(previous), resolver_(resolver), report_(resolver.report) {
    for (const SharedFile& file : catalog.files) cost_ += file->cost;
    // They are counted again, after repeats.
    cost_.parts = 0;
  }

  /// False if the library is over a limit.
  bool link(const Blueprint& blueprint) {
    const FigureDef named = resolve(blueprint);
    const NamedFonts fonts = resolve_fonts(blueprint);
    FigureBuilder builder(blueprint, fonts, report_, cost_);
    Listings<FigureDef>& figures = catalog_.all<FigureDef>();
    for (std::size_t i = 0; i < blueprint.variants.size(); ++i) {
      const Variant& variant = blueprint.variants[i];
      const Cost before = cost_;
      std::shared_ptr<const FigureDef> def = unchanged(variant, named, fonts);
      if (!def) def = build(blueprint, i, named, builder);
      if (const std::optional<std::string> excess = cost_.excess()) {
        report_.error(name_place(variant.origin),
                      "with figure " + in_quotes(variant.name) + ", " + *excess);
        return false;
      }
      const auto slot = figures.find(variant.name);
      if (slot == figures.end() || slot->second.origin.node != variant.origin.node) continue;
      slot->second.def = std::move(def);
      slot->second.fonts = fonts;
      slot->second.cost = cost_;
      slot->second.cost -= before;
    }
    return true;
  }

 private:
  /// A figure that has nothing but the assets which the blueprint names.
  [[nodiscard]] FigureDef resolve(const Blueprint& blueprint) const {
    const Resolver::Asker asker{blueprint.subject, blueprint.origin};
    FigureDef named;
    for (const Reference& wanted : blueprint.clips) {
      if (auto clip = resolver_.find<ClipDef>(wanted, asker))
        named.clips.push_back(std::move(clip));
    }
    named.voice = resolver_.find<VoiceDef>(blueprint.voice, asker);
    named.haptic = resolver_.find<HapticDef>(blueprint.haptic, asker);
    named.burst = resolver_.find<BurstDef>(blueprint.burst, asker);
    named.machine = resolver_.find<MachineDef>(blueprint.machine, asker);
    if (named.machine) add_machine_clips(blueprint, named);
    return named;
  }

  [[nodiscard]] NamedFonts resolve_fonts(const Blueprint& blueprint) const {
    NamedFonts fonts;
    for (const PartPlan& part : blueprint.parts) {
      if (!part.shape.text || part.shape.text->font.name.empty()) continue;
      const Reference& wanted = part.shape.text->font;
      fonts[wanted.name] = resolver_.find<FontDef>(wanted, {blueprint.subject, part.origin});
    }
    return fonts;
  }

  void add_machine_clips(const Blueprint& blueprint, FigureDef& figure) const {
    for (const std::string& name : figure.machine->clips) {
      const Listing<ClipDef>* clip = catalog_.find<ClipDef>(name);
      if (clip == nullptr) {
        // One that is written in TOML has reported this itself.
        if (catalog_.listing(*figure.machine)->origin) continue;
        static_cast<void>(resolver_.find<ClipDef>({name, blueprint.machine.origin},
                                                  {"machine " + in_quotes(figure.machine->name)}));
      } else if (std::ranges::find(figure.clips, clip->def) == figure.clips.end()) {
        figure.clips.push_back(clip->def);
      }
      if (figure.clips.size() <= max_figure_clips) continue;
      return report_.error(blueprint.machine.origin.place(),
                           "with its machine's, " + blueprint.subject + " is over the limit of " +
                               spell_count(max_figure_clips) + " clips a figure");
    }
  }

  /// The figure of the last good load, if nothing about it has changed.
  std::shared_ptr<const FigureDef> unchanged(const Variant& variant, const FigureDef& named,
                                             const NamedFonts& fonts) {
    const Listing<FigureDef>* before =
        previous_ ? previous_->own<FigureDef>(variant.name) : nullptr;
    if (!before || before->fingerprint != variant.fingerprint || before->fonts != fonts ||
        needs_of(named) != needs_of(*before->def)) {
      return nullptr;
    }
    cost_ += before->cost;
    return before->def;
  }

  std::shared_ptr<const FigureDef> build(const Blueprint& blueprint, std::size_t variant,
                                         const FigureDef& named, FigureBuilder& builder) {
    const Member* member = blueprint.member(variant);
    std::optional<FigureDef> figure = builder.build(variant, member ? member->knobs : Knobs{});
    if (!figure) return nullptr;
    needs_of(*figure) = needs_of(named);
    const Faults faults{report_, figure->name, member ? member->origin : Origin{}};
    TrackTargets targets{*figure, cost_};
    for (const auto& clip : figure->clips) check_tracks(*clip, *figure, targets, blueprint, faults);
    if (figure->machine) check_masks(*figure, targets, blueprint, faults);
    return std::make_shared<const FigureDef>(std::move(*figure));
  }

  /// Whether the user who wrote the blueprint can change that value too.
  static bool is_editable(Origin written, const Blueprint& blueprint) {
    return written && written.file->builtin() == blueprint.origin.file->builtin();
  }

  void check_tracks(const ClipDef& clip, const FigureDef& figure, TrackTargets& targets,
                    const Blueprint& blueprint, const Faults& faults) {
    cost_.bindings += figure.parts.size() + 8;
    for (const TrackDef& track : clip.tracks) targets.count(track);
    for (std::size_t i = 0; i < clip.tracks.size() && !cost_.excess(); ++i) {
      const TrackDef& track = clip.tracks[i];
      if (track.optional) continue;
      const auto [part, moves] = targets.find(track);
      if (moves) continue;
      const Origin written = catalog_.listing(clip)->origin["track"].at(
          static_cast<int>(i))[part < 0 ? "part" : "channel"];
      // A clip that the user cannot edit is blamed where it is listed.
      const bool editable = is_editable(written, blueprint);
      const Origin culprit = editable ? written : listing_of(clip, blueprint);
      if (!faults.is_new(culprit)) continue;
      std::string hint;
      if (editable)
        hint = part < 0 ? suggest_part(track.part, figure) : targets.explain(track, part);
      if (editable && hint.empty()) hint = "if some figures lack it, set optional = true";
      faults.add(culprit,
                 "clip " + in_quotes(clip.name) + " has a track " +
                     spell_miss(track, figure, part, blueprint.subject),
                 hint);
    }
  }

  /// `part` is one that the track names, or -1.
  static std::string spell_miss(const TrackDef& track, const FigureDef& figure, int part,
                                const std::string& subject) {
    if (part < 0) {
      return "for part " + in_quotes(track.part) + ", and " + subject + " has no such part";
    }
    const std::string on = "on " + in_quotes(spell_channel(track)) + ", and ";
    if (track.channel == Channel::paint) return on + subject + " uses no such paint";
    return on + "part " + in_quotes(track.part.empty() ? figure.parts[0].name : track.part) +
           " of " + subject + " has no such channel";
  }

  void check_masks(const FigureDef& figure, TrackTargets& targets, const Blueprint& blueprint,
                   const Faults& faults) {
    const MachineDef& machine = *figure.machine;
    const Origin layers = catalog_.listing(machine)->origin["layer"];
    TrackDef pattern;
    for (std::size_t l = 0; l < machine.layers.size(); ++l) {
      const LayerDef& layer = machine.layers[l];
      cost_.bindings += figure.parts.size() * layer.mask.size();
      for (std::size_t i = 0; i < layer.mask.size() && !cost_.excess(); ++i) {
        pattern.part = layer.mask[i];
        if (targets.find(pattern).moves) continue;
        const Origin written = layers.at(static_cast<int>(l))["mask"].at(static_cast<int>(i));
        const bool editable = is_editable(written, blueprint);
        const Origin culprit = editable ? written : blueprint.machine.origin;
        if (!faults.is_new(culprit)) continue;
        faults.add(culprit,
                   "layer " + in_quotes(layer.name) + " of machine " + in_quotes(machine.name) +
                       " masks part " + in_quotes(pattern.part) + ", and " + blueprint.subject +
                       " has no such part",
                   editable ? suggest_part(pattern.part, figure) : "");
      }
    }
  }

  static Origin listing_of(const ClipDef& clip, const Blueprint& blueprint) {
    for (const Reference& listed : blueprint.clips) {
      if (listed.name == clip.name) return listed.origin ? listed.origin : blueprint.origin;
    }
    return blueprint.machine.origin;
  }

  Catalog& catalog_;
  const Catalog* previous_;
  const Resolver& resolver_;
  Report& report_;
  Cost cost_;
};

/// Reports each place where a machine's TOML names a clip that is not there.
void check_clips(const Entry<MachineDef>& machine, const Resolver& resolver) {
  const Resolver::Asker asker{"machine " + in_quotes(machine.def->name)};
  const auto check = [&](Origin name) {
    if (!name) return;
    static_cast<void>(resolver.find<ClipDef>({std::string(name.node->text()), name}, asker));
  };
  for (const Origin layer : machine.origin["layer"].list()) {
    for (const Origin state : layer["states"].list()) {
      check(state["clip"]);
      for (const Origin point : state["blend"].list()) check(point.at(1));
    }
  }
}

}  // namespace

void link_figures(Catalog& catalog, const Catalog* previous, bool names_in_doubt, Report& report) {
  const Resolver resolver{catalog, names_in_doubt, report};
  FigureLinker linker(catalog, previous, resolver);
  for (const SharedFile& file : catalog.files) {
    for (const Entry<MachineDef>& machine : file->entries<MachineDef>()) {
      check_clips(machine, resolver);
    }
    for (const Need& need : file->needs) {
      for_each_kind([&]<class Def>(AssetKind<Def> kind) {
        if (need.kind == kind.noun)
          static_cast<void>(resolver.find<Def>(need.asset, {"\"needs\""}));
      });
    }
    for (const Blueprint& blueprint : file->blueprints) {
      if (!linker.link(blueprint)) return;
    }
  }
}

}  // namespace anima::detail
