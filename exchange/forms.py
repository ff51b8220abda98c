from django import forms
from django.utils.translation import gettext_lazy as _


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("Or paste cells from a spreadsheet, with their headings"),
        widget=forms.Textarea({"rows": 5, "wrap": "off", "spellcheck": "false"}),
        strip=False,
        required=False,
    )


class ErasureForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
