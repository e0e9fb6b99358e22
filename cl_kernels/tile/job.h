// A kernel's parameters, and the struct that holds them, from one list that the host includes too.
//
// An algorithm's parameters.h defines LPK_PARAMETERS_name(SOURCE, ARRAY, NUMBER, VALUE):
//   SOURCE(member, role, switch)  an input; see source/items.h. It is there only if the switch is
//   on. ARRAY(member, type, switch)   a global pointer, which is null unless the switch is on
//   NUMBER(member, type)          an integer
//   VALUE(member, type)           anything else
// Then LPK_DECLARE_JOB(name) declares lpk_name_job, with those members and `launch`, and a kernel
// is
//
//   LPK_KERNEL void lpk_name(LPK_PARAMETERS(name)) {
//     LPK_JOB(name, job);
//
// NVIDIA's driver spends a tenth of a small call on a long parameter list. So a kernel takes only
// the buffers that it uses, and all its numbers, byte offsets among them, in one struct.
#pragma once

#include "source/items.h"
#include "tile/parameters.h"

// `name`_0 or `name`_1, as the switch is.
#define LPK_BY(name, setting) LPK_PASTE(name, setting)
#define LPK_PASTE(name, setting) name##_##setting
#define LPK_NEITHER(member, type)

#define LPK_SOURCE_NUMBERS(member, role, used) LPK_BY(LPK_SOURCE_NUMBERS, LPK_##used)(member)
#define LPK_SOURCE_NUMBERS_0(member)
#define LPK_SOURCE_NUMBERS_1(member) ulong member, member##_first;
#define LPK_ARRAY_NUMBERS(member, type, used) LPK_BY(LPK_ARRAY_NUMBERS, LPK_##used)(member)
#define LPK_ARRAY_NUMBERS_0(member)
#define LPK_ARRAY_NUMBERS_1(member) ulong member;
#define LPK_NUMBER_NUMBERS(member, type) ulong member;

#define LPK_SOURCE_MEMBER(member, role, used) LPK_BY(LPK_SOURCE_MEMBER, LPK_##used)(member, role)
#define LPK_SOURCE_MEMBER_0(member, role)
#define LPK_SOURCE_MEMBER_1(member, role) lpk_##role##_source member;
#define LPK_ARRAY_MEMBER(member, type, used) global type* member;
#define LPK_PLAIN_MEMBER(member, type) type member;

typedef struct {
  LPK_LAUNCH_NUMBERS(LPK_ARRAY_NUMBERS_1)
} lpk_launch_numbers;

// clang-format off
#define LPK_DECLARE_JOB(name)                                                                      \
  typedef struct {                                                                                 \
    LPK_PARAMETERS_##name(LPK_SOURCE_NUMBERS, LPK_ARRAY_NUMBERS, LPK_NUMBER_NUMBERS, LPK_NEITHER)  \
    lpk_launch_numbers launch;                                                                     \
  } lpk_##name##_numbers;                                                                          \
  typedef struct {                                                                                 \
    lpk_launch launch;                                                                             \
    LPK_PARAMETERS_##name(LPK_SOURCE_MEMBER, LPK_ARRAY_MEMBER, LPK_PLAIN_MEMBER, LPK_PLAIN_MEMBER) \
  } lpk_##name##_job

#define LPK_BUFFER(member, type, used) LPK_BY(LPK_BUFFER, LPK_##used)(member)
#define LPK_BUFFER_0(member)
#define LPK_BUFFER_1(member) global uchar* lpk_given_##member,
#define LPK_PLAIN(member, type) type lpk_given_##member,

#define LPK_PARAMETERS(name)                                                                       \
  LPK_PARAMETERS_##name(LPK_BUFFER, LPK_BUFFER, LPK_NEITHER, LPK_PLAIN)                            \
  global uint* lpk_ticket, global uchar* lpk_carries, global uchar* lpk_length,                    \
  global uchar* lpk_result, const lpk_##name##_numbers lpk_numbers LPK_BINDING_PARAMETERS

#define LPK_SOURCE_FILL(member, role, used) LPK_BY(LPK_SOURCE_FILL, LPK_##used)(member, role)
#define LPK_SOURCE_FILL_0(member, role)
#define LPK_SOURCE_FILL_1(member, role)                                                            \
  , {(global const lpk_##role##_stored*)(lpk_given_##member + lpk_numbers.member), &lpk_bound,     \
     lpk_numbers.member##_first, lpk_##role##_loads}
#define LPK_ARRAY_FILL(member, type, used) , (global type*)LPK_BY(LPK_ARRAY_FILL, LPK_##used)(member)
#define LPK_ARRAY_FILL_0(member) 0
#define LPK_ARRAY_FILL_1(member) (lpk_given_##member + lpk_numbers.member)
#define LPK_NUMBER_FILL(member, type) , (type)lpk_numbers.member
#define LPK_PLAIN_FILL(member, type) , lpk_given_##member

#define LPK_JOB(name, job)                                                                         \
  LPK_GATHER_BINDINGS();                                                                           \
  ulong lpk_whole = lpk_numbers.launch.bound * lpk_numbers.launch.unit;                            \
  ulong lpk_size = lpk_numbers.launch.size;                                                        \
  if (lpk_length) {                                                                                \
    const ulong lpk_asked = *(global ulong*)(lpk_length + lpk_numbers.launch.length);              \
    lpk_whole = lpk_numbers.launch.unit * min(lpk_numbers.launch.bound,                            \
                                     lpk_asked > lpk_numbers.launch.greatest ? 0 : lpk_asked);     \
    lpk_size = min(lpk_size, sub_sat(lpk_whole, lpk_numbers.launch.start));                        \
  }                                                                                                \
  const lpk_##name##_job job = {                                                                   \
      {lpk_ticket, (global uchar*)lpk_ticket + LPK_TICKET_BYTES, lpk_numbers.launch.epoch,         \
       lpk_numbers.launch.patience, lpk_numbers.launch.in_place, lpk_numbers.launch.withheld,      \
       lpk_numbers.launch.start, lpk_numbers.launch.first_index + lpk_numbers.launch.start,        \
       lpk_whole, lpk_size, max(lpk_divide_up(lpk_size, LPK_TILE), 1u),                            \
       lpk_carries + lpk_numbers.launch.carry_in, lpk_carries + lpk_numbers.launch.carry_out,      \
       lpk_result + lpk_numbers.launch.result, &lpk_bound}                                         \
      LPK_PARAMETERS_##name(LPK_SOURCE_FILL, LPK_ARRAY_FILL, LPK_NUMBER_FILL, LPK_PLAIN_FILL)}
// clang-format on
