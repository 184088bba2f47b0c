// Memory for tensors. Growing the memory detaches every view of it, so it can be pinned while one is lent out.
#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "boundary.hpp"
#include "kernels/copy_axes.hpp"
#include "scratch.hpp"

namespace shapewright::bindings {
namespace {

/// What is kept free for the plans that are made while the memory is pinned.
constexpr std::size_t kHeadroom = 2 << 20;

int pins = 0;

std::uintptr_t allocate(double bytes) {
  void* memory = nullptr;
  if (bytes >= SIZE_MAX || posix_memalign(&memory, kernels::kCacheLine, static_cast<std::size_t>(bytes) + 1) != 0) {
    fail(ErrorCode::LimitExceeded, "there is no room for a tensor of ", static_cast<std::int64_t>(bytes), " bytes: ",
         pins > 0 ? "WebAssembly memory cannot grow during borrow(), so create the tensor before it"
                  : "WebAssembly memory holds at most 4 GiB, so call dispose() on the tensors you no longer need");
  }
  return reinterpret_cast<std::uintptr_t>(memory);
}

void release(std::uintptr_t address) { std::free(pointerTo(address)); }

void pin() {
  if (pins == 0) {
    void* volatile headroom = std::malloc(kHeadroom);
    std::free(headroom);
  }
  ++pins;
}

void unpin() { --pins; }

}  // namespace

// The linker sends the allocator's calls of `sbrk` here.
// NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr)
extern "C" void* __real_sbrk(std::intptr_t increment);
extern "C" void* __wrap_sbrk(std::intptr_t increment) {
  const std::size_t room = emscripten_get_heap_size() - reinterpret_cast<std::uintptr_t>(__real_sbrk(0));
  if (pins > 0 && static_cast<std::size_t>(increment) > room) return reinterpret_cast<void*>(-1);
  return __real_sbrk(increment);
}
// NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr)

EMSCRIPTEN_BINDINGS(memory) {
  emscripten::function("allocate", guarded<allocate>);
  emscripten::function("release", &release);
  emscripten::function("pin", &pin);
  emscripten::function("unpin", &unpin);
}

}  // namespace shapewright::bindings
