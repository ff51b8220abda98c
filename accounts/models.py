from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. A superuser is a site admin; every other role belongs to a league."""

    def __str__(self) -> str:
        return self.username
