import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jiedu
from jiedu.cli.console import progress_bar, warn

Docs = Annotated[Path, Argument(help="A folder of txt, md, docx or pdf; a spreadsheet; or JSON Lines.")]
TreeFolder = Annotated[Path, Argument(metavar="TREE", help="A folder made by `jiedu mine`.")]
TextColumn = Annotated[str | None, Option(help="The column or field that holds the text.")]
Workers = Annotated[int | None, Option(help="Threads to use.", show_default="all cores")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Ray cluster.")]
_KNOWLEDGE = "Domain knowledge"


def mine(
    docs: Docs,
    output: Annotated[Path, Option("--output", "-o", help="The folder to save the tree in.")],
    domains: Annotated[
        Path | None, Option(help="YAML: names and seed words.", show_default="discovered")
    ] = None,
    vectors: Annotated[
        str | None,
        Option(help="A BERT model or folder, or `corpus` for no download.", show_default="by language"),
    ] = None,
    subtopics: Annotated[
        int | None, Option(help="Subtopics in each domain.", show_default="inferred")
    ] = None,
    sweeps: Annotated[int | None, Option(help="Sweeps of the sampler.", show_default="until settled")] = None,
    words: Annotated[Path | None, Option(help="A file of terms to keep whole, one to a line.")] = None,
    stop_words: Annotated[Path | None, Option(help="A file of words to leave out, one to a line.")] = None,
    update: Annotated[
        bool, Option("--update", help="Add the documents to the tree in -o. Its ids stay.")
    ] = False,
    text_column: TextColumn = None,
    seed: Annotated[int, Option(help="The same seed gives the same tree.")] = 0,
    workers: Workers = None,
    ray: Ray = None,
    membership: Annotated[bool, Option(help="Words vote for domains.", rich_help_panel=_KNOWLEDGE)] = True,
    relatedness: Annotated[
        bool, Option(help="Similar words sit together.", rich_help_panel=_KNOWLEDGE)
    ] = True,
    contribution: Annotated[
        bool, Option(help="Words are weighed by level.", rich_help_panel=_KNOWLEDGE)
    ] = True,
) -> None:
    """Mine documents into a tree of domains, subtopics and shared aspects."""
    from jiedu.topics.render import summary

    with progress_bar() as progress:
        tree = jiedu.mine(
            docs,
            output,
            domains=domains,
            vectors=vectors,
            seed=seed,
            subtopics=subtopics,
            sweeps=sweeps,
            words=words or (),
            stop_words=stop_words or (),
            membership=membership,
            relatedness=relatedness,
            contribution=contribution,
            update=output if update else None,
            text_column=text_column,
            workers=workers,
            ray=ray,
            progress=progress,
        )
    warn(tree.warnings)
    print(summary(tree))
    print(f"Saved in {output}. Read it with `jiedu show`.", file=sys.stderr)
