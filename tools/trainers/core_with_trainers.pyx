"""The core, with what tools/ needs to train its weights. `make dev` builds this one; no wheel has it."""

include "_core.pyx"
include "policy.pxi"
include "beam.pxi"
include "difficulty.pxi"
