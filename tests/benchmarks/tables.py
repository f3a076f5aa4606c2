"""Seeded synthetic tables of any size."""

import random

from tests.support import csv_of

MODELS = ("alder", "birch", "cedar", "elm")
SENTENCE = "the answer cites no source and skips a step but its sum is right so we accept this reply"


def synthetic_columns(rows=20_000, columns=10, *, cell_length=0, seed=0):
    """Cells by column name. The judge misses more in long rows and on one topic.

    With a `cell_length`, the last column is a response of about that many characters.
    """
    draw = random.Random(seed)
    human = draw.choices((1, 0), (0.7, 0.3), k=rows)
    length = [draw.randrange(20, 900) for _ in range(rows)]
    topic = draw.choices(("maths", "code", "law", "health", "travel", "history"), k=rows)
    judge = [
        int(draw.random() < (0.92 if passed else 0.15 + 0.25 * (words > 600) + 0.2 * (subject == "law")))
        for passed, words, subject in zip(human, length, topic, strict=True)
    ]
    table = {
        "judge": judge,
        "human": human,
        "id": range(1, rows + 1),
        "length": length,
        "topic": topic,
        "confidence": [round(draw.uniform(0.5, 1), 2) for _ in range(rows)],
        "model": draw.choices(MODELS, k=rows),
        "language": draw.choices(("en", "de", "fr", "es", "ja"), k=rows),
        "difficulty": draw.choices(("easy", "medium", "hard"), k=rows),
        "turns": draw.choices(range(1, 9), k=rows),
    }
    for number in range(len(table), columns):
        table[f"tag_{number}"] = draw.choices("abcdefgh"[: 2 + number % 7], k=rows)
    kept = dict(list(table.items())[: columns - bool(cell_length)])
    if cell_length:
        kept["response"] = [response(draw, cell_length) for _ in range(rows)]
    return kept


def synthetic_table(rows=20_000, columns=10, *, cell_length=0, seed=0):
    """The same, as CSV text."""
    return csv_of(**synthetic_columns(rows, columns, cell_length=cell_length, seed=seed))


def table_with_shared_items(rows=20_000, *, seed=0):
    """CSV text of 10 columns, in which four models answer each question."""
    table = synthetic_columns(rows, seed=seed)
    del table["id"]
    table["question_id"] = [row // len(MODELS) + 1 for row in range(rows)]
    table["model"] = [MODELS[row % len(MODELS)] for row in range(rows)]
    return csv_of(**table)


def response(draw, length):
    words = " ".join(draw.choices(SENTENCE.split(), k=length // 3))
    return f'Well, "{words[: draw.randint(length // 2, length * 3 // 2)]}"\nThat is all.'
