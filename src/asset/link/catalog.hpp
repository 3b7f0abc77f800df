#pragma once

// The index of one load: every asset by kind and name. Linking fills it, and the source map keeps
// it.

#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "asset/build/file_assets.hpp"
#include "asset/build/text_builder.hpp"

namespace anima::detail {

template <class Def>
struct Listing : Entry<Def> {
  const FileAssets* file = nullptr;
};

template <>
struct Listing<FigureDef> : Entry<FigureDef> {
  const FileAssets* file = nullptr;
  /// Null in a pack.
  const Blueprint* blueprint = nullptr;
  std::size_t variant = 0;
  Cost cost{};
  /// Those that it was built with.
  NamedFonts fonts{};
};

/// The names point into the catalog's files.
template <class Def>
using Listings = std::unordered_map<std::string_view, Listing<Def>>;

struct Catalog;

/// Gives a catalog that lies under another, and reads it if this is the first call.
using Base = const Catalog& (*)();

/// The assets of one load by name, with where each came from.
struct Catalog {
  /// By name.
  std::vector<SharedFile> files;
  /// Asked in turn for a name that it lacks. The last holds all that the others do.
  std::span<const Base> bases;

  PerKind<Listings> assets;
  /// By name.
  std::vector<const Family*> families;

  template <class Def>
  [[nodiscard]] Listings<Def>& all() {
    return std::get<Listings<Def>>(assets);
  }
  template <class Def>
  [[nodiscard]] const Listings<Def>& all() const {
    return std::get<Listings<Def>>(assets);
  }

  /// Its own, or null.
  template <class Def>
  [[nodiscard]] const Listing<Def>* own(std::string_view name) const {
    const auto found = all<Def>().find(name);
    return found != all<Def>().end() ? &found->second : nullptr;
  }

  /// That of a base, or null.
  template <class Def>
  [[nodiscard]] const Listing<Def>* in_base(std::string_view name) const {
    for (const Base base : bases) {
      if (const Listing<Def>* found = base().own<Def>(name)) return found;
    }
    return nullptr;
  }

  /// Its own, or else a base's, or null.
  template <class Def>
  [[nodiscard]] const Listing<Def>* find(std::string_view name) const {
    const Listing<Def>* found = own<Def>(name);
    return found != nullptr ? found : in_base<Def>(name);
  }

  /// The listing of that very definition, or null.
  template <class Def>
  [[nodiscard]] const Listing<Def>* listing(const Def& def) const {
    const Listing<Def>* found = own<Def>(def.name);
    if (found != nullptr && found->def.get() == &def) return found;
    found = in_base<Def>(def.name);
    return found != nullptr && found->def.get() == &def ? found : nullptr;
  }
};

}  // namespace anima::detail
