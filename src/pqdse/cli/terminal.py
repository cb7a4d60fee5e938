"""Output that treats users' text as text, never as markup."""

from rich.console import Console
from rich.text import Text

console = Console(highlight=False)
error_console = Console(stderr=True, highlight=False)


def say(text: str, style: str = "") -> None:
    console.print(Text(text, style=style), soft_wrap=True)


def complain(text: str) -> None:
    error_console.print(Text.assemble(("Error: ", "bold red"), text), soft_wrap=True)
