// The one file that knows toml++.

#include "asset/toml/toml_parser.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>
#include <vector>

#include "asset/toml/sections.hpp"

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
// For inline tables over several lines, with trailing commas.
#define TOML_ENABLE_UNRELEASED_FEATURES 1
// The value inside 16 levels of brackets counts as one more.
#define TOML_MAX_NESTED_VALUES 17
// It would otherwise make a stream for every number.
#ifdef __cpp_lib_to_chars
#define TOML_FLOAT_CHARCONV 1
#endif
// It asserts things that bad input makes false, such as that a key follows `[`, and goes on to
// report them properly. With NDEBUG it would let the compiler assume them, whatever is set here.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
// A game may use toml++ too, with other options; its copy and ours must not share symbols.
#define toml anima_toml
#include <toml++/toml.h>

namespace anima::detail {
namespace {

/// A section is named for the lines before it, and toml++ hands that name to all that it makes.
toml::table parse_section(const Section& section) {
  return toml::parse(with_stand_ins(section.text), std::to_string(section.lines_before));
}

/// Turns the parser's lines and characters into bytes.
class Offsets {
 public:
  explicit Offsets(std::string_view text) : size_(text.size()) {
    std::uint32_t characters = 0;
    for (const char byte : text) {
      if (continues_character(byte)) {
        extra_bytes_.push_back(characters);
      } else {
        ++characters;
        if (byte == '\n') line_starts_.push_back(characters);
      }
    }
  }

  /// `lines_before` is of the section that `position` counts from.
  [[nodiscard]] std::uint32_t at(toml::source_position position, std::size_t lines_before) const {
    const std::size_t line =
        std::clamp<std::size_t>(lines_before + position.line, 1, line_starts_.size());
    const std::size_t character = line_starts_[line - 1] + std::max(position.column, 1U) - 1;
    const auto extra = std::upper_bound(extra_bytes_.begin(), extra_bytes_.end(), character);
    return static_cast<std::uint32_t>(std::min(size_, character + (extra - extra_bytes_.begin())));
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }

  [[nodiscard]] Span of(const toml::source_region& region) const {
    std::size_t lines_before = 0;
    if (const auto& name = region.path) {
      std::from_chars(name->data(), name->data() + name->size(), lines_before);
    }
    return {at(region.begin, lines_before), at(region.end, lines_before)};
  }

 private:
  std::size_t size_;
  /// In characters.
  std::vector<std::uint32_t> line_starts_{0};
  /// For each byte that continues a character, how many characters have begun by then.
  std::vector<std::uint32_t> extra_bytes_;
};

/// Joins parsed sections into one table, by TOML's rules for what may be added to. It throws a
/// `TomlError` for what may not.
class Joiner {
 public:
  Joiner(std::string_view text, const Offsets& offsets, toml::table& root)
      : text_(text), offsets_(offsets), root_(root), current_(&root) {}

  void add(const Section& section) {
    toml::table parsed = parse_section(section);
    if (section.has_header) {
      current_ = &follow_header(root_, parsed);
    } else {
      add_entries(*current_, parsed);
    }
  }

 private:
  /// How a table came to be. In `[a.b]`, `a` is implied and `b` is declared.
  enum class Making { closed, dotted, implied, declared };

  /// Values and inline tables are closed. A list of `[[headers]]` is declared.
  [[nodiscard]] Making making_of(const toml::key& key, const toml::node& node) const {
    const char after_key = text_[text_.find_first_of("].=", offsets_.of(key.source()).end)];
    if (after_key != '.') return after_key == ']' ? Making::declared : Making::closed;
    return text_[offsets_.of(node.source()).begin] == '[' ? Making::implied : Making::dotted;
  }

  [[noreturn]] void clash(const toml::key& one, const toml::key& other) const {
    throw TomlError{std::max(offsets_.of(one.source()).begin, offsets_.of(other.source()).begin),
                    "cannot redefine '" + without_stand_ins(one.str()) + "'"};
  }

  /// The table that a path goes on in: of a list, the last.
  static toml::table& table_at(toml::node& node) {
    return *(node.is_array() ? node.as_array()->back() : node).as_table();
  }

  /// `from` holds one entry, the next step of a header's path. Gives the table at the path's end.
  toml::table& follow_header(toml::table& into, toml::table& from) {
    const auto [key, node] = *from.begin();
    const bool is_last = making_of(key, node) == Making::declared;
    const auto old = into.find(key);
    if (old == into.end()) {
      toml::table& added = table_at(into.insert(key, std::move(node)).first->second);
      return is_last ? added : end_of_path(added);
    }
    const Making making = making_of(old->first, old->second);
    if (making == Making::closed) clash(key, old->first);
    if (!is_last) return follow_header(table_at(old->second), table_at(node));
    if (node.is_array() && old->second.is_array()) {
      old->second.as_array()->push_back(std::move(table_at(node)));
      return table_at(old->second);
    }
    if (node.is_array() || making != Making::implied) clash(key, old->first);
    // The declared table takes the place of the implied one, so that it points at its own header.
    add_entries(table_at(old->second), table_at(node));
    table_at(node).clear();
    add_entries(table_at(node), table_at(old->second));
    into.erase(old);
    return table_at(into.insert(key, std::move(node)).first->second);
  }

  toml::table& end_of_path(toml::table& implied) const {
    const auto [key, node] = *implied.begin();
    return making_of(key, node) == Making::declared ? table_at(node) : end_of_path(table_at(node));
  }

