// Smaller stand-ins for what the module would take from the C and C++ libraries.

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

// Only a machine's expressions use these, and JavaScript has them already.
[[clang::import_module("Math"), clang::import_name("sin")]] double math_sin(double angle);
[[clang::import_module("Math"), clang::import_name("pow")]] double math_pow(double base,
                                                                            double power);
double sin(double angle) { return math_sin(angle); }
double pow(double base, double power) { return math_pow(base, power); }
#endif
}
