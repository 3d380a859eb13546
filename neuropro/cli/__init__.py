"""The command line. Results go to standard output; progress and notes go to standard error."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from neuropro.cli.arguments import COMMANDS, parse
from neuropro.cli.streams import prepare_streams
from neuropro.errors import UserError
from neuropro.language import set_language, system_language, tr


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    prepare_streams()
    set_language(system_language())
    try:
        if not words or (len(words) == 1 and words[0] not in COMMANDS and not words[0].startswith("-")):
            return _open_window(words)
        arguments = parse(words)
        module, function = COMMANDS[arguments.command].function.split(".")
        from neuropro.cli.files import guarding_output
        from neuropro.cli.status import watching

        with watching(), guarding_output(arguments):
            getattr(import_module(f"neuropro.cli.commands.{module}"), function)(arguments)
        sys.stdout.flush()
    except UserError as error:
        print("neuropro:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except MemoryError:
        print("neuropro:", tr("There is not enough memory for this."), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _open_window(words: list[str]) -> int:
    if words and not os.path.exists(words[0]):  # noqa: PTH110
        raise UserError(tr("“{word}” is neither a file nor a command. See neuropro --help.").format(word=words[0]))
    from neuropro.gui.app import main as open_window

    return open_window(words)
