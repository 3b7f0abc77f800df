#include "asset/table/bound_keys.hpp"

#include <utility>

namespace anima::detail {
namespace {

using schema::Key;
using schema::Storage;

template <class T>
T& member(const Key& key, void* def) {
  return *static_cast<T*>(key.write(def));
}

struct BoundReader {
  void read_all(Table& table, std::span<const Key> keys, void* def) const {
    for (const Key& key : keys) {
      if (!key.bound() || table.was_asked_for(key.name)) continue;
      if (const Field field = table[key.name]) read(field, key, def);
    }
  }

  void read(const Field& field, const Key& key, void* def) const {
    if (key.storage == Storage::interval) {
      read_interval(field, member<Range>(key, def));
    } else if (key.type == schema::Type::flag) {
      member<bool>(key, def) = field.flag();
    } else if (key.type == schema::Type::word) {
      if (const auto word = field.word())
        member<unsigned char>(key, def) = static_cast<unsigned char>(*word);
    } else if (key.storage == Storage::text) {
      member<std::string>(key, def) = key.type == schema::Type::name ? field.name() : field.prose();
    } else if (key.storage == Storage::table) {
      read_inner(field, key, def);
    } else {
      BoundFormula read{nullptr, &key, field.formula(scope)};
      read.store(def, read.number.constant);
      read.outer = outer;
      if (read.number.formula) formulas->push_back(std::move(read));
    }
  }

  void read_inner(const Field& field, const Key& key, void* def) const {
    const std::optional<Field> written = field.table();
    if (!written) return;
    Table inner(*written, *key.inner, field.subject());
    BoundReader{scope, formulas, &key}.read_all(inner, inner.declared(), key.write(def));
    inner.finish();
  }

  Scope scope;
  std::vector<BoundFormula>* formulas;
  const Key* outer = nullptr;
};

}  // namespace

void read_interval(const Field& field, Range& range) {
  const std::vector<Field> ends =
      field.is(Node::Kind::list) ? field.tuple(2, 2, "a number or [low, high]") : field.items();
  if (ends.empty()) return;
  const std::optional<double> low = ends.front().number();
  const std::optional<double> high = ends.size() == 2 ? ends.back().number() : low;
  if (!low || !high) return;
  if (*low > *high) {
    return field.fault("must be [low, high], with the lower first", field.comma_hint());
  }
  range = {static_cast<float>(*low), static_cast<float>(*high)};
}

void BoundFormula::store(void* def, double value) const {
  if (outer != nullptr) def = outer->write(def);
  if (key->storage == Storage::integer) {
    member<int>(*key, def) = static_cast<int>(value);
  } else {
    member<float>(*key, def) = static_cast<float>(value);
  }
}

void read_bound_keys(Table& table, void* def, Scope scope, std::vector<BoundFormula>* formulas) {
  read_bound_keys(table, table.declared(), def, scope, formulas);
}

void read_bound_keys(Table& table, std::span<const Key> keys, void* def, Scope scope,
                     std::vector<BoundFormula>* formulas) {
  BoundReader{scope, formulas}.read_all(table, keys, def);
}

}  // namespace anima::detail
