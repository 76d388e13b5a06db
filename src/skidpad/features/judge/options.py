"""The options of `skidpad judge`."""

from typing import Annotated, TypeAlias

from skidpad.core.options import Option, Place
from skidpad.runner.options import ExecutorOptions, JudgeOptions, OutputOptions

CalibrationFile: TypeAlias = Annotated[
    Place | None, Option("From `skidpad calibrate`. Reports then correct for the judge's error.", "FILE")
]


class RegradeOptions(JudgeOptions, ExecutorOptions, OutputOptions, total=False):
    calibration: CalibrationFile
