"""Commands that look words up in a finished experiment."""

from functools import partial
from typing import Annotated

import typer

from dmhr.cli.shared import Format, ModelName, Name, Shape, Top, open_experiment, show

app = typer.Typer()
command = partial(app.command, rich_help_panel="Look words up")


@command()
def neighbours(
    word: str,
    model: ModelName = None,
    top: Top = 10,
    names: Annotated[bool, typer.Option("--names", help="Show names too.")] = False,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """The words most like a word."""
    run = open_experiment(experiment)
    word = run.word(word)
    show(
        run.neighbours(word, model, top, names),
        shape,
        f"Neighbours of {word} ({run.describe(model)})",
    )


@command()
def similarity(
    first: str,
    second: str,
    model: ModelName = None,
    top: Top = 10,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """How alike two words are, and the contexts that they share."""
    import pandas as pd

    run = open_experiment(experiment)
    first, second = run.pair(first, second)
    model = model or run.default_model
    score = run.similarity(first, second, model)
    shared = run.shared_contexts(first, second, top)
    if shape is Format.table:
        show(
            shared,
            shape,
            f"Similarity of {first} and {second} ({model}): {score:.3f}\nShared contexts:",
        )
    else:
        pair = pd.DataFrame(
            [{"first": first, "second": second, "model": model, "similarity": score}]
        )
        show(pair.merge(shared, "cross") if len(shared) else pair, shape)


@command()
def sketch(
    word: str,
    links: Annotated[int, typer.Option(min=1, help="How many links to show.")] = 8,
    top: Top = 5,
    examples: bool = True,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """A word's strongest tuples by link, with corpus examples."""
    run = open_experiment(experiment)
    word = run.word(word)
    table = run.sketch(word, links, top, examples)
    if shape is Format.table:
        table["link"] = table.link.mask(table.link.duplicated(), "")
    show(table, shape, f"Sketch of {word}")


@command()
def difference(
    first: str, second: str, top: Top = 8, experiment: Name = None, shape: Shape = Format.table
) -> None:
    """What sets two words' sketches apart."""
    run = open_experiment(experiment)
    first, second = run.pair(first, second)
    show(run.difference(first, second, top), shape, f"{first} against {second}")


@command()
def choose(
    target: str,
    candidates: list[str],
    model: ModelName = None,
    experiment: Name = None,
    shape: Shape = Format.table,
) -> None:
    """Which of the candidates is the target's synonym."""
    run = open_experiment(experiment)
    target = run.word(target)
    show(
        run.choose(target, candidates, model),
        shape,
        f"Synonym of {target} ({run.describe(model)})",
    )
