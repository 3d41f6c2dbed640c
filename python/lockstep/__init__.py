"""Puts kernels that are written in Python (NumPy, CuPy, Numba, cuda.compute) on trial.

    trial = lockstep.Trial("mine", convert=numpy.asarray)

    @trial.kernel("increment")
    def increment(result, values, length):
        result[:] = values + 1

    sys.exit(trial.run())

The script then takes `check`, `replay`, `fuzz` and `bench` as the lockstep command does.
"""

from lockstep import awkward
from lockstep._arrays import DeviceArray, HostArray
from lockstep._bridge import Failure
from lockstep._cases import save_case
from lockstep._prefix import prefix
from lockstep._trial import Trial

__all__ = ["DeviceArray", "Failure", "HostArray", "Trial", "awkward", "prefix", "save_case"]
