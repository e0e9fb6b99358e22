// Brings back the macros that hide_names.h set aside.

LP_DETAIL_PLAIN_NAMES(LP_DETAIL_POP)
#pragma pop_macro("LP_WIDTH")
#pragma pop_macro("LP_WORK_GROUP_SIZE")
