#include "asset/read/read_waivers.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace anima::detail {

void read_waivers(Table& owner) {
  const Field field = owner["waive"];
  if (!field) return;
  if (!field.is(Node::Kind::table))
    return field.mismatch(R"(a table such as { flashing = "why" })");
  const schema::Table& checks =
      *std::ranges::find(owner.declared(), "waive", &schema::Key::name)->inner;
  Table table(field, checks, field.subject());
  for (const schema::Key& check : checks.keys) {
    const Field reason = table[check.name];
    const std::size_t errors = table.report().errors();
    if (reason && trim(reason.prose()).empty() && errors == table.report().errors()) {
      reason.fault("needs a reason");
    }
  }
  table.finish();
}

}  // namespace anima::detail
