"""`skidpad import`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skidpad.cli import flags, importing_benchmarks, importing_tasks
from skidpad.core.errors import InputError

if TYPE_CHECKING:
    from skidpad.features.importers.tools.importing import ToolFormat
    from skidpad.features.importers.tools.writing import ImportedToolkit

app = typer.Typer()
importers = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(importers, name="import", help="Bring in tools, benchmarks and traces that you already have.")
importers.add_typer(importing_benchmarks.app)
importers.add_typer(importing_tasks.app)

_MOST_REMARKS = 30


def _add_tool_importer(kind: "ToolFormat", help_text: str) -> None:
    @importers.command(kind, help=help_text)
    def command(
        source: Annotated[str, typer.Argument(metavar="SOURCE", show_default=False)],
        out: Annotated[Path, flags.option("The toolkit file to write.", "TOOLKIT.yaml")],
        name: Annotated[
            str | None,
            typer.Option("--name", metavar="NAME", help="The toolkit's name. Default: from --out."),
        ] = None,
        only: Annotated[
            list[str] | None, flags.option("Only tools with this name; * matches anything.", "TOOL")
        ] = None,
        header: Annotated[
            list[str] | None, flags.option("Sent to a URL, and never stored.", "'NAME: VALUE'")
        ] = None,
        timeout: Annotated[float, typer.Option(metavar="SECONDS", help="How long a server may take.")] = 60,
        force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    ) -> None:
        from skidpad.features.importers.tools.importing import import_tools

        pairs = [text.partition(":") for text in header or ()]
        if not all(colon for _, colon, _ in pairs):
            raise InputError("--header must be 'NAME: VALUE'")
        headers = {key.strip(): value.strip() for key, _, value in pairs}
        imported = import_tools(
            kind, source, out, name=name, only=only or (), headers=headers, timeout=timeout, force=force
        )
        _report(imported, out)


def _report(imported: "ImportedToolkit", out: Path) -> None:
    from collections import Counter

    from skidpad.core.wording import count
    from skidpad.reports.terminal import Terminal

    terminal, toolkit = Terminal(), imported.toolkit
    effects = Counter(tool.spec.effect for tool in toolkit.tools.values())
    sizes = f"{count(len(toolkit.tools), 'tool')} over {count(len(toolkit.collections), 'collection')}"
    terminal.line(f"Wrote {out}: toolkit {toolkit.name}, {sizes}.", "bold")
    terminal.line(f"Effects: {', '.join(f'{number} {effect}' for effect, number in effects.most_common())}.")
    guesses = [remark for remark in imported.remarks if remark.inferred]
    fallbacks = [remark for remark in imported.remarks if not remark.inferred]
    for title, remarks, most in (("Guesses", guesses, _MOST_REMARKS), ("Not inferred", fallbacks, None)):
        if remarks:
            terminal.line()
            terminal.line(f"{title} ({len(remarks):,}), marked in the file:", "yellow")
            for remark in remarks[:most]:
                terminal.line(f"  {remark.subject}: {remark.text}")
            if most and len(remarks) > most:
                terminal.line(f"  and {len(remarks) - most:,} more")


_add_tool_importer(
    "mcp",
    "Import an MCP server's tools, calling none.\n\n"
    "SOURCE is a saved tools/list reply, a streamable HTTP URL, or cmd:COMMAND for a server on stdio.",
)
_add_tool_importer(
    "openapi",
    "Import the operations of an OpenAPI 3.0 or 3.1 document.\n\nSOURCE is a YAML or JSON file, or its URL.",
)
_add_tool_importer(
    "functions",
    "Import an OpenAI or Anthropic tool list, or Python functions.\n\n"
    "SOURCE is a JSON or YAML file, its URL, FILE.py, FILE.py:NAME or MODULE:NAME. "
    "Importing Python runs the module's top level, and never a tool.",
)
