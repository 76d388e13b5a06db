"""Where Chromium is, and how it is started."""

import json
import os
import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from skidpad.core.errors import InputError
from skidpad.worlds.sandbox.machine import MachineConfig

VARIABLE = "SKIDPAD_CHROMIUM"
MEMORY_BYTES = 4 * 2**30
"""Of data, for each process. Chromium reserves too much address space for a cap on that."""

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_INSTALL = f"install it (apt install chromium; dnf install chromium), or set {VARIABLE} to the program"
_FONT_CACHE = "/var/cache/fontconfig"
"""The system's list of its fonts. Without it, each start reads them all."""
_FEATURES_OFF = (
    "AutofillServerCommunication",
    "BackForwardCache",
    "DialMediaRouteProvider",
    "GlobalMediaControls",
    "HttpsUpgrades",
    "LensOverlay",
    "LocalNetworkAccessChecks",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
)
FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--user-data-dir=/tmp/profile",
    "--no-sandbox",  # its own needs namespaces, which nothing inside ours may make
    "--ignore-certificate-errors",  # the proxy is all that it can reach
    "--no-first-run",
    "--no-zygote",
    "--in-process-gpu",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-sync",
    "--allow-pre-commit-input",
    "--blink-settings=lazyLoadEnabled=false",  # the agent reads the whole page without scrolling
    "--hide-scrollbars",
    "--mute-audio",
    "--password-store=basic",
    "--enable-features=NetworkServiceInProcess2",
    f"--disable-features={','.join(_FEATURES_OFF)}",
)
_POLICY = {
    "URLBlocklist": ["file://*"],
    "NetworkPredictionOptions": 2,  # no request for a link that nobody clicked
    "AlternateErrorPagesEnabled": False,
    "AutofillAddressEnabled": False,
    "AutofillCreditCardEnabled": False,
    "DefaultSearchProviderEnabled": False,
    "PasswordManagerEnabled": False,
    "PasswordLeakDetectionEnabled": False,
    "SafeBrowsingProtectionLevel": 0,
}


@cache
def find_chromium() -> Path:
    """Raises InputError that says how to get a working browser."""
    if find_spec("playwright") is None:
        raise _unavailable("Playwright is missing; from a checkout of Skidpad, run: pip install '.[browser]'")
    given = os.environ.get(VARIABLE)
    found = [Path(path).resolve() for path in map(shutil.which, [given] if given else _NAMES) if path]
    if not found:
        why = f"{VARIABLE} is {given}, which is not a program" if given else "Chromium was not found"
        raise _unavailable(f"{why}; {_INSTALL}")
    for path in found:
        if program := _real_program(path):
            return program
    raise _unavailable(f"{found[0]} is a snap, or does not lead to Chromium's own folder; {_INSTALL}")


def _real_program(path: Path) -> Path | None:
    """What is on PATH is usually a script that reads the host's settings, which the sandbox does not have."""
    folders = (Path(lib, name) for lib in ("/usr/lib", "/usr/lib64") for name in (path.name, "chromium"))
    packaged = [folder / path.name for folder in folders] if path.parent == Path("/usr/bin") else []
    for program in (path, path.with_name("chrome"), *packaged):
        # The whole folder is shown to the sandbox, so it must be Chromium's.
        if program.is_file() and any(program.parent.glob("*.pak")):
            with program.open("rb") as file:
                if file.read(4) == b"\x7fELF":
                    return program
    return None


def machine_config(program: Path) -> tuple[MachineConfig, str]:
    """The machine that Chromium needs, and the program's path on it."""
    policy = json.dumps(_POLICY).encode()
    config = MachineConfig(
        limits={"RLIMIT_DATA": MEMORY_BYTES, "RLIMIT_NOFILE": 4096},
        processes=512,  # threads count
        etc={f"/etc/{brand}/policies/managed/skidpad.json": policy for brand in ("chromium", "opt/chrome")},
        mounts=("--ro-bind", str(program.parent), "/opt/chromium", "--ro-bind-try", _FONT_CACHE, _FONT_CACHE),
    )
    return config, f"/opt/chromium/{program.name}"


def _unavailable(why: str) -> InputError:
    return InputError(f"the browser cannot start: {why}")
