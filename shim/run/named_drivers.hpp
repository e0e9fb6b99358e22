// The drivers that OCL_ICD_FILENAMES names, which not every ICD loader reads.
#pragma once

namespace lanepack::runner {

/// Lists them, with those of the vendors' folder, in a folder of the cache, and changes this
/// process's environment so that any loader takes its drivers from there.
void list_named_drivers();

}  // namespace lanepack::runner
