/* An int that threads share. It guards no other memory, so loads and stores need only be whole. */

#ifndef FREECELL_SHARING_H
#define FREECELL_SHARING_H

#if defined(__GNUC__)
static inline int fc_load_shared(int *shared) { return __atomic_load_n(shared, __ATOMIC_RELAXED); }
static inline void fc_store_shared(int *shared, int value) { __atomic_store_n(shared, value, __ATOMIC_RELAXED); }
#else
static inline int fc_load_shared(int *shared) { return *(volatile int *) shared; }
static inline void fc_store_shared(int *shared, int value) { *(volatile int *) shared = value; }
#endif

#endif
