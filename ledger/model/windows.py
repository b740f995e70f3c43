"""Asks Windows whether another program has a file open, which its errors do not always say."""

import sys

IS_WINDOWS = sys.platform == "win32"
IN_USE = (32, 33)
"""Its codes for a file that another program has open, or has locked."""

_GENERIC_READ, _OPEN_EXISTING = 0x80000000, 3


def is_held(path: str) -> bool:
    """Return whether a program has the file open, as Excel has a workbook.

    The test is to open it for exclusive use.
    """
    if sys.platform != "win32":
        return False
    import ctypes  # slow to load
    from ctypes.wintypes import DWORD, HANDLE

    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateFileW.restype = HANDLE
    handle = kernel.CreateFileW(path, DWORD(_GENERIC_READ), 0, None, _OPEN_EXISTING, 0, None)
    if handle == HANDLE(-1).value:
        return ctypes.get_last_error() in IN_USE
    kernel.CloseHandle(HANDLE(handle))
    return False
