// A kernel's parameters, and the struct that holds them, from one list that the host includes too.
//
// An algorithm's parameters.h defines LPK_PARAMETERS_name(SOURCE, ARRAY, NUMBER, VALUE), a list of:
//   SOURCE(member, role, switch)  an input, if the switch is on; see launch/sources.h
//   ARRAY(member, type, switch)   a global pointer, which is null unless the switch is on
//   NUMBER(member, type)          an integer
//   VALUE(member, type)           anything else
// LPK_DECLARE_JOB(name) declares lpk_name_job, with those members and `launch`. A kernel begins:
//
//   LPK_KERNEL void lpk_name(LPK_PARAMETERS(name)) {
//     LPK_OPEN_JOB(name);
//
// NVIDIA's driver spends a tenth of a small call on a long parameter list. So a kernel takes only
// the buffers that it uses, and all its numbers, byte offsets among them, in one struct.
#pragma once

#include "launch/parameters.h"
#include "launch/sources.h"

// LPK_IF(switch)(code) is the code if the switch is on, and else nothing.
#define LPK_IF(setting) LPK_PASTE(LPK_IF_, setting)
#define LPK_PASTE(first, second) first##second
#define LPK_IF_0(code)
#define LPK_IF_1(code) code
#define LPK_COMMA ,
#define LPK_SKIP(member, type)

// What each kind of entry adds to the struct of numbers,
#define LPK_WORD(member) ulong member;
#define LPK_SOURCE_WORDS(member, role, used) LPK_IF(LPK_##used)(ulong member; ulong member##_first;)
#define LPK_ARRAY_WORD(member, type, used) LPK_IF(LPK_##used)(ulong member;)
#define LPK_NUMBER_WORD(member, type) ulong member;

// to the job,
#define LPK_SOURCE_MEMBER(member, role, used) LPK_IF(LPK_##used)(lpk_##role##_source member;)
#define LPK_ARRAY_MEMBER(member, type, used) global type* member;
#define LPK_PLAIN_MEMBER(member, type) type member;

// to the kernel's parameters,
#define LPK_BUFFER_PARAMETER(member, type, used) \
  LPK_IF(LPK_##used)(global uchar * lpk_given_##member LPK_COMMA)
#define LPK_PLAIN_PARAMETER(member, type) type lpk_given_##member,

// and to the statements that fill the job from those. Each pastes a member's name itself: one that
// is passed on is expanded first, and PoCL has macros for such names as `length`.
#define LPK_SOURCE_FILL(member, role, used)                                       \
  LPK_IF(LPK_##used)                                                              \
  (lpk_open_##role##_source(&job.member, lpk_given_##member + lpk_numbers.member, \
                            lpk_numbers.member##_first, &lpk_bound);)
#define LPK_ARRAY_FILL(member, type, used) \
  job.member = 0;                          \
  LPK_IF(LPK_##used)(job.member = (global type*)(lpk_given_##member + lpk_numbers.member);)
#define LPK_NUMBER_FILL(member, type) job.member = lpk_numbers.member;
#define LPK_PLAIN_FILL(member, type) job.member = lpk_given_##member;

typedef struct {
  LPK_LAUNCH_NUMBERS(LPK_WORD)
} lpk_launch_numbers;

// `length` is null, unless the number of items is on the device. The launch is filled in place:
// NVIDIA's compiler (driver 580) may leave a struct that is returned in memory.
LPK_INLINE void lpk_open_launch(lpk_launch* launch, const lpk_launch_numbers* given,
                                global uint* ticket, global uchar* carries, global uchar* length,
                                global uchar* result, const lpk_bindings* bound) {
  ulong whole = given->bound * given->unit;
  ulong size = given->size;
  if (length) {
    const ulong asked = *(global ulong*)(length + given->length);
    whole = given->unit * min(given->bound, asked > given->greatest ? 0 : asked);
    size = min(size, sub_sat(whole, given->start));
  }
  launch->ticket = ticket;
  launch->states = (global uchar*)ticket + LPK_TICKET_BYTES;
  launch->epoch = given->epoch;
  launch->patience = given->patience;
  launch->in_place = given->in_place;
  launch->withheld = given->withheld;
  launch->start = given->start;
  launch->first_index = given->first_index + given->start;
  launch->whole = whole;
  launch->size = size;
  launch->tiles = max(lpk_divide_up(size, LPK_TILE), 1u);
  launch->carry_in = carries + given->carry_in;
  launch->carry_out = carries + given->carry_out;
  launch->result = result + given->result;
  launch->bound = bound;
}

// clang-format off
// Declares lpk_NAME_numbers, which the host passes, and lpk_NAME_job.
#define LPK_DECLARE_JOB(name)                                                                      \
  typedef struct {                                                                                 \
    LPK_PARAMETERS_##name(LPK_SOURCE_WORDS, LPK_ARRAY_WORD, LPK_NUMBER_WORD, LPK_SKIP)             \
    lpk_launch_numbers launch;                                                                     \
  } lpk_##name##_numbers;                                                                          \
  typedef struct {                                                                                 \
    lpk_launch launch;                                                                             \
    LPK_PARAMETERS_##name(LPK_SOURCE_MEMBER, LPK_ARRAY_MEMBER, LPK_PLAIN_MEMBER, LPK_PLAIN_MEMBER) \
  } lpk_##name##_job

// A kernel's parameter list, in the order in which host/src/algorithms/launches.hpp sets it.
#define LPK_PARAMETERS(name)                                                                       \
  LPK_PARAMETERS_##name(LPK_BUFFER_PARAMETER, LPK_BUFFER_PARAMETER, LPK_SKIP, LPK_PLAIN_PARAMETER) \
  global uint* lpk_ticket, global uchar* lpk_carries, global uchar* lpk_length,                    \
  global uchar* lpk_result, const lpk_##name##_numbers lpk_numbers                                 \
  LPK_BINDING_PARAMETERS LPK_CHECK_PARAMETERS

// Declares the variable `job`, and fills it from those parameters.
#define LPK_OPEN_JOB(name)                                                                         \
  LPK_RUN_ONCE();                                                                                  \
  lpk_bindings lpk_bound;                                                                          \
  LPK_START_CHECKS();                                                                              \
  LPK_FILL_BINDINGS()                                                                              \
  lpk_##name##_job job;                                                                            \
  lpk_open_launch(&job.launch, &lpk_numbers.launch, lpk_ticket, lpk_carries, lpk_length,           \
                  lpk_result, &lpk_bound);                                                         \
  LPK_PARAMETERS_##name(LPK_SOURCE_FILL, LPK_ARRAY_FILL, LPK_NUMBER_FILL, LPK_PLAIN_FILL)
// clang-format on
