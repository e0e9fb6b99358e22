// Where drivers depart from OpenCL, in ways that a probe cannot safely find.
#pragma once

#include <string_view>

#include "device/targets.hpp"

namespace lanepack::detail {

/// The end of the driver version of a CPU whose programs the layer transforms.
constexpr std::string_view transformed_mark = "-transformed";
bool is_transformed(const description& device);

/// The same of a GPU under `lanepack run --simulate`.
constexpr std::string_view simulated_mark = "-simulated";
bool is_simulated(const description& device);

/// Its kernels run in the application's own flat memory, and its compiler is clang.
bool runs_transformed_code(const description& device);

/// Intel's own driver for its GPUs, and not Mesa's, Beignet, or a CPU that poses as one.
bool is_intels_gpu_driver(const description& device);

/// Divides and takes roots with correct rounding when a build asks, though it does not say it can.
bool hides_exact_float_division(const description& device);

/// Gets a struct with 8- or 16-bit parts wrong, or crashes, unless each word is copied by itself.
bool miscompiles_odd_structs(const description& device);

/// Keeps a spilled variable in registers through a loop, while shuffles of it still read scratch.
bool miscompiles_spilled_shuffles(const description& device);

/// Compiles for Vulkan's logical addressing, where a pointer is no number and cannot change type.
bool lacks_addresses(const description& device);

/// The major version. 0 for another driver, and where the transform stands before PoCL's faults.
unsigned pocl_version(const description& device);

/// Gets most barriers in branches right only if it does not optimise; see lanepack/backends/pocl.h.
bool optimises_barriers_wrongly(const description& device);

/// Parses the whole of clang's opencl-c.h for each program, which takes longer than most programs.
bool parses_every_built_in(const description& device);

/// Compiles each kernel once more to hand over a binary, and has a cache of its own.
bool compiles_to_give_a_binary(const description& device);

/// Gets barriers in branches wrong, and neither the header nor an option can prevent it.
bool miscompiles_branches(const description& device);

/// Either way, some legal kernels on the emulation hang or give wrong results.
bool miscompiles_the_emulation(const description& device);

/// Results are right only if every subgroup is whole, and the whole work-group makes each call.
bool needs_whole_uniform_subgroups(const description& device, const target& chosen);

/// A subgroup never spans rows of the work-group, so any of them may be short.
bool subgroups_end_with_rows(const description& device, const target& chosen);

/// Its optimiser makes intrinsics and wide integers, even by inlining, that it then cannot run.
bool runs_only_unoptimised_code(const description& device);

/// A work-group that has started goes on while others wait for it. That is known to be false of
/// Apple's and Arm's GPUs and of Intel's Battlemage, and llvmpipe cuts long loops short.
bool keeps_started_work_groups_running(const description& device);

/// Runs a short branch with every lane masked off, yet makes a load there that all lanes share. So
/// `p ? *p : 0` crashes if `p` is null.
bool loads_in_branches_not_taken(const description& device);

/// Says of every kernel that it runs with at most 256 work-items, though most run with more.
bool understates_work_groups(const description& device);

}  // namespace lanepack::detail
