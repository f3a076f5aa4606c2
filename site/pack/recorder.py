"""Write to the folder named what the command would compile as it starts. It needs a process of its own."""

import sys

from judge_gap import precompiled


def run_every_view() -> None:
    # Only now, since a module that is already imported has compiled its part.
    from judge_gap import bridge, cli, files
    from judge_gap.rendering.listings import LISTINGS
    from judge_gap.serving.request import Request

    files.decode("Grüße".encode())
    for view in LISTINGS:
        bridge.show(Request(view, example=True))
    cli.main(["gap", "--counts", "40,8,2,10"])


if __name__ == "__main__":
    precompiled.install()
    run_every_view()
    precompiled.save(sys.argv[1])
