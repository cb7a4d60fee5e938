"""The programs that pqdse runs: pinned ones that it installs, or the user's own."""

from pqdse.tools.choice import ToolChoice
from pqdse.tools.toolbox import Toolbox

__all__ = ["ToolChoice", "Toolbox"]
