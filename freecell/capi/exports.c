/* The functions that libfreecell exports. Each passes its call to the copy of the core that the processor can
   run, so this file must itself be built for the plainest processor. */

#if defined(_WIN32) && defined(FREECELL_SHARED)
#define FREECELL_API __declspec(dllexport)
#elif defined(__GNUC__)
#define FREECELL_API __attribute__((visibility("default")))
#endif

#include "capi/table.h"

extern const fc_table fc_table_baseline;

#if defined(FREECELL_TWO_COPIES)

#include "platform/processor.h"
#include "platform/sharing.h"

extern const fc_table fc_table_avx2;

/* Asking the processor is slow, so the answer is kept. Threads that race here all store the same one. */
static const fc_table *table(void) {
    enum { NOT_ASKED, BASELINE, WITH_AVX2 };
    static int copy = NOT_ASKED;
    if (fc_load_shared(&copy) == NOT_ASKED)
        fc_store_shared(&copy, fc_wants_avx2() ? WITH_AVX2 : BASELINE);
    return fc_load_shared(&copy) == WITH_AVX2 ? &fc_table_avx2 : &fc_table_baseline;
}

#else

static const fc_table *table(void) { return &fc_table_baseline; }

#endif

#define FC_FORWARD(result, pass_on, name, parameters, arguments) \
    result freecell_##name parameters { pass_on table()->freecell_##name arguments; }
FREECELL_FUNCTIONS(FC_FORWARD)
