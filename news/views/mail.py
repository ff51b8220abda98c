from collections.abc import Callable

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.gates import account, public, signed_in
from accounts.models import User
from leagues.forms.base import posted, refusals_on
from leagues.forms.stale import guard
from leagues.utils.language import base_language
from leagues.views.editing import rows_locked_on_post
from news import subscribing
from news.mail import CONFIRMING, STOPPING, TOPICS
from news.models import Subscriber


class MailForm(forms.Form):
    address = forms.EmailField(
        label=_("Your address"),
        help_text=_("Nobody else sees it. Empty it to get no mail at all."),
        max_length=254,
        required=False,
    )
    language = forms.ChoiceField(label=_("Language of the mails"), choices=settings.LANGUAGES)
    topics = forms.MultipleChoiceField(
        label=_("Write to me about"),
        choices=list(TOPICS.items()),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


@signed_in
def choices(request: HttpRequest) -> HttpResponse:
    user = account(request)
    subscribers = Subscriber.objects.filter(user=user)
    with rows_locked_on_post(request, User.objects.filter(pk=user.pk), subscribers):
        subscriber = subscribers.first() or Subscriber()
        language = subscriber.language if subscriber.address else base_language()
        topics = [topic for topic in TOPICS if topic not in subscriber.muted]
        initial = {"address": subscriber.address, "language": language, "topics": topics}
        form = guard(MailForm(posted(request), initial=initial))
        if settings.SENDS_MAIL and form.is_valid():
            with refusals_on(form):
                subscribing.choose(user, **form.cleaned_data)
                messages.success(request, gettext("Settings saved."))
                return redirect("mail")
        context = {"form": form, "subscriber": subscriber, "sends_mail": settings.SENDS_MAIL}
        return render(request, "news/mail.html", context)


@never_cache
def _follow(request: HttpRequest, route: str, code: str, act: Callable[[Subscriber], None]) -> HttpResponse:
    """Show a mailed link's page, and act only on a POST, since mail filters open links."""
    subscriber = subscribing.from_code(route, code)
    if subscriber and request.method == "POST":
        act(subscriber)
    confirms = route == CONFIRMING
    was_done = subscriber and (subscriber.is_confirmed if confirms else set(subscriber.muted) >= TOPICS.keys())
    context = {"subscriber": subscriber, "confirms": confirms, "is_done": was_done or request.method == "POST"}
    return render(request, "news/link.html", context, status=200 if subscriber else 404)


@public
def confirm_address(request: HttpRequest, code: str) -> HttpResponse:
    return _follow(request, CONFIRMING, code, subscribing.confirm)


@public
@csrf_exempt  # A mail program posts here from its own button.
def stop_mail(request: HttpRequest, code: str) -> HttpResponse:
    return _follow(request, STOPPING, code, subscribing.stop)
