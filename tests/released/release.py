"""What a version of mjcalc answers and offers, in the form that the recordings have."""

import inspect
import json
import os
from contextlib import contextmanager
from tempfile import TemporaryFile

import typer

import mjcalc
from mjcalc.api.hosting import Host
from mjcalc.cli.app import app
from mjcalc.web.app import create_app
from mjcalc.web.gate import MAY_WRITE
from tests.command import run


def answer(step):
    """Return a command's exit code and JSON. One that reads stdin has its objects in `lines`."""
    with stdin_of(step.get("stdin", "")):
        ran = run("", *step["args"], "--json")
    objects = [json.loads(line) for line in ran.out.splitlines()]
    return {"code": ran.code, **({"lines": objects} if "stdin" in step else objects[0])}


@contextmanager
def stdin_of(text):
    with TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        original = os.dup(0)
        os.dup2(file.fileno(), 0)
        try:
            yield
        finally:
            os.dup2(original, 0)
            os.close(original)


def exported(name):
    """Return what a dotted name such as `Match.win` is in `mjcalc`."""
    found = mjcalc
    for part in name.split("."):
        found = getattr(found, part)
    return found


def parameters(function):
    """Return each parameter's name, kind and default. The default is None if it has none."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def options():
    """Return each command's options, by the command's words."""

    def walk(command, words):
        names = [name for p in command.params for name in (*p.opts, *p.secondary_opts)]
        yield " ".join(words), sorted(name for name in names if name.startswith("-"))
        if hasattr(command, "list_commands"):
            context = typer.Context(command)
            for name in command.list_commands(context):
                yield from walk(command.get_command(context, name), [*words, name])

    return dict(walk(typer.main.get_command(app), ["mjcalc"]))


def phone():
    """Return a client of the phones' pages, for a match with one win in it."""
    run("match new --players Ann,Ben,Cai,Dev")
    run("match win Ben --tai 3 --from Cai")
    host = Host(None, mjcalc.load_rules())
    client = create_app(host, host.secrets(afresh=False)).test_client()
    client.environ_base[MAY_WRITE] = True
    return client
