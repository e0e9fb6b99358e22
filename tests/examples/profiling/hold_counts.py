"""hold_counts.py PROFILE KERNEL FIELD=MOST...: fails if a launch of the kernel exceeds a limit."""

import json
import sys
from pathlib import Path

profile, kernel, *limits = sys.argv[1:]
launches = [each for each in json.loads(Path(profile).read_text()) if each["kernel"] == kernel]
if not launches:
    sys.exit(f"{kernel} was not launched")
for field, most in (limit.split("=") for limit in limits):
    found = max(launch[field] for launch in launches)
    if found > int(most):
        sys.exit(f"{kernel} has {found} {field}, which is over {most}")
