"""The built-in toolkits. Each module whose name has no underscore holds one.

Run folders store each toolkit's `revision`. Change it when the tools behave differently, so that no run
resumes across that change.
"""

from functools import partial

from skidpad.toolkits.toolkit import Toolkit

service = partial(Toolkit, threads=False)
