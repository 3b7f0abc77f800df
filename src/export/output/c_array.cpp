#include "export/output/c_array.hpp"

#include "asset/toml/statements.hpp"
#include "core/text.hpp"

namespace anima::exports {
namespace {

/// Each has a space on both sides. Those that begin with `_` need no place here.
constexpr std::string_view taken_words =
    // The keywords of C++26 and C23, and the operators that are words.
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires restrict return short signed sizeof static static_assert"
    " static_cast struct switch template this thread_local throw true try typedef typeid typename"
    " typeof typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq"
    // What compilers define with no header at all.
    " main std linux unix i386 WIN32"
    // What any file that includes Anima has already.
    " anima NULL EOF FILE errno stdin stdout stderr size_t ptrdiff_t intptr_t uintptr_t"
    " int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ";

bool is_taken(const std::string& name) {
  return taken_words.find(' ' + name + ' ') != std::string_view::npos;
}

}  // namespace

std::string array_name(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (detail::is_letter(c) || detail::is_digit(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (is_taken(name)) return name + "_pack";
  return name.empty() || detail::is_digit(name.front()) ? "anima_" + name : name;
}

Result<void> write_c_array(const Sink& sink, std::string_view bytes, const std::string& name) {
  constexpr std::size_t per_line = 24;
  std::string text =
      "/* An Anima pack, written by `anima pack`. In C++:\n"
      "     anima::Library::from_pack(" +
      name +
      ") */\n"
      "#pragma once\n\n"
      "#ifdef __cplusplus\nalignas(4) inline\n#else\n_Alignas(4) static\n#endif\n"
      "const unsigned char " +
      name + '[' + std::to_string(bytes.size()) + "] = {\n";
  for (std::size_t at = 0; at < bytes.size(); at += per_line) {
    for (const char byte : bytes.substr(at, per_line)) {
      text.append(std::to_string(static_cast<unsigned char>(byte))) += ',';
    }
    if (!sink(text + '\n')) return write_failed();
    text.clear();
  }
  return sink("};\n") ? Result<void>() : write_failed();
}

}  // namespace anima::exports
