"""The package's one exception."""


class SolverError(ValueError):
    """Input that was refused, or work that would need more memory than is allowed.

    `kind` is the engine's word for what is wrong, such as `dice`, `card` or `limit`. `key` is the argument at fault,
    if that is known.
    """

    __module__ = "yahtzee_solver"

    def __init__(self, message: str, kind: str = "usage", key: str | None = None) -> None:
        # The engine's refusal for memory does not know how its caller sets the limit.
        super().__init__(message.replace("set where the engine is started", "set by Solver(max_memory=...)"))
        self.kind = kind
        self.key = key
