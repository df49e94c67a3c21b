"""The choices that shape a tree."""

from dataclasses import dataclass

from jiedu.errors import OptionError

MOST_SUBTOPICS = 120  # When their number is left to the data. More than this is no longer a summary.


@dataclass(frozen=True)
class Settings:
    vectors: str | None = None  # A model's name or folder, or "corpus". None: the default for the language.
    seed: int = 0
    subtopics: int | None = None  # For each domain. None: inferred.
    sweeps: int | None = None  # At the subtopic level. None: until the fit stops improving.
    membership: bool = True
    relatedness: bool = True
    contribution: bool = True

    def __post_init__(self) -> None:
        for name, least, most in (("seed", 0, 2**32 - 1), ("subtopics", 1, 100), ("sweeps", 1, 100_000)):
            value = getattr(self, name)
            if (value is not None or name == "seed") and value not in range(least, most + 1):
                raise OptionError(
                    f"`{name}` cannot be {value!r}.", f"Give a whole number from {least} to {most}."
                )
