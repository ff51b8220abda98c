import shutil

import pytest

from rig import servers
from tests.install.from_wheel_and_git import run


@pytest.fixture
def clone(tmp_path):
    """What git would hand out: nothing that it ignores, so no compiled French."""
    source = tmp_path / "source"
    shutil.copytree(servers.ROOT, source, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__"))
    git = [servers.need("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"], ["clean", "-xfd"]):
        run(*git, *step)
    return source
