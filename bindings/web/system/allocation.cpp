// The C and C++ libraries' allocation functions, over one `Heap` at the end of the module's memory.

#include <cstddef>
#include <cstdlib>
#include <new>

#include "heap.hpp"

#ifdef __wasm__
namespace {

using anima::web::Heap;

constinit Heap heap;

void* add_pages(std::size_t size) {
  const std::size_t pages_before = __builtin_wasm_memory_grow(0, size / Heap::page);
  if (pages_before == SIZE_MAX) return nullptr;
  return reinterpret_cast<void*>(pages_before * Heap::page);
}

}  // namespace

extern "C" {
void* aligned_alloc(std::size_t alignment, std::size_t size) {
  return heap.allocate(size, alignment, add_pages);
}
void* malloc(std::size_t size) { return aligned_alloc(1, size); }
void free(void* memory) { heap.release(memory); }
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  void* memory = aligned_alloc(static_cast<std::size_t>(alignment), size);
  if (memory == nullptr) __builtin_trap();
  return memory;
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{1}); }
void operator delete(void* memory) noexcept { free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { free(memory); }
#endif
