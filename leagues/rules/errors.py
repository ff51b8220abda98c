class Impossible(ValueError):
    """Facts that cannot have happened. `field` names the one at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