  void add_entries(toml::table& into, toml::table& from) const {
    const auto is_open = [](Making making) {
      return making == Making::dotted || making == Making::implied;
    };
    for (auto&& [key, node] : from) {
      const auto old = into.find(key);
      if (old == into.end()) {
        into.insert(key, std::move(node));
      } else if (is_open(making_of(key, node)) && is_open(making_of(old->first, old->second))) {
        add_entries(table_at(old->second), table_at(node));
      } else {
        clash(key, old->first);
      }
    }
  }

  std::string_view text_;
  const Offsets& offsets_;
  toml::table& root_;
  /// The table of the last header.
  toml::table* current_;
};

toml::table join_sections(std::string_view text, const Offsets& offsets) {
  toml::table root;
  Joiner joiner(text, offsets, root);
  for (const Section& section : split_into_sections(text)) joiner.add(section);
  return root;
}

/// Copies toml++'s tree into a `Document`.
class Converter {
 public:
  Converter(std::string_view text, const Offsets& offsets, Document& document)
      : text_(text), offsets_(offsets), document_(document) {}

  void convert(const toml::node& from, Node& to) {
    to.span = offsets_.of(from.source());
    if (const toml::table* table = from.as_table()) {
      convert_table(*table, to);
    } else if (const toml::array* array = from.as_array()) {
      to.kind = Node::Kind::list;
      Node* items = make_items(to, array->size());
      for (const toml::node& item : *array) convert(item, *items++);
      to.has_header = to.size > 0 && to.items().front().has_header;
      if (to.has_header) to.span = to.items().front().span;
    } else if (const auto* text = from.as_string()) {
      to.kind = Node::Kind::text;
      to.value = intern(without_stand_ins(text->get()));
    } else if (const auto* truth = from.as_boolean()) {
      to.kind = Node::Kind::boolean;
      to.value = truth->get() ? 1.0 : 0.0;
    } else if (from.is_number()) {
      to.kind = Node::Kind::number;
      to.value = from.is_integer() ? static_cast<double>(from.as_integer()->get())
                                   : from.as_floating_point()->get();
    } else {
      to.kind = Node::Kind::date;
    }
  }

 private:
  void convert_table(const toml::table& from, Node& to) {
    to.kind = Node::Kind::table;
    to.has_header = !from.is_inline() && text_.substr(to.span.begin).starts_with('[');
    if (to.has_header) {
      // The parser stretches a header's region over the values under it.
      const std::size_t close = std::min(text_.find(']', to.span.begin), text_.size() - 1);
      to.span.end = static_cast<std::uint32_t>(close + (text_.substr(close, 2) == "]]" ? 2 : 1));
    }
    Node* const items = make_items(to, from.size());
    Node* item = items;
    for (const auto& [key, value] : from) {
      convert(value, *item);
      item->folded_key = folded(key.str());
      item->key_span = item->has_header ? item->span : offsets_.of(key.source());
      ++item;
    }
    std::sort(items, item,
              [](const Node& a, const Node& b) { return a.span.begin < b.span.begin; });
  }

  /// Most keys come many times in a file.
  const std::string* folded(std::string_view key) {
    const std::string*& known = folded_keys_[key];
    if (known == nullptr) known = intern(fold_word(without_stand_ins(key)));
    return known;
  }

  const std::string* intern(const std::string& text) {
    return &*document_.strings.insert(text).first;
  }

  /// Small runs of nodes share a block, which never grows past the room that it began with.
  Node* make_items(Node& parent, std::size_t count) {
    const std::size_t block_size = std::clamp<std::size_t>(text_.size() / 32, 8, 1024);
    auto& blocks = document_.blocks;
    if (blocks.empty() || blocks.back().capacity() - blocks.back().size() < count) {
      blocks.emplace_back().reserve(std::max(count, block_size));
    }
    std::vector<Node>& block = blocks.back();
    block.resize(block.size() + count);
    Node* const items = block.data() + (block.size() - count);
    parent.value = static_cast<const Node*>(items);
    parent.size = static_cast<std::uint32_t>(count);
    return items;
  }

  std::string_view text_;
  const Offsets& offsets_;
  Document& document_;
  std::unordered_map<std::string_view, const std::string*> folded_keys_;
};

toml::table parse_tables(std::string_view text, const Offsets& offsets) {
  if (text.size() <= most_whole_bytes) {
    try {
      return toml::parse(with_stand_ins(text));
    } catch (const toml::parse_error&) {
      // Sections show better where a clash is, and the same mistake gets one message at any size.
      return join_sections(text, offsets);
    }
  }
  return join_sections(text, offsets);
}

/// "Error while parsing X: what went wrong", without its first half.
std::string cause_of(std::string_view description) {
  const std::size_t colon = description.find(": ");
  return without_stand_ins(description.substr(colon == std::string_view::npos ? 0 : colon + 2));
}

}  // namespace

std::optional<TomlError> parse_toml(std::string_view text, Document* document) {
  const Offsets offsets(text);
  try {
    const toml::table root = parse_tables(text, offsets);
    if (document == nullptr) return std::nullopt;
    Converter(text, offsets, *document).convert(root, document->root);
    if (!document->root.has_header) document->root.span.end = offsets.size();
    return std::nullopt;
  } catch (const toml::parse_error& error) {
    return TomlError{offsets.of(error.source()).begin, cause_of(error.description())};
  } catch (const TomlError& clash) {
    return clash;
  }
}

}  // namespace anima::detail
