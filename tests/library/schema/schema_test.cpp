// The schema, held to the manual and to the definitions that its keys are bound to.

#include "library/schema/schema.hpp"

#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "asset/diagnostics/report.hpp"
#include "core/text.hpp"
#include "library/pack/record_writer.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

namespace schema = detail::schema;
using schema::Key;
using schema::Presence;
using schema::Type;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> pieces;
  std::istringstream in(text);
  for (std::string piece; std::getline(in, piece, separator);) {
    pieces.emplace_back(detail::trim(piece));
  }
  return pieces;
}

/// By the first cell of a table's head: by each key in a row's first cell, the row's second.
std::map<std::string, std::map<std::string, std::string>> tables_of_the_manual() {
  std::map<std::string, std::map<std::string, std::string>> tables;
  for (const std::string page : {"format", "sound", "player", "shapes", "text"}) {
    std::string head;
    for (std::string line : split(read_file(source_path("docs/" + page + ".md")), '\n')) {
      std::erase(line, '`');
      const std::vector<std::string> cells = split(line, '|');
      if (!line.starts_with('|')) {
        head.clear();
      } else if (head.empty()) {
        head = cells.at(1);
      } else if (!cells.at(1).starts_with('-')) {
        for (const std::string& table : split(head, ',')) {
          for (const std::string& key : split(cells[1], ',')) tables[table][key] = cells.at(2);
        }
      }
    }
  }
  return tables;
}

std::string spelled_default(const Key& key) {
  if (!key.fallback_toml.empty()) return std::string(key.fallback_toml);
  if (key.type == Type::flag) return "false";
  if (key.type == Type::word)
    return detail::in_quotes(key.words[static_cast<std::size_t>(key.fallback)]);
  return detail::spell_number(key.fallback);
}

void expect_documented(const schema::Table& table, const std::string& path, bool many) {
  static const auto manual = tables_of_the_manual();
  const std::string head = many ? "[[" + path + "]]" : '[' + path + ']';
  ASSERT_TRUE(manual.contains(head)) << "the manual has no table headed " << head;
  std::map<std::string, std::string> rows = manual.at(head);
  for (const Key& key : table.keys) {
    const std::string name(key.name);
    SCOPED_TRACE(head + ' ' + name);
    EXPECT_FALSE(key.help.empty());
    // docs/checks.md gives the keys of every `waive` in one table.
    if (key.inner != nullptr && name != "waive")
      expect_documented(*key.inner, path + '.' + name, key.type == Type::tables);
    const auto row = rows.extract(name);
    if (!row) {
      EXPECT_NE(key.inner, nullptr) << "the manual lacks it";
    } else if (key.presence == Presence::defaulted) {
      EXPECT_EQ(row.mapped(), spelled_default(key));
    } else {
      EXPECT_EQ(row.mapped() == "required", key.presence == Presence::required);
    }
  }
  for (const auto& row : rows) ADD_FAILURE() << head << " has no key " << row.first;
}

TEST(Schema, HasTheKeysAndDefaultsThatTheManualGives) {
  for (const Key& kind : schema::file.keys) {
    // The manual gives a family as a figure with members.
    if (kind.inner == nullptr || kind.name == "family") continue;
    expect_documented(*kind.inner, std::string(kind.name), kind.type == Type::tables);
  }
  expect_documented(schema::member, "family.member", true);
}

TEST(Schema, HasTheShapesThatTheManualGives) {
  const std::map<std::string, std::string> rows = tables_of_the_manual().at("shape");
  EXPECT_EQ(rows.size(), schema::shapes.size());
  for (const schema::Table& shape : schema::shapes) {
    for (const Key& key : shape.keys) {
      std::string wanted(key.name);
      if (key.slider.step > 0) wanted += " (" + spelled_default(key);
      EXPECT_NE(rows.at(std::string(shape.noun)).find(wanted), std::string::npos) << wanted;
    }
  }
}

/// Treats every key as a later one, which a pack stores only if it is not at its default.
template <class Def>
void expect_starts_at_defaults(const schema::Table& table) {
  const Def def;
  for (Key key : table.keys) {
    key.format = 2;
    const schema::Table alone{table.noun, {&key, 1}};
    EXPECT_EQ(detail::pack::Record{}.named_keys(alone, &def).bytes(), "") << key.name;
  }
}

TEST(Schema, GivesTheDefaultsThatDefinitionsStartWith) {
  expect_starts_at_defaults<detail::PartDef>(schema::part);
  expect_starts_at_defaults<detail::SwayDef>(schema::sway);
  expect_starts_at_defaults<detail::ConstraintDef>(schema::constraint);
  expect_starts_at_defaults<detail::LayerDef>(schema::layer);
  expect_starts_at_defaults<detail::ClipDef>(schema::clip);
  expect_starts_at_defaults<detail::TrackDef>(schema::track);
  expect_starts_at_defaults<detail::BurstDef>(schema::burst);
  expect_starts_at_defaults<detail::VoiceDef>(schema::voice);
  expect_starts_at_defaults<detail::PartialDef>(schema::partial);
  expect_starts_at_defaults<detail::NoiseDef>(schema::noise);
}

}  // namespace
}  // namespace anima::testing
