// Gives the cues of clips, and the states of machines, the assets that they name.

#include "asset/link/link.hpp"
#include "asset/link/resolver.hpp"
#include "figure/model/signature.hpp"

namespace anima::detail {
namespace {

template <class Def>
void check_name(Origin name, const Resolver::Asker& asker, const Resolver& resolver) {
  if (name) static_cast<void>(resolver.find<Def>({std::string(name.node->text()), name}, asker));
}

void check_names(const Entry<ClipDef>& clip, const Resolver& resolver) {
  for (const Origin cue : clip.origin["cue"].list()) {
    const Resolver::Asker asker{"a cue of clip " + in_quotes(clip.def->name)};
    check_name<VoiceDef>(cue["voice"], asker, resolver);
    check_name<HapticDef>(cue["haptic"], asker, resolver);
    check_name<BurstDef>(cue["burst"], asker, resolver);
  }
}

void check_names(const Entry<MachineDef>& machine, const Resolver& resolver) {
  const Resolver::Asker asker{"machine " + in_quotes(machine.def->name)};
  for (const Origin layer : machine.origin["layer"].list()) {
    for (const Origin state : layer["states"].list()) {
      check_name<VoiceDef>(state["voice"], asker, resolver);
    }
  }
}

/// What has the name of `known` now. A name that is missing has been reported.
template <class Def>
std::shared_ptr<const Def> present(const std::shared_ptr<const Def>& known,
                                   const Catalog& catalog) {
  const Listing<Def>* found = known ? catalog.find<Def>(known->name) : nullptr;
  return found != nullptr ? found->def : known;
}

/// A definition that was kept from the last load stays the same one if all that it names has.
template <class Def>
void link_one(Listing<Def>& listing, const Catalog& catalog) {
  bool stale = false;
  for_each_signature(*listing.def, [&](const std::shared_ptr<const Signature>& signature) {
    stale = stale || present(signature->voice, catalog) != signature->voice ||
            present(signature->haptic, catalog) != signature->haptic ||
            present(signature->burst, catalog) != signature->burst;
  });
  if (!stale) return;
  auto def = std::make_shared<Def>(*listing.def);
  for_each_signature(*def, [&](std::shared_ptr<const Signature>& signature) {
    auto linked = std::make_shared<Signature>(*signature);
    linked->set_voice(present(signature->voice, catalog));
    linked->haptic = present(signature->haptic, catalog);
    linked->burst = present(signature->burst, catalog);
    signature = std::move(linked);
  });
  listing.def = std::move(def);
}

template <class Def>
void link_all(Catalog& catalog, const Resolver& resolver) {
  for (const SharedFile& file : catalog.files) {
    for (const Entry<Def>& entry : file->entries<Def>()) {
      // What a pack's clips and machines name is in their pack.
      if (!entry.origin) continue;
      check_names(entry, resolver);
      Listing<Def>& listing = catalog.all<Def>().find(entry.def->name)->second;
      if (listing.origin.node == entry.origin.node) link_one(listing, catalog);
    }
  }
}

}  // namespace

void link_signatures(Catalog& catalog, bool names_in_doubt, Report& report) {
  const Resolver resolver{catalog, names_in_doubt, report};
  link_all<ClipDef>(catalog, resolver);
  link_all<MachineDef>(catalog, resolver);
}

}  // namespace anima::detail
