"""Updates a student's fetched lessons when their server starts. install.sh puts this in etc/jupyter/."""

import os
import subprocess
import sys
from pathlib import Path

# The server's terminals inherit these, so `blackjack update` needs no arguments there.
os.environ["BLACKJACK_WORK"] = str(Path.home())
os.environ["BLACKJACK_LESSONS"] = str(Path(sys.prefix).parent / "exchange" / "blackjack" / "outbound")

# Nobody reads what this prints, so the news goes into the notebooks. New lessons are left to the Assignment List.
subprocess.run([Path(sys.prefix, "bin", "blackjack"), "update", "--no-add", "--announce"], check=False)
