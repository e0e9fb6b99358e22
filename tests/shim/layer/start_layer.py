"""start_layer.py LAYER ENTRY: starts a layer as a loader does, and prints how that went."""

import ctypes
import sys

below = (ctypes.c_void_p * 256)()
entries, table = ctypes.c_uint(), ctypes.POINTER(ctypes.c_void_p)()
start = getattr(ctypes.CDLL(sys.argv[1]), sys.argv[2])
status = start(len(below), below, ctypes.byref(entries), ctypes.byref(table), None)
print(status, any(table[: entries.value]))
