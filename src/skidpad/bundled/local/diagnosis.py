"""The embedded model's line in `skidpad doctor`."""

from importlib.util import find_spec

from skidpad.bundled.local.catalog import DEFAULT, HubModel
from skidpad.features.doctor.diagnosis import Diagnosis


def diagnose() -> Diagnosis:
    if find_spec("platformdirs") is None:
        return Diagnosis("embedded model", "no", "it needs the extra local; see below")
    model = HubModel(DEFAULT)
    if path := model.cached():
        return Diagnosis("embedded model", "ok", f"cached at {path}")
    return Diagnosis(
        "embedded model", "no", f"not in {model.folder}; the first run with --agent local fetches it"
    )
