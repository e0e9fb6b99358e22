"""describe.py [LOADER...]: prints as JSON what each device answers to the queries on subgroups.

It asks through each loader in turn, closes it again, and prints the last one's answers.
"""

import ctypes
import json
import sys

KEYS = {
    "name": 0x102B,
    "driver": 0x102D,
    "version": 0x102F,
    "extensions": 0x1030,
    "max_subgroups": 0x105C,
    "progress": 0x105D,
}
ALL_DEVICES = ctypes.c_uint64(0xFFFFFFFF)


def handles(function, *arguments):
    found, count = (ctypes.c_void_p * 16)(), ctypes.c_uint()
    function(*arguments, len(found), found, ctypes.byref(count))
    return [ctypes.c_void_p(handle) for handle in found[: count.value]]


def answer(device, key):
    room = ctypes.create_string_buffer(1 << 16)
    loader.clGetDeviceInfo(device, key, ctypes.c_size_t(len(room)), room, None)
    return room.raw.replace(b"\0", b"").decode("latin-1")


for library in sys.argv[1:] or ["libOpenCL.so.1"]:
    loader = ctypes.CDLL(library)
    devices = [
        {name: answer(device, key) for name, key in KEYS.items()}
        for platform in handles(loader.clGetPlatformIDs)
        for device in handles(loader.clGetDeviceIDs, platform, ALL_DEVICES)
    ]
    ctypes.CDLL(None).dlclose(ctypes.c_void_p(loader._handle))
print(json.dumps(devices))
