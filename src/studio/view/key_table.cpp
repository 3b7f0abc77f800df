#include "studio/view/key_table.hpp"

#include "asset/edit/parsed_toml.hpp"
#include "library/schema/schema.hpp"
#include "studio/view/written_asset.hpp"

namespace anima::studio {
namespace {

namespace schema = detail::schema;
using schema::Key;
using schema::Type;

const char* name_of(Type type) {
  switch (type) {
    case Type::number:
      return "number";
    case Type::pair:
      return "pair";
    case Type::interval:
      return "interval";
    case Type::flag:
      return "flag";
    case Type::word:
      return "word";
    case Type::words:
      return "words";
    case Type::name:
      return "name";
    case Type::names:
      return "names";
    case Type::text:
      return "text";
    case Type::expression:
      return "expression";
    case Type::color:
      return "color";
    case Type::fill:
      return "fill";
    case Type::map:
      return "map";
    case Type::table:
      return "table";
    case Type::tables:
      return "tables";
    default:
      return "list";
  }
}

Json words_of(const Key& key) { return Json::array_t(key.words.begin(), key.words.end()); }

Json row_of(const schema::Table& table) {
  Json keys = Json::array();
  for (const Key& key : table.keys) {
    keys.push_back({{"name", key.name},
                    {"type", name_of(key.type)},
                    {"help", key.help},
                    {"required", key.presence == schema::Presence::required},
                    {"fallback", default_of(key)},
                    {"whole", key.allowed.whole},
                    {"low", key.allowed.low},
                    {"high", key.allowed.high},
                    {"slider", {key.slider.low, key.slider.high, key.slider.step}},
                    {"words", words_of(key)},
                    {"inner", key.inner != nullptr ? row_of(*key.inner) : Json()}});
  }
  return {{"noun", table.noun}, {"keys", keys}};
}

}  // namespace

Json default_of(const Key& key) {
  if (key.presence != schema::Presence::defaulted) return nullptr;
  if (!key.fallback_toml.empty()) {
    const detail::ParsedToml parsed{"a = " + std::string(key.fallback_toml)};
    return parsed.root() ? json_of(*parsed.root()["a"].node) : Json();
  }
  if (key.type == Type::flag) return key.fallback != 0;
  if (!key.words.empty()) return key.words[static_cast<std::size_t>(key.fallback)];
  return exports::number_json(key.fallback, 9);
}

Json key_table() {
  Json shapes = Json::array();
  for (const schema::Table& shape : schema::shapes) shapes.push_back(row_of(shape));
  Json channels = Json::array();
  for (const detail::ChannelInfo& channel : detail::channel_table) {
    const bool adds = channel.combine == detail::Combine::add;
    const bool multiplies = channel.combine == detail::Combine::multiply;
    channels.push_back({{"name", channel.name},
                        {"color", channel.is_color},
                        {"combine", adds ? "add" : (multiplies ? "multiply" : "replace")}});
  }
  return {{"file", row_of(schema::file)}, {"shapes", shapes}, {"channels", channels}};
}

}  // namespace anima::studio
