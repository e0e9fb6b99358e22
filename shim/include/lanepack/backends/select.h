// Settles LP_BACKEND and LP_WIDTH. What the build options set is never changed.

#define LP_BACKEND_KHR_BALLOT 1
#define LP_BACKEND_KHR 2
#define LP_BACKEND_INTEL 3
#define LP_BACKEND_PTX 4
#define LP_BACKEND_AMDGCN 5
#define LP_BACKEND_EMULATED 6
#define LP_DETAIL_BACKEND_ONE_LANE 7

// Clang 23 has neither macro. Before gfx10 there is only one size; after, the host passes LP_WIDTH.
#if defined(__AMDGCN_WAVEFRONT_SIZE__)
#define LP_DETAIL_WAVE __AMDGCN_WAVEFRONT_SIZE__
#elif defined(__AMDGCN_WAVEFRONT_SIZE)
#define LP_DETAIL_WAVE __AMDGCN_WAVEFRONT_SIZE
#elif defined(__GFX6__) || defined(__GFX7__) || defined(__GFX8__) || defined(__GFX9__)
#define LP_DETAIL_WAVE 64
#endif

// Of Intel's compilers, only the one for CPUs has this extension.
#ifdef cl_intel_vec_len_hint
#define LP_DETAIL_INTEL_CPU
#endif

// Hardware is taken only where its width is certain. PoCL's subgroups break on short subgroups and
// on branches; Oclgrind defines cl_intel_subgroups and has none. The transform of `lanepack run`
// defines __LANEPACK_WIDTH__.
#ifndef LP_BACKEND
#if defined(POCL_DEVICE_ADDRESS_BITS)
#define LP_BACKEND LP_BACKEND_EMULATED
#elif defined(__LANEPACK_WIDTH__) && (!defined(LP_WIDTH) || LP_WIDTH == __LANEPACK_WIDTH__)
#define LP_BACKEND LP_BACKEND_KHR_BALLOT
#elif defined(LP_DETAIL_WAVE) && (!defined(LP_WIDTH) || LP_WIDTH == LP_DETAIL_WAVE)
#define LP_BACKEND LP_BACKEND_AMDGCN
#elif defined(LP_WIDTH) && LP_WIDTH > 32
#define LP_BACKEND LP_BACKEND_EMULATED
#elif defined(__NVPTX__)
#define LP_BACKEND LP_BACKEND_PTX
#elif defined(cl_intel_required_subgroup_size) && defined(cl_khr_subgroup_ballot)
#define LP_BACKEND LP_BACKEND_KHR_BALLOT
#elif defined(cl_intel_required_subgroup_size) && defined(cl_intel_subgroups)
#define LP_BACKEND LP_BACKEND_INTEL
#else
#define LP_BACKEND LP_BACKEND_EMULATED
#endif
#endif

#ifndef LP_WIDTH
#if LP_BACKEND == LP_BACKEND_EMULATED || LP_BACKEND == LP_BACKEND_PTX
#define LP_WIDTH 32
#elif LP_BACKEND == LP_BACKEND_AMDGCN && defined(LP_DETAIL_WAVE)
#define LP_WIDTH LP_DETAIL_WAVE
#elif defined(__LANEPACK_WIDTH__)
#define LP_WIDTH __LANEPACK_WIDTH__
#elif defined(cl_intel_required_subgroup_size)
#define LP_WIDTH 16
#else
#error "this compiler cannot pin the width of this LP_BACKEND: define LP_WIDTH as the device's"
#endif
#endif

#if LP_WIDTH == 8
#define LP_DETAIL_WIDTH 8
#elif LP_WIDTH == 16
#define LP_DETAIL_WIDTH 16
#elif LP_WIDTH == 32
#define LP_DETAIL_WIDTH 32
#elif LP_WIDTH == 64
#define LP_DETAIL_WIDTH 64
#elif LP_WIDTH == 1 && LP_BACKEND == LP_DETAIL_BACKEND_ONE_LANE
#define LP_DETAIL_WIDTH 1
#else
#error "LP_WIDTH must be 8, 16, 32 or 64"
#endif

#ifdef LP_WORK_GROUP_SIZE
enum { lp_detail_work_group_size = LP_WORK_GROUP_SIZE };
#endif
