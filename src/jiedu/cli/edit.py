import re
from typing import Annotated

from typer import Option

import jiedu
from jiedu.cli.mine import TreeFolder
from jiedu.errors import OptionError


def edit(
    tree: TreeFolder,
    rename: Annotated[
        list[str] | None, Option(metavar="ID=NAME", help="Name a topic. May be repeated.")
    ] = None,
    merge: Annotated[
        list[str] | None, Option(metavar="ID,ID...", help="Merge topics into the first. May be repeated.")
    ] = None,
) -> None:
    """Rename and merge the topics of a tree."""
    from jiedu.topics.render import summary

    if not rename and not merge:
        raise OptionError("There is nothing to change.", "Give --rename ID=NAME or --merge ID,ID.")
    names = {topic.strip(): name for topic, _, name in (entry.partition("=") for entry in rename or ())}
    groups = [[topic.strip() for topic in re.split("[,，]", entry)] for entry in merge or ()]
    print(summary(jiedu.edit(tree, rename=names, merge=groups)))
