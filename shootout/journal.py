"""The kinds of journal row that shootouts add. Their keys are a stored format."""

AGREEMENT_GIVEN = "shootout.agreed"
AGREEMENT_WITHDRAWN = "shootout.withdrawn"
