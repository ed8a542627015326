"""Windows' layers: a job object against new processes and for memory, and a low-integrity token against writing.

The names are those of Windows' own headers. pywin32 has these calls too, but would give them to students.
"""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof
from typing import Any

import psutil

from blackjack_grader.sandbox.confinement.policy import Policy

_CURRENT_PROCESS = c_void_p(-1)
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_ACTIVE_PROCESS, _LIMIT_PROCESS_MEMORY, _LIMIT_DIE_ON_UNHANDLED_EXCEPTION = 0x8, 0x100, 0x400
_TOKEN_ADJUST_DEFAULT, _TOKEN_INTEGRITY_LEVEL, _SE_GROUP_INTEGRITY = 0x80, 25, 0x20
_SDDL_REVISION_1, _SE_FILE_OBJECT, _LABEL_SECURITY_INFORMATION = 1, 1, 0x10
_READ_CONTROL, _WRITE_OWNER = 0x20000, 0x80000
_FILE_SHARE_ALL, _OPEN_EXISTING, _BACKUP_SEMANTICS = 7, 3, 0x2000000
_LOW_INTEGRITY_SID = "S-1-16-4096"
# A low label, which the files and folders inside inherit.
_LOW_INTEGRITY_FOLDER = "S:(ML;OICI;NW;;;LW)"


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("PerProcessUserTimeLimit", c_int64),
        ("PerJobUserTimeLimit", c_int64),
        ("LimitFlags", c_uint32),
        ("MinimumWorkingSetSize", c_size_t),
        ("MaximumWorkingSetSize", c_size_t),
        ("ActiveProcessLimit", c_uint32),
        ("Affinity", c_size_t),
        ("PriorityClass", c_uint32),
        ("SchedulingClass", c_uint32),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("BasicLimitInformation", _BasicLimits),
        ("IoInfo", c_uint64 * 6),
        ("ProcessMemoryLimit", c_size_t),
        ("JobMemoryLimit", c_size_t),
        ("PeakProcessMemoryUsed", c_size_t),
        ("PeakJobMemoryUsed", c_size_t),
    )


class _MandatoryLabel(ctypes.Structure):
    _fields_ = (("Sid", c_void_p), ("Attributes", c_uint32))


def job_object(policy: Policy) -> Callable[[str], None]:
    kernel32 = _library("kernel32")
    kernel32.CreateJobObjectW.restype = c_void_p

    def apply(scratch: str) -> None:
        flags = _LIMIT_ACTIVE_PROCESS | _LIMIT_PROCESS_MEMORY | _LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        limits = _ExtendedLimits(
            _BasicLimits(LimitFlags=flags, ActiveProcessLimit=1),
            ProcessMemoryLimit=psutil.Process().memory_info().vms + policy.memory,
        )
        job = c_void_p(_call(kernel32.CreateJobObjectW, None, None))
        kind = _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION
        _call(kernel32.SetInformationJobObject, job, kind, byref(limits), sizeof(limits))
        _call(kernel32.AssignProcessToJobObject, job, _CURRENT_PROCESS)
        # The job lasts as long as its process. With no handle to it, its limits cannot be changed.
        _call(kernel32.CloseHandle, job)

    return apply


def low_integrity(policy: Policy) -> Callable[[str], None]:
    """A process may lower its own integrity, and never raise it. It can then write only what is labelled low."""
    kernel32, advapi32 = _library("kernel32"), _library("advapi32")
    kernel32.CreateFileW.restype = c_void_p

    def label_folder(folder: str) -> None:
        descriptor, label = c_void_p(), c_void_p()
        convert = advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW
        _call(convert, _LOW_INTEGRITY_FOLDER, _SDDL_REVISION_1, byref(descriptor), None)
        _call(advapi32.GetSecurityDescriptorSacl, descriptor, byref(c_int()), byref(label), byref(c_int()))
        opening = (
            _READ_CONTROL | _WRITE_OWNER,
            _FILE_SHARE_ALL,
            None,
            _OPEN_EXISTING,
            _BACKUP_SEMANTICS,
            None,
        )
        handle = c_void_p(kernel32.CreateFileW(folder, *opening))
        kind = _LABEL_SECURITY_INFORMATION
        if error := advapi32.SetSecurityInfo(handle, _SE_FILE_OBJECT, kind, None, None, None, label):
            raise OSError(f"SetSecurityInfo failed with error {error}")
        _call(kernel32.CloseHandle, handle)

    def apply(scratch: str) -> None:
        label_folder(scratch)
        token, sid = c_void_p(), c_void_p()
        _call(advapi32.ConvertStringSidToSidW, _LOW_INTEGRITY_SID, byref(sid))
        _call(advapi32.OpenProcessToken, _CURRENT_PROCESS, _TOKEN_ADJUST_DEFAULT, byref(token))
        label = _MandatoryLabel(sid, _SE_GROUP_INTEGRITY)
        size = sizeof(label) + advapi32.GetLengthSid(sid)
        _call(advapi32.SetTokenInformation, token, _TOKEN_INTEGRITY_LEVEL, byref(label), size)
        _call(kernel32.CloseHandle, token)

    return apply


def _library(name: str) -> Any:
    """Not `ctypes.windll`, which would keep the functions where a student's code can find them."""
    return ctypes.WinDLL(name)  # type: ignore[attr-defined]


def _call(function: Any, *args: Any) -> Any:
    """For a function that returns 0 when it fails."""
    if not (result := function(*args)):
        raise OSError(f"{function.__name__} failed")
    return result
