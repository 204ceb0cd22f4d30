/* The type of a table with a pointer to each function of freecell.h. table.pxd fills one in. */

#ifndef FREECELL_TABLE_H
#define FREECELL_TABLE_H

#include "freecell.h"
#include "freecell_functions.h"

#define FC_FIELD(result, pass_on, name, parameters, arguments) result(*freecell_##name) parameters;
typedef struct {
    FREECELL_FUNCTIONS(FC_FIELD)
} fc_table;

#ifndef FC_TABLE /* Where there are two copies of the core, the build names the table of each. */
#define FC_TABLE fc_table_baseline
#endif

#endif
