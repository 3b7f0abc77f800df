#include "asset/import/svg/parse/document.hpp"

#include <charconv>

#include "asset/import/svg/parse/values.hpp"
#include "asset/io/unicode.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

constexpr std::size_t max_attributes = 2'000'000;

/// Counts tags and attributes by their marks, before any takes memory. Comments count too.
void check_count_of_nodes(const SourceFile& file) {
  const std::string& text = file.text();
  Budget elements{max_expanded_items, "elements"};
  Budget attributes{max_attributes, "attributes"};
  std::uint32_t at = 0;
  const auto count = [&] {
    for (; at < text.size(); ++at) {
      if (text[at] == '<' && text[at + 1] != '/') elements.spend(1);
      if (text[at] == '=') attributes.spend(1);
    }
  };
  at_place([&] { return "line " + std::to_string(file.line_at(at)); }, count);
}

/// Illustrator writes a character that an id may not hold as `_x20_`, with its code in hex.
std::string unescaped(std::string_view id) {
  std::string name;
  while (!id.empty()) {
    std::uint32_t code = 0;
    const char* last = id.data() + id.size();
    const char* end =
        id.starts_with("_x") ? std::from_chars(id.data() + 2, last, code, 16).ptr : last;
    if (end != last && *end == '_' && code > 0 && code < 0xd800) {
      name += utf8_of(std::u32string(1, code));
      id = {end + 1, last};
    } else {
      name += id.front();
      id.remove_prefix(1);
    }
  }
  return name;
}

/// The parser leaves a reference to an entity of the DOCTYPE as it is written.
bool has_entity(std::string_view value) {
  const std::size_t start = value.find('&');
  const std::size_t end = value.find_first_of("; \t\r\n=", start);
  return end != std::string_view::npos && value[end] == ';';
}

bool holds_text(std::string_view tag) {
  return tag == "text" || tag == "tspan" || tag == "textPath" || tag == "a" || tag == "flowPara";
}

}  // namespace

std::string_view Element::operator[](std::string_view name) const {
  const auto found = properties.find(name);
  return found != properties.end() ? std::string_view(found->second) : std::string_view();
}

std::string_view Element::href() const {
  for (const auto& [name, value] : properties) {
    if (name == "href" || name.ends_with(":href")) return value;
  }
  return {};
}

std::string Element::label() const {
  for (const std::string_view key : {"inkscape:label", "data-name", "serif:id"}) {
    if (!(*this)[key].empty()) return std::string((*this)[key]);
  }
  return unescaped((*this)["id"]);
}

SvgDocument::SvgDocument(const SourceFile& file) : file_(file) {
  check_count_of_nodes(file);
  const std::string& text = file.text();
  const pugi::xml_parse_result parsed = xml_.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (!parsed) {
    const auto offset = static_cast<std::uint32_t>(parsed.offset);
    const bool at_end =
        text.find('>', offset + 1) == std::string::npos && !trim(text).ends_with("svg>");
    throw Refusal{at_end ? "the file is cut short"
                         : "this is not valid XML: " + to_lower(parsed.description()),
                  "line " + std::to_string(file.line_at(offset))};
  }
  const pugi::xml_node svg = xml_.document_element();
  if (tag_of(svg) != "svg") {
    throw Refusal{"this is not an SVG drawing: its outermost element is " + in_quotes(svg.name()),
                  "line " + std::to_string(line_of(svg))};
  }
  read_style_sheets(svg, 1);
  add(svg, nullptr);
}

int SvgDocument::line_of(pugi::xml_node node) const {
  return file_.line_at(static_cast<std::uint32_t>(node.offset_debug()));
}

void SvgDocument::read_style_sheets(pugi::xml_node node, int depth) {
  const auto place = [&] { return "line " + std::to_string(line_of(node)); };
  at_place(place, [&] { check_nesting(depth); });
  const std::string_view tag = tag_of(node);
  if (tag == "script") leave_out(omissions_, "scripts", place());
  if (tag == "set" || tag.starts_with("animate")) leave_out(omissions_, "SMIL animations", place());
  std::string css;
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element) read_style_sheets(child, depth + 1);
    if (tag == "style") css += child.value();
  }
  at_place(place, [&] {
    for (const std::string_view what : sheet_.add(css)) leave_out(omissions_, what, place());
  });
}

const Element& SvgDocument::add(pugi::xml_node node, const Element* parent) {
  Element& element = elements_.emplace_back(Element{.tag = tag_of(node), .parent = parent});
  element.line = line_of(node);
  if (node.type() != pugi::node_element) {
    element.text = node.value();
    element.bytes = element.text.size();
    if (has_entity(element.text)) leave_out(omissions_, "XML entities", element.place());
    return element;
  }
  at_place([&] { return element.place(); },
           [&] { element.properties = sheet_.properties_of(node); });
  for (const auto& [name, value] : element.properties) {
    element.bytes += name.size() + value.size();
    const bool is_drawn = name.find(':') == std::string::npos && name != "xmlns" && name != "id" &&
                          !name.starts_with("data-") && name != "requiredExtensions";
    if (is_drawn && has_entity(value)) leave_out(omissions_, "XML entities", element.place());
  }
  if (!element["id"].empty()) by_id_.try_emplace(element["id"], &element);
  for (const pugi::xml_node child : node.children()) {
    const bool is_element = child.type() == pugi::node_element;
    if (is_element ? tag_of(child) != "metadata" : holds_text(element.tag)) {
      element.children.push_back(&add(child, &element));
    }
  }
  return element;
}

const Element* SvgDocument::find(std::string_view reference) const {
  if (reference.starts_with("url("))
    reference = unquoted(front(reference, reference.find(')')).substr(4));
  if (!reference.starts_with('#')) return nullptr;
  const auto found = by_id_.find(reference.substr(1));
  return found != by_id_.end() ? found->second : nullptr;
}

}  // namespace anima::detail::art::svg
