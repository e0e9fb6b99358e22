// Trying a back end on the device before trusting it.
#pragma once

#include <string>

#include "device/targets.hpp"
#include "device/trial.hpp"

namespace lanepack::detail {

struct probe_result {
  bool passed = false;
  std::string reason;  // Why not, in one line.
};

/// Builds and runs a small kernel with uniform, full subgroups, which cannot crash or hang.
probe_result probe(const cl_icd_dispatch& api, cl_context context, cl_device_id device,
                   const description& described, const target& candidate);

/// Whether every kernel of a program built for `chosen` has that width. Only a compiler that
/// cannot pin the width may choose another, so on other devices nothing is asked.
bool width_holds(const cl_icd_dispatch& api, cl_program program, cl_device_id device,
                 const description& described, const target& chosen);

struct placement {
  cl_uint subgroup;
  cl_uint lane;
};

/// Where each work-item of one work-group lands, x running fastest. Calls no collective.
std::vector<placement> lane_mapping(const cl_icd_dispatch& api, cl_context context,
                                    cl_device_id device, const description& described,
                                    const target& chosen, const shape& group);

}  // namespace lanepack::detail
