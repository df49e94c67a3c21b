"""What decoding.py and training.py share: their options, and calling the peers in their own environment."""

import argparse
import json
import subprocess
from pathlib import Path


def parser(description):
    found = argparse.ArgumentParser(description=description)
    found.add_argument("data", type=Path, help="the folder of statista_en")
    found.add_argument("--peers", required=True, help="the peers' Python; see seq2seq_peers.py")
    found.add_argument("--work", type=Path, required=True, help="keeps trained models between runs")
    return found


def peer(python, job, **options):
    command = [python, Path(__file__).with_name("seq2seq_peers.py"), job, json.dumps(options, default=str)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(done.stderr[-2000:])
    return json.loads(done.stdout.splitlines()[-1])
