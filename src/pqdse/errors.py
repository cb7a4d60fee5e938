"""The two kinds of error that pqdse reports without a traceback."""


class InputError(Exception):
    """Something that the user wrote is wrong. The command exits with status 2."""


class ToolError(Exception):
    """A tool is missing, failed, or left no usable result."""


class ToolTimeoutError(ToolError):
    """A tool ran past its time limit and was ended."""
