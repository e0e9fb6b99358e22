// The calls that differ on a CPU whose programs are transformed.
//
// These hooks go over the layer's others, and pass on whatever concerns another device.
#pragma once

#include <optional>

#include "layer/core/offer.hpp"

namespace lanepack::detail::layer::cpu {

/// The layer as it is without them.
inline cl_icd_dispatch rest{};

std::optional<offer> make_offer(const description& device);

void hook_builds(cl_icd_dispatch& table);
void hook_binaries(cl_icd_dispatch& table);
void hook_kernels(cl_icd_dispatch& table);
void hook_launches(cl_icd_dispatch& table);
void hook_disguise(cl_icd_dispatch& table);

/// clGetDeviceInfo, as the application sees it.
cl_int device_info(cl_device_id device, cl_device_info key, size_t capacity, void* out,
                   size_t* size_out);

/// Nothing for a query in which the GPU does not differ.
std::optional<cl_int> answer_as(const device_profile& gpu, cl_device_id device, cl_device_info key,
                                const reply& with);

}  // namespace lanepack::detail::layer::cpu
