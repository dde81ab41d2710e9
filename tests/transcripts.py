"""The console sessions that the manual shows: their commands, and whether a real output is the one shown."""

import os
import re
import subprocess
import tempfile
from contextlib import suppress
from typing import NamedTuple

NUMBER = r"-?\d+(?:,\d{3})*(?:\.\d+)?"
GAP = "..."  # on a line of its own, lines that are not shown; at the end of a line, the rest of it
RESET = "\x1b[0m"  # of the colours; a terminal does not show it, and Numba sends one if it has compiled anything
REMARK = re.compile(r"(corsim \w+|train): ")


class Step(NamedTuple):
    command: str
    shown: str


class Printed(NamedTuple):
    stdout: str
    stderr: str


def steps(blocks):
    found = []
    for block in blocks:
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            found.append(Step(command.partition("  #")[0].strip(), shown))
    return found


def on_terminal(sh, command):
    """Tables are aligned and rounded only on a terminal, which is where the manual's reader sees them."""
    ours, theirs = os.openpty()
    with tempfile.TemporaryFile("w+") as errors:
        arguments = ["bash", "-o", "pipefail", "-c", command]
        process = subprocess.Popen(
            arguments, cwd=sh.folder, env=sh.env, stdin=subprocess.DEVNULL, stdout=theirs, stderr=errors
        )
        os.close(theirs)
        output = b""
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):  # which is how Linux ends the output
            while block := terminal.read(4096):
                output += block
        status = process.wait()
        errors.seek(0)
        printed = Printed(output.decode().replace("\r\n", "\n").replace(RESET, ""), errors.read())
    assert status == 0, f"{command}\n{printed.stderr}"
    return printed


def is_shown(shown, printed, tolerance=0.0):
    """The manual may leave remarks out, but must mark what it leaves out of standard output."""
    lines = shown.splitlines()
    remarks = [line for line in lines if REMARK.match(line)]
    output = "\n".join(line for line in lines if line not in remarks)
    said = printed.stderr.splitlines()
    has_remarks = all(any(matches(remark, line, tolerance) for line in said) for remark in remarks)
    return has_remarks and matches(output, printed.stdout.rstrip("\n"), tolerance)


def matches(shown, printed, tolerance=0.0):
    """The same words on the same lines. Figures may differ by the relative tolerance, or in their last decimal."""
    found = re.fullmatch("\n".join(map(_pattern, shown.splitlines())), printed)
    if not found:
        return False
    figures = zip(re.findall(NUMBER, shown), found.groups(), strict=True)
    return all(_is_close(expected, real, tolerance) for expected, real in figures)


def _pattern(line):
    if line == GAP:
        return r"(?s:.*?)"
    words = [f"({NUMBER})".join(map(re.escape, re.split(NUMBER, word))) for word in line.split()]
    if line.endswith(f" {GAP}"):
        words[-1] = ".*"
    return r"[ \t]*" + r"[ \t]+".join(words)


def _is_close(shown, printed, tolerance):
    decimals = len(shown.partition(".")[2])
    last_decimal = 1.5 * 10**-decimals if decimals else 0
    expected, real = float(shown.replace(",", "")), float(printed.replace(",", ""))
    return abs(real - expected) <= max(last_decimal, tolerance * abs(expected))
