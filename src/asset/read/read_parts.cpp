#include <algorithm>
#include <charconv>
#include <optional>
#include <unordered_map>

#include "asset/diagnostics/limits.hpp"
#include "asset/font/text_plan.hpp"
#include "asset/read/blueprint.hpp"
#include "core/text.hpp"
#include "library/schema/part_keys.hpp"

namespace anima::detail {
namespace {

constexpr Allowed copies = schema::part.find("repeat")->allowed;

Number read_repeat(const Field& field, Scope scope) {
  // Knobs may take a part away altogether, but a written zero is a slip.
  Allowed allowed = copies;
  if (field.is(Node::Kind::text)) allowed.low = 0;
  return field.formula(allowed, 1, scope);
}

/// Makes copies of a text that is split. False if it cannot have them.
bool read_split(const Field& split, bool is_root, PartPlan& plan) {
  if (is_root) {
    split.fault("cannot be given: the root cannot be split",
                "put a part with only a name above it");
  } else if (plan.repeat) {
    split.fault("cannot be given with \"repeat\"");
  } else {
    plan.split = true;
    plan.repeat = Number{1};
    return true;
  }
  plan.shape = {};
  return false;
}

PartPlan read_part(const Field& field, PaintReader& painter, Blueprint& blueprint) {
  Table table(field, schema::part, "a part");
  PartPlan plan;
  plan.origin = table.origin();
  plan.name = table.take_name();
  if (plan.name.empty()) blueprint.parts_in_doubt = true;
  const bool is_root = blueprint.parts.empty();
  if (const Field parent = table["parent"]; !parent.name().empty() && is_root) {
    parent.fault("cannot be given: the first part is the root, and has none");
  }

  Scope scope{.rand = true, .knobs = blueprint.family.has_value()};
  if (const Field repeat = table["repeat"]; repeat.origin()) {
    const std::size_t errors = table.report().errors();
    if (is_root) {
      repeat.fault("cannot be given: the root cannot repeat",
                   "put a part with only a name above it");
    } else {
      plan.repeat = read_repeat(repeat, scope);
    }
    if (!repeat || errors != table.report().errors()) blueprint.parts_in_doubt = true;
    scope.copies = true;
  }
  const Field chain = table["chain"];
  plan.chain = chain.flag();
  if (plan.chain && !scope.copies) chain.fault("needs \"repeat\"");

  const std::size_t errors_before = table.report().errors();
  plan.shape = read_shape(table, table["shape"], scope);
  const bool sound = errors_before == table.report().errors();
  if (plan.shape.text && plan.shape.text->split != TextSplit::none) {
    scope.copies = true;
    const Field split{table, plan.origin["split"].node, "split"};
    if (!read_split(split, is_root, plan)) blueprint.parts_in_doubt = true;
  } else if (!sound && plan.origin["split"]) {
    scope.copies = blueprint.parts_in_doubt = true;
  }
  const Field fill = table["fill"];
  plan.fill = read_ink(fill, table["gradient"], painter, scope);
  read_bound_keys(table, schema::plain_part_keys, &plan.fixed, scope, &plan.formulas);
  if (table.has_unread_keys()) plan.look = read_look(table, plan.shape, sound, painter, scope);
  table.finish();
  return plan;
}

/// Turns the names that parts call each other by into links.
class PartLinker {
 public:
  PartLinker(Blueprint& blueprint, Report& report)
      : blueprint_(blueprint), parts_(blueprint.parts), report_(report) {}

  void link() {
    for (std::size_t i = 0; i < parts_.size(); ++i) enter(i);
    for (PartPlan& part : parts_) {
      part.namesake = find_copy(part.name);
      if (&part != &parts_.front()) part.parent = find_link(part, "parent").value_or(PartLink{0});
      if (part.look) part.mask = find_link(part, "mask").value_or(PartLink{});
    }
  }

 private:
  void enter(std::size_t index) {
    const PartPlan& part = parts_[index];
    if (part.name.empty()) return;
    const auto [first, added] = named_.try_emplace(part.name, static_cast<int>(index));
    if (added) return;
    blueprint_.parts_in_doubt = true;
    report_.error(name_place(part.origin),
                  "duplicate part name " + in_quotes(part.name) + " in " + blueprint_.subject,
                  "the first is at " + spell_place(name_place(parts_[first->second].origin)));
  }

  [[nodiscard]] PartLink find_copy(std::string_view name) const {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return {};
    const std::string_view digits = name.substr(dot + 1);
    int copy = -1;
    std::from_chars(digits.data(), digits.data() + digits.size(), copy);
    const auto found = named_.find(name.substr(0, dot));
    if (copy < 0 || digits != std::to_string(copy) || found == named_.end()) return {};
    return parts_[found->second].repeat ? PartLink{found->second, copy} : PartLink{};
  }

  /// The part that its `parent` or its `mask` names.
  [[nodiscard]] std::optional<PartLink> find_link(const PartPlan& part, const char* key) {
    const Origin written = part.origin[key];
    const std::string_view name = written ? written.node->text() : "";
    if (trim(name).empty()) return std::nullopt;
    if (const auto found = named_.find(name); found != named_.end()) return PartLink{found->second};
    if (const PartLink copy = find_copy(name); copy.part >= 0) return copy;
    std::vector<std::string_view> others;
    for (const PartPlan& other : parts_) {
      if (report_.full()) break;
      if (&other != &part) others.emplace_back(other.name);
    }
    report_.error(written.place(),
                  "part " + in_quotes(part.name) + " has no " + key + " called " + in_quotes(name),
                  did_you_mean(name, others));
    return std::nullopt;
  }

  Blueprint& blueprint_;
  std::vector<PartPlan>& parts_;
  Report& report_;
  std::unordered_map<std::string_view, int> named_;
};

/// Those that are written, and those of its art.
std::vector<Field> part_tables(Table& table, PaintReader& painter, Blueprint& blueprint) {
  if (!table["art"].origin()) {
    if (const Field view = table["view"])
      view.fault("needs \"art\"", "a path's view goes in its part");
    return table.required("part").some_tables(max_parts, copies.limit_of);
  }
  blueprint.art = read_art(table, table["part"].tables(max_parts, copies.limit_of));
  blueprint.parts_in_doubt = blueprint.art == nullptr;
  std::vector<Field> fields;
  if (!blueprint.art) return fields;
  blueprint.paints.merge(painter.paints({table, blueprint.art->paints, "paints"}));
  for (const Node* part : blueprint.art->parts) fields.emplace_back(table, part, "part");
  return fields;
}

}  // namespace

void read_parts(Table& table, PaintReader& painter, Blueprint& blueprint) {
  const std::vector<Field> fields = part_tables(table, painter, blueprint);
  blueprint.parts.reserve(fields.size());
  for (const Field& field : fields) blueprint.parts.push_back(read_part(field, painter, blueprint));
  PartLinker(blueprint, table.report()).link();
}

}  // namespace anima::detail
