from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from leagues import limits
from leagues.fields import ReasonField, TokenField
from leagues.reports.state import Section


class SeenField(forms.JSONField):
    """The text that each field held when the page last heard from the server."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> dict[str, str]:
        try:
            seen = super().clean(value)
        except (RecursionError, ValueError):  # Nested too deep, or a number too long.
            seen = None
        if not isinstance(seen, dict) or not all(isinstance(text, str) for text in seen.values()):
            raise ValidationError(self.error_messages["invalid"])
        return seen


class SectionForm(forms.Form):
    """Draws a section's fields, with its text and its problems. The section has done the checking."""

    def __init__(self, section: Section) -> None:
        super().__init__(section.typed, use_required_attribute=False)
        self.section = section
        self.fields = section.fields

    def clean(self) -> None:
        self.errors.clear()
        for problem in self.section.problems:
            self.add_error(problem.field, problem.text)


class PageForm(forms.Form):
    """The hidden fields by which an open report page is known."""

    page = TokenField()
    seen = SeenField()


class RevisionForm(forms.Form):
    revision = forms.IntegerField(min_value=1, max_value=limits.REVISIONS, widget=forms.HiddenInput)


class DisputeForm(RevisionForm):
    reason = ReasonField(
        label=_("What is wrong?"), error_messages={"required": _("Say what is wrong with the report.")}
    )


class ApprovalForm(forms.Form):
    """The reason for a correction or a voiding. `seen` is the fingerprint of the difference that was shown."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    reason = ReasonField(
        label=_("Reason"),
        help_text=_("Everyone who can read the match will see it."),
        error_messages={"required": _("Give a reason.")},
    )
    let_stand = forms.BooleanField(
        label=_("Let the later matches stand"),
        help_text=_("None of the knock-on effects is posted. The journal records it, with your reason."),
        required=False,
    )
    why_stand = ReasonField(label=_("Why should they stand?"), required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("why_stand") and not self.cleaned_data.get("let_stand"):
            self.add_error("let_stand", _("Tick this box, or clear the reason below it."))

    @property
    def approval(self) -> dict[str, Any]:
        """The arguments of `corrections.correct` and `corrections.void`."""
        data = self.cleaned_data
        let_stand = data["why_stand"] if data["let_stand"] else None
        return {"reason": data["reason"], "seen": data["seen"], "let_stand": let_stand}
