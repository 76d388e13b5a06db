"""A persistent Python in the sandbox."""

from skidpad.bundled.services import service

toolkit = service(
    "python",
    {},
    "A Python interpreter on the user's Linux workstation.",
    world="sandbox",
    revision="8c3a69c440ace50b",
)


@toolkit.tool("execute")
def run_python(code: str) -> None:
    """Run Python in /workspace and see its output and last value. Variables are kept between calls."""
