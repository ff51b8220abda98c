from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class FirstAdminForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class WhoseAccountForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=150)

    def clean_username(self) -> User:
        user = User.objects.filter(username__iexact=self.cleaned_data["username"]).first()
        if user is None:
            raise ValidationError(_("No account has this username."))
        return user
