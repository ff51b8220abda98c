from typing import Any

from django import forms

LONGEST_SEARCH = 100


class SearchForm(forms.Form):
    q = forms.CharField(max_length=LONGEST_SEARCH, required=False, widget=forms.SearchInput({"autocomplete": "off"}))

    def __init__(self, data: Any, *, label: str, help_text: str) -> None:
        super().__init__(data)
        self.fields["q"].label = label
        self.fields["q"].help_text = help_text

    @property
    def query(self) -> str:
        """A search that is refused narrows nothing."""
        return str(self.cleaned_data["q"]) if self.is_valid() else ""
