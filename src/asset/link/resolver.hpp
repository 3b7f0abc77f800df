#pragma once

// Looks up the assets that one asset names, while linking, and reports those that are not there.

#include <algorithm>
#include <string>

#include "asset/link/catalog.hpp"
#include "core/text.hpp"

namespace anima::detail {

struct Resolver {
  /// The asset that holds a name. Its origin takes the blame for a default.
  struct Asker {
    std::string subject;
    Origin origin{};
  };

  const Catalog& catalog;
  /// A file could not be read whole, so a missing name proves nothing and is not reported.
  bool names_in_doubt;
  Report& report;

  /// Null for an empty name, and for one that is missing.
  template <class Def>
  [[nodiscard]] std::shared_ptr<const Def> find(const Reference& wanted, const Asker& asker) const {
    if (trim(wanted.name).empty()) return nullptr;
    if (const Listing<Def>* found = catalog.find<Def>(wanted.name)) return found->def;
    if (names_in_doubt) return nullptr;
    std::vector<std::string_view> names;
    const auto add_names = [&](const Catalog& from) {
      if (report.full()) return;
      for (const auto& [name, listing] : from.all<Def>()) names.push_back(name);
    };
    add_names(catalog);
    if (!catalog.bases.empty()) add_names(catalog.bases.back()());
    report_missing(kind_of<Def>.noun, wanted, asker, names);
    return nullptr;
  }

 private:
  void report_missing(const std::string& noun, const Reference& wanted, const Asker& asker,
                      std::vector<std::string_view>& names) const {
    std::sort(names.begin(), names.end());
    report.error(wanted.origin ? wanted.origin.place() : name_place(asker.origin),
                 "unknown " + noun + ' ' + in_quotes(wanted.name) + " in " + asker.subject,
                 did_you_mean(wanted.name, names));
  }
};

}  // namespace anima::detail
