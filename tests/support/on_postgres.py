"""Run the suite on a PostgreSQL and a Redis of its own. A real worker then settles every report."""

import os
import subprocess
import sys

from rig import servers

if __name__ == "__main__":
    with servers.postgres(servers.free_port()) as database, servers.redis(servers.free_port()) as redis:
        env = os.environ | {"TEST_DATABASE_URL": database, "TEST_REDIS_URL": redis.url}
        status = subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=env, check=False).returncode
    sys.exit(status)
