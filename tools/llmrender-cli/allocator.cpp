// A rendering makes and drops thousands of small tree nodes, and malloc took nearly a third of its time. So the program
// keeps small blocks on free lists of each thread's own, and never hands them back. The packaged allocators that do the
// same take longer to start than one service takes to render. Only optimised builds have this; the library never does.
#ifdef LLMRENDER_OWN_ALLOCATOR

#include <sys/mman.h>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

namespace {

constexpr std::size_t grain = alignof(std::max_align_t);
constexpr std::size_t header_size = sizeof(std::size_t);  // Just before each block: its size in grains, or 0 if large.
constexpr std::size_t most_grains = 512;
constexpr std::size_t chunk_size = std::size_t{64} * 1024;

struct FreeBlock {
  FreeBlock* next;
};

struct Pool {
  std::array<FreeBlock*, most_grains + 1> free_lists;
  std::byte* unused;
  std::size_t unused_size;
};
constinit thread_local Pool pool{};

std::size_t& header_of(void* block) { return static_cast<std::size_t*>(block)[-1]; }

// Aligned as malloc's result is, with room for a header before it.
std::byte* from_malloc(std::size_t size) {
  void* memory = size + grain > size ? std::malloc(size + grain) : nullptr;
  if (!memory) throw std::bad_alloc();
  return static_cast<std::byte*>(memory) + grain;
}

// The threads take their chunks from regions that are one huge page, where the system has those. That is one page
// fault instead of 512.
std::byte* take_chunk() {
  constexpr std::size_t region_size = std::size_t{2} << 20U;
  static constinit std::mutex guard;
  static constinit std::byte* region = nullptr;
  static constinit std::size_t used = region_size;

  const std::scoped_lock lock(guard);
  if (used == region_size) {
    void* memory = std::aligned_alloc(region_size, region_size);
    if (!memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    ::madvise(memory, region_size, MADV_HUGEPAGE);
#endif
    region = static_cast<std::byte*>(memory);
    used = 0;
  }
  return region + std::exchange(used, used + chunk_size);
}

void* carve(std::size_t grains) {
  if (pool.unused_size < grains * grain) {
    pool.unused = take_chunk() + grain;
    pool.unused_size = chunk_size - grain;
  }
  void* block = pool.unused;
  pool.unused += grains * grain;
  pool.unused_size -= grains * grain;
  header_of(block) = grains;
  return block;
}

}  // namespace

void* operator new(std::size_t size) {
  if (size > most_grains * grain - header_size) {
    void* block = from_malloc(size);
    header_of(block) = 0;
    return block;
  }
  // A block's last bytes hold the header of the next.
  const std::size_t grains = (size + header_size + grain - 1) / grain;
  FreeBlock* block = pool.free_lists[grains];
  if (!block) return carve(grains);
  pool.free_lists[grains] = block->next;
  return block;
}

void operator delete(void* block) noexcept {
  if (!block) return;
  const std::size_t grains = header_of(block);
  if (grains == 0) return std::free(static_cast<std::byte*>(block) - grain);
  pool.free_lists[grains] = new (block) FreeBlock{pool.free_lists[grains]};
}

void operator delete(void* block, std::size_t) noexcept { operator delete(block); }

#endif
