"""The one way in: any source of results to `Scores`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Unpack, cast

from imbstats.errors import InputError, listed
from imbstats.keywords import as_names, public
from imbstats.questions import Choice, Question, refusal, with_answers
from imbstats.reading.apply import apply
from imbstats.reading.formats import Loaded, load
from imbstats.reading.found import extent, found_in, methods_of, notes_on
from imbstats.reading.guess import Guess, guess
from imbstats.reading.options import RESAMPLES, ReadOptions
from imbstats.reading.scores import Scores


@public
def read_results(source: Any, **options: Unpack[ReadOptions]) -> Scores:
    """Read results in any usual format and layout, and record how they were read.

    Where the input can be read in several ways, `InputError.questions` holds the choices.

    Parameters
    ----------
    source : path, list of paths, data frame, dict, array or Scores
        '-' is standard input. The names of several files become an axis.

    Examples
    --------
    >>> runs = {"dataset": ["iris", "iris"], "model": ["SVM", "kNN"], "error": [0.04, 0.05]}
    >>> read_results(runs).data
      dataset model metric  score
    0    iris   SVM  error   0.04
    1    iris   kNN  error   0.05
    """
    attempt = Attempt.of(source, options)
    questions = attempt.questions
    if not questions and attempt.scores.unread.keys() >= {*attempt.scores.levels("metric")}:
        questions = list(attempt.scores.unread.values())
    if questions:
        raise refusal(attempt.name, questions)
    return attempt.scores


@dataclass(frozen=True)
class Attempt:
    """An input under some keywords: its likeliest reading, and the questions left open."""

    loaded: Loaded | Scores
    options: Mapping[str, Any]

    @classmethod
    def of(cls, source: Any, options: Mapping[str, Any]) -> Attempt:
        given = {k: v for k, v in options.items() if v or (k == "header" and v is not None)}
        if isinstance(source, Attempt):
            return source
        if not isinstance(source, Scores):
            return cls(load(source, given.get("encoding"), as_names(given.get("sheet"))), given)
        if given:
            raise InputError(
                f"These scores are already read. Give {listed(given)} to read_results."
            )
        return cls(source, given)

    @property
    def name(self) -> str:
        return self.loaded.name

    @cached_property
    def guessed(self) -> Guess | None:
        if isinstance(self.loaded, Scores):
            return None
        return guess(self.loaded, cast(ReadOptions, self.options))

    @cached_property
    def scores(self) -> Scores:
        """The scores by the likeliest reading."""
        if isinstance(self.loaded, Scores) or not (guessed := self.guessed):
            return cast(Scores, self.loaded)
        chosen = guessed.chosen
        scores = replace(
            apply(chosen.records, guessed.reading, self.name, chosen.name),
            paths=self.loaded.paths,
            file_hash=self.loaded.file_hash,
            hint=guessed.hint,
            ranked_higher=guessed.ranked_higher,
            options=self.options,
        )
        if "metric" not in scores.labels:
            scores = replace(scores, implied_metric=guessed.metric)
        return replace(scores, found=found_in(scores, chosen), notes=notes_on(scores))

    @cached_property
    def questions(self) -> list[Question]:
        """The questions about the reading, each with the choices that work.

        Which table is read, and from which row on, decides all else. So that is asked first, and
        the rest is asked about its likeliest answer.
        """
        questions = self.guessed.questions if self.guessed else []
        for question in map(self.tried, filter(_is_first, questions)):
            if question.choices:
                return [question, *self.answered(question.choices[0]).questions]
        return list(map(self.tried, questions))

    @cached_property
    def likeliest(self) -> Attempt:
        """The attempt with the first choice of each question."""
        answers = [choice for question in self.questions for choice in question.choices[:1]]
        return self.answered(*answers) if answers else self

    def answered(self, *choices: Choice) -> Attempt:
        return Attempt(self.loaded, with_answers(self.options, choices))

    def tried(self, question: Question) -> Question:
        """The question without the choices that fail, and with what the others give."""
        working, lone = list[Choice](), list[Choice]()
        for choice in question.choices:
            if not self.guessed or not choice.keywords.keys() <= ReadOptions.__annotations__.keys():
                working.append(choice)
            elif scores := self._settled_by(choice, question):
                text = ": ".join(filter(None, [choice.text, _outcome(scores)]))
                # One method is nothing to compare, but a file may well hold no more.
                is_likeliest = choice is question.choices[0] and "role" in choice.keywords
                offered = working if methods_of(scores)[1:] or is_likeliest else lone
                offered.append(replace(choice, text=text))
        return replace(question, choices=tuple(working or lone))

    def _settled_by(self, choice: Choice, question: Question) -> Scores | None:
        try:
            scores = (answered := self.answered(choice)).scores
        except InputError:
            return None
        still = [*(answered.guessed.questions if answered.guessed else []), *scores.unread.values()]
        return None if any(question.text == other.text for other in still) else scores


def _is_first(question: Question) -> bool:
    return not {"table", "header"}.isdisjoint(question.choices[0].keywords)


def _outcome(scores: Scores) -> str:
    sizes = [(len(scores.levels(name)), name) for name in ("metric", *RESAMPLES)]
    more = [f"{size} {name}s" for size, name in sizes if size > 1]
    more += [f"for each {name}" for name in scores.conditions]
    return ", ".join([extent(scores), *more])
