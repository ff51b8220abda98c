"""The kinds of journal row that a campaign adds. Their keys are a stored format."""

TERMS_OFFERED = "captive.offered"
TERMS_DECLINED = "captive.declined"
