#include "studio/view/json_schema.hpp"

#include "library/schema/schema.hpp"
#include "studio/view/key_table.hpp"

namespace anima::studio {
namespace {

namespace schema = detail::schema;
using schema::Key;
using schema::Type;

Json exact(double number) { return exports::number_json(number, 9); }

Json typed(const char* type) { return {{"type", type}}; }

Json any_of(Json::array_t choices) { return {{"anyOf", std::move(choices)}}; }

Json one_or_list(const Json& one) { return any_of({one, {{"type", "array"}, {"items", one}}}); }

/// Any number may be an expression in a string.
Json number_schema(const detail::Allowed& allowed) {
  return {{"type", Json::array({allowed.whole ? "integer" : "number", "string"})},
          {"minimum", exact(allowed.low)},
          {"maximum", exact(allowed.high)}};
}

/// A word with a dot, such as the channel `form.NAME`, goes on with a name of the author's.
Json word_schema(const Key& key) {
  Json listed{{"enum", Json::array_t(key.words.begin(), key.words.end())}};
  if (key.name != "channel") return listed;
  return any_of({listed, {{"type", "string"}, {"pattern", "^[a-z_]+\\..+"}}});
}

Json table_schema(const schema::Table& table);

Json value_schema(const Key& key) {
  switch (key.type) {
    case Type::number:
      return number_schema(key.allowed);
    case Type::pair:
    case Type::interval:
      return one_or_list(number_schema(key.allowed));
    case Type::flag:
      return typed("boolean");
    case Type::word:
      return word_schema(key);
    case Type::words:
      return one_or_list(word_schema(key));
    case Type::name:
    case Type::text:
    case Type::color:
      return typed("string");
    case Type::names:
    case Type::fill:
      return one_or_list(typed("string"));
    case Type::expression:
      return {{"type", Json::array({"number", "string", "boolean"})}};
    case Type::list:
      return key.help.starts_with("[[") ? typed("array") : one_or_list(number_schema(key.allowed));
    case Type::map:
      return typed("object");
    case Type::table:
      return table_schema(*key.inner);
    case Type::tables:
      return one_or_list(table_schema(*key.inner));
    default:
      return Json::object();
  }
}

Json key_schema(const Key& key) {
  Json made = value_schema(key);
  // Such a key is a word or a table, as `gradient` is.
  if (key.inner != nullptr && !key.words.empty()) {
    made = any_of({word_schema(key), table_schema(*key.inner)});
  }
  made["description"] = key.help;
  if (Json fallback = default_of(key); !fallback.is_null()) made["default"] = std::move(fallback);
  return made;
}

/// Editors complete only from `properties`, so every shape's keys are listed there, and a rule for
/// each shape then says which of them it takes.
void add_shapes(Json& made, const schema::Table& table) {
  Json& properties = made["properties"];
  Json rules = Json::array();
  for (const schema::Table& shape : schema::shapes) {
    Json own{{"properties", Json::object()}};
    for (const Key& key : shape.keys) {
      own["properties"][key.name] = key_schema(key);
      if (key.presence == schema::Presence::required) own["required"].push_back(key.name);
      if (table.find(key.name) != nullptr) continue;
      Json& description = properties[key.name]["description"];
      description = (description.is_null() ? "" : description.get<std::string>() + "\n\n") +
                    std::string(shape.noun) + ": " + std::string(key.help);
    }
    const Json chosen{{"properties", {{"shape", {{"const", shape.noun}}}}},
                      {"required", Json::array({"shape"})}};
    rules.push_back({{"if", chosen}, {"then", own}});
  }
  for (Json& rule : rules) {
    Json& own = rule["then"]["properties"];
    for (const auto& key : properties.items()) {
      if (table.find(key.key()) == nullptr && !own.contains(key.key())) own[key.key()] = false;
    }
  }
  made["allOf"] = std::move(rules);
}

Json table_schema(const schema::Table& table) {
  Json made{{"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
  for (const Key& key : table.keys) {
    made["properties"][key.name] = key_schema(key);
    if (key.presence == schema::Presence::required) made["required"].push_back(key.name);
  }
  if (table.find("shape") != nullptr) add_shapes(made, table);
  return made;
}

}  // namespace

std::string json_schema() {
  Json made{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Anima asset file"}};
  made.update(table_schema(schema::file));
  return exports::json_text(made, 1) + '\n';
}

}  // namespace anima::studio
