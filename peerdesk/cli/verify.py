"""Repeat the draw in a receipt, and compare."""

import argparse
from pathlib import Path

from peerdesk.cli.console import say
from peerdesk.workflow.panels.receipts import verify_receipt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("receipt", type=Path, metavar="RECEIPT")


def run(options: argparse.Namespace) -> int:
    holds, verdict = verify_receipt(options.receipt)
    (print if holds else say)(verdict)
    return 0 if holds else 1
