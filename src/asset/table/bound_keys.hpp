#pragma once

// Reads the keys that library/schema binds to members of a definition, so that such a key needs no
// code of its own in a table's reader.

#include <span>
#include <string>
#include <vector>

#include "asset/table/table.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::detail {

/// A bound number that differs from member to member, or from copy to copy.
struct BoundFormula {
  /// The key of the inner table that has it, if it is in one.
  const schema::Key* outer = nullptr;
  const schema::Key* key = nullptr;
  Number number;

  void store(void* def, double value) const;
};

/// Reads each bound key that has not been asked for into `def`, which is of the type that the
/// table's schema is bound to. A number that depends on `scope` goes to `formulas` instead.
void read_bound_keys(Table& table, void* def, Scope scope = {},
                     std::vector<BoundFormula>* formulas = nullptr);

/// The same for some `keys` of the table's, which are bound to another type than the rest.
void read_bound_keys(Table& table, std::span<const schema::Key> keys, void* def, Scope scope,
                     std::vector<BoundFormula>* formulas);

/// One number or `[low, high]`. It leaves `range` as it is unless that is good.
void read_interval(const Field& field, Range& range);

}  // namespace anima::detail
