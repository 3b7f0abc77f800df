// Brings up QEMU's MPS2 AN500 board as far as the C library's own start.

#include <cstdint>
#include <cstdlib>

extern "C" {

void c_library_start() asm("_start");

[[noreturn]] static void fault() { std::_Exit(70); }

static void reset() {
  constexpr std::uintptr_t coprocessor_access = 0xe000ed88;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a hardware register
  *reinterpret_cast<volatile std::uint32_t*>(coprocessor_access) = 0xfU << 20;  // the FPU, on
#ifdef __arm__
  asm volatile("dsb\n isb");
#endif
  c_library_start();
}

struct Vectors {
  std::uintptr_t stack;
  void (*handlers[6])();
};

extern const Vectors vectors;
[[gnu::used, gnu::section(".vectors")]] const Vectors vectors{
    0x20010000, {reset, fault, fault, fault, fault, fault}};
}
