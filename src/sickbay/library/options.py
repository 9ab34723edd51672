"""What the library's methods take and give."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from sickbay.campaign.requests import NOBODY, Asking, Request, read_given

Document = dict[str, Any]
Who = str | int
Several = Who | Iterable[Who]
Answers = Mapping[str, int | str | Sequence[int | str]]


class Options(TypedDict, total=False):
    """The keyword arguments that every change takes, each like the flag of the same name.

    `rolls` and `choices` map `"label"` or `"Name:label"` to one value or a list: `{"shock": 39}`.
    """

    rolls: Answers
    choices: Answers
    ask: bool
    ask_for: Several
    seed: int
    if_revision: int
    request_id: str


def several(who: Several) -> tuple[Who, ...]:
    return (who,) if isinstance(who, str | int) else tuple(who)


def request_for(options: Options, dry_run: bool = False) -> Request:
    if not options:
        return Request(exact=True, dry_run=dry_run)
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")

    def typed(answers: Answers) -> list[str]:
        return [
            f"{key}={','.join(map(str, values))}" for key, one in answers.items() if (values := several(one))
        ]

    ask_for = several(options.get("ask_for", ()))
    return Request(
        given=read_given(typed(options.get("rolls", {})), typed(options.get("choices", {}))),
        asking=Asking(names=ask_for)
        if ask_for
        else Asking(everything=True)
        if options.get("ask")
        else NOBODY,
        seed=options.get("seed"),
        exact=True,
        if_revision=options.get("if_revision"),
        id=options.get("request_id"),
        dry_run=dry_run,
    )
