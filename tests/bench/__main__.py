"""Every speed target, as ratios measured in one run: `python -m tests.bench`. It exits 1 if any is missed."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    # Each has a process to itself, so that none is slowed by what another left in memory.
    names = sorted(path.stem for path in Path(__file__).parent.glob("*_speed.py"))
    sys.exit(max([subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode != 0 for name in names]))
