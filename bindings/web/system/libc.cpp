// Smaller stand-ins for what the module would take from the C and C++ libraries. The imports are
// given by src/runtime.js.

#include <cstddef>
#include <new>

// The C++ library prints a message before it aborts, which would bring in printf and a file system.
// These only trap, and JavaScript sees an error.
#ifdef _LIBCPP_VERSION
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
#endif

extern "C" {

[[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }

#ifdef __wasm__
// Each is one instruction.
void* memcpy(void* to, const void* from, std::size_t size) {
  return __builtin_memcpy(to, from, size);
}
void* memmove(void* to, const void* from, std::size_t size) {
  return __builtin_memmove(to, from, size);
}
void* memset(void* to, int byte, std::size_t size) { return __builtin_memset(to, byte, size); }

// The library's own go a word at a time, which names and messages are too short to gain from.
std::size_t strlen(const char* text) {
  std::size_t size = 0;
  while (text[size] != 0) ++size;
  return size;
}
void* memchr(const void* bytes, int wanted, std::size_t size) {
  for (auto* at = static_cast<const unsigned char*>(bytes); size != 0; --size, ++at) {
    if (*at == static_cast<unsigned char>(wanted)) return const_cast<unsigned char*>(at);
  }
  return nullptr;
}

// JavaScript's `%` is exact, as C's is. So is a float's remainder, worked out in doubles.
[[clang::import_module("Math"), clang::import_name("fmod")]] double math_fmod(double a, double b);
double fmod(double a, double b) { return math_fmod(a, b); }
float fmodf(float a, float b) { return static_cast<float>(math_fmod(a, b)); }

// Halves go away from zero. The fraction is exact, where adding a half might round up.
double round(double x) {
  const double whole = __builtin_trunc(x);
  return __builtin_fabs(x - whole) >= 0.5 ? whole + __builtin_copysign(1, x) : whole;
}
float roundf(float x) { return static_cast<float>(round(x)); }

// Only a machine's expressions use these, and JavaScript has them already.
[[clang::import_module("Math"), clang::import_name("sin")]] double math_sin(double angle);
[[clang::import_module("Math"), clang::import_name("pow")]] double math_pow(double base,
                                                                            double power);
double sin(double angle) { return math_sin(angle); }
double pow(double base, double power) { return math_pow(base, power); }
#endif
}
