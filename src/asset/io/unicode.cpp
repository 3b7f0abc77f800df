#include "asset/io/unicode.hpp"

#include <locale>

#include "core/utf8.hpp"

// Newer standard libraries deprecate these facets, and have nothing in their place yet.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

namespace anima::detail {
namespace {

/// The standard facets are the same in every locale, and only a derived one can be destroyed.
template <class Unit>
struct Codec : std::codecvt<Unit, char8_t, std::mbstate_t> {};

template <class Unit>
std::basic_string<Unit> decode(std::string_view utf8) {
  std::basic_string<Unit> units(utf8.size(), 0);
  Unit* to = units.data();
  while (!utf8.empty()) {
    const std::size_t valid = valid_utf8_length(utf8);
    const auto* from = reinterpret_cast<const char8_t*>(utf8.data());
    std::mbstate_t state{};
    Codec<Unit>().in(state, from, from + valid, from, to, units.data() + units.size(), to);
    if (valid == utf8.size()) break;
    *to++ = 0xfffd;
    utf8.remove_prefix(valid + 1);
  }
  units.resize(static_cast<std::size_t>(to - units.data()));
  return units;
}

template <class Unit>
std::string encode(std::basic_string_view<Unit> units) {
  std::u8string utf8(4 * units.size(), 0);
  char8_t* to = utf8.data();
  const Unit* const end = units.data() + units.size();
  for (const Unit* from = units.data(); from != end; ++from) {
    std::mbstate_t state{};
    Codec<Unit>().out(state, from, end, from, to, utf8.data() + utf8.size(), to);
    if (from == end) break;
    *to++ = 0xff;
  }
  return {utf8.data(), to};
}

}  // namespace

std::u16string utf16_of(std::string_view utf8) { return decode<char16_t>(utf8); }
std::u32string utf32_of(std::string_view utf8) { return decode<char32_t>(utf8); }
std::string utf8_of(std::u16string_view units) { return encode(units); }
std::string utf8_of(std::u32string_view characters) { return encode(characters); }

}  // namespace anima::detail
