#include "base/region.h"

#include <stdlib.h>
#include <sys/mman.h>

struct RegionBlock {
    _Alignas(16) RegionBlock *previous;
    RegionBlock *next;
    size_t size;
};

enum { FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 16 << 20, PAGE = 4096, HUGE_PAGE = 2 << 20 };

void region_init(Region *region, Budget *budget) {
    *region = (Region){.budget = budget, .chunk_size = FIRST_CHUNK};
}

void region_drop(Region *region) {
    for (RegionBlock *block = region->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    region->budget->memory -= region->bytes;
    region->budget->freed += region->bytes;
    region_init(region, region->budget);
}

/* Page faults and TLB misses are most of the cost of a large table. */
static void prefer_huge_pages(RegionBlock *block) {
#if defined(MADV_HUGEPAGE) && !defined(__EMSCRIPTEN__)
    size_t lead = (uintptr_t)block % PAGE;
    if (block->size >= 2 * (size_t)HUGE_PAGE)
        madvise((char *)block - lead, lead + sizeof(RegionBlock) + block->size, MADV_HUGEPAGE);
#else
    (void)block;
#endif
}

static void *link_block(Region *region, RegionBlock *block, size_t size) {
    *block = (RegionBlock){.next = region->blocks, .size = size};
    if (block->next)
        block->next->previous = block;
    region->blocks = block;
    region->bytes += sizeof(RegionBlock) + size;
    region->budget->memory += sizeof(RegionBlock) + size;
    prefer_huge_pages(block);
    return block + 1;
}

static void unlink_block(Region *region, RegionBlock *block) {
    *(block->previous ? &block->previous->next : &region->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    region->bytes -= sizeof(RegionBlock) + block->size;
    region->budget->memory -= sizeof(RegionBlock) + block->size;
}

static void expect(Region *region, size_t more, size_t size) {
    budget_expect(region->budget, more);
    if (size > SIZE_MAX / 2)
        budget_stop(region->budget, STOP_EXHAUSTED);
}

/* Sixteen sizes to each doubling, so that the hole left by a block fits a slightly larger one. */
static size_t rounded(size_t size) {
    if (REGION_SMALL == 0 || size > LARGEST_CHUNK)
        return size;
    size_t step = (size_t)1 << (59 - __builtin_clzll(size));
    return (size + step - 1) & ~(step - 1);
}

static void *new_block(Region *region, size_t size, bool zeroed) {
    size = rounded(size);
    expect(region, size, size);
    RegionBlock *block = zeroed ? calloc(1, sizeof(RegionBlock) + size) : malloc(sizeof(RegionBlock) + size);
    if (!block)
        budget_stop(region->budget, STOP_EXHAUSTED);
    return link_block(region, block, size);
}

void *region_alloc_slow(Region *region, size_t size) {
    if (size > REGION_SMALL || REGION_SMALL == 0)
        return new_block(region, size, false);
    char *chunk = new_block(region, region->chunk_size, false);
    region->next = chunk + size;
    region->end = chunk + region->chunk_size;
    if (region->chunk_size < LARGEST_CHUNK)
        region->chunk_size *= 2;
    return chunk;
}

void region_release_block(Region *region, void *piece) {
    RegionBlock *block = (RegionBlock *)piece - 1;
    unlink_block(region, block);
    region->budget->freed += block->size;
    free(block);
}

void *region_resize(Region *region, void *piece, size_t old_size, size_t new_size) {
    if (old_size <= REGION_SMALL || new_size <= REGION_SMALL) {
        void *moved = region_alloc(region, new_size);
        if (old_size)
            memcpy(moved, piece, old_size < new_size ? old_size : new_size);
        region_release(region, piece, old_size);
        return moved;
    }
    RegionBlock *block = (RegionBlock *)piece - 1;
    old_size = block->size;
    new_size = rounded(new_size);
    expect(region, new_size > old_size ? new_size - old_size : 0, new_size);
    unlink_block(region, block);
    RegionBlock *moved = realloc(block, sizeof(RegionBlock) + new_size);
    if (!moved) {
        link_block(region, block, old_size);
        budget_stop(region->budget, STOP_EXHAUSTED);
    }
    region->budget->freed += old_size;
    return link_block(region, moved, new_size);
}

void *region_array(Region *region, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        budget_stop(region->budget, STOP_EXHAUSTED);
    if (bytes > REGION_SMALL)
        return new_block(region, bytes, true);
    return memset(region_alloc(region, bytes), 0, bytes);
}

void *region_copy(Region *region, const void *bytes, size_t size) {
    void *copy = region_alloc(region, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *region_string(Region *region, const char *bytes, size_t length) {
    char *copy = region_alloc(region, length + 1);
    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}
