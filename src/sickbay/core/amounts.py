"""Reading an amount: a whole number, or dice with any arithmetic that a rulebook prints."""

import re
from collections import deque
from functools import lru_cache, reduce

from msgspec.structs import replace

from sickbay.core import limits
from sickbay.core.dice import Dice
from sickbay.core.errors import Malformed, OverLimit
from sickbay.core.words import quoted, unquoted, with_plain_minus

_TOKEN = re.compile(r"[0-9]*d(?:[0-9]+|%)|[0-9]+d|[0-9]+|\S")
_ONE_SPELLING = str.maketrans("×x÷[]", "**/()")


@lru_cache(maxsize=256)
def parse_dice(text: str, if_negative: str = "") -> Dice:
    """Read `17`, `4d12`, `2D`, `d%`, `5d8 + 10`, `1d6x10` or `(2d6+3)/2`.

    `if_negative` is the way out for someone who gave less than 0, which depends on what she was doing.
    """
    tokens = _tokens(text)
    dice = None if tokens[:1] == ["-"] else _Parser(text, tokens).whole_amount()
    if dice is None or (not dice.sides and dice.modifier < 0):
        raise Malformed(f"{quoted(text)} is negative, and an amount is 0 or more. {if_negative}".strip())
    return dice


def calculated(text: str) -> int:
    """Arithmetic on whole numbers, which stops at 0."""
    worked_out = _Parser(text, _tokens(text)).whole_amount()
    if worked_out.sides:
        raise Malformed(f"{quoted(text)} has dice in it. Put them outside the braces.")
    return max(0, worked_out.modifier)


def repeated(dice: Dice, times: int) -> Dice:
    """Three rounds of 2d6+1 are 6d6+3."""
    return reduce(_plus, [dice] * times)


def _tokens(text: str) -> list[str]:
    if len(text) > limits.NOTATION_LENGTH:
        raise OverLimit(f"An amount is at most {limits.NOTATION_LENGTH} characters long.")
    tokens = _TOKEN.findall(with_plain_minus(unquoted(text)).lower().translate(_ONE_SPELLING))
    if sum(token[-1] not in "+-*/()" for token in tokens) > limits.TERMS:
        raise OverLimit(f"An amount has at most {limits.TERMS} terms. Add the plain numbers together.")
    return tokens


def has_dice(text: str) -> bool:
    """Whether it is meant as dice, rightly written or not."""
    spelled = with_plain_minus(text).lower().translate(_ONE_SPELLING)
    return bool(re.fullmatch(r"[-+*/()0-9d% ]+", spelled) and re.search(r"[0-9]d|d[0-9%]", spelled))


class _Parser:
    """A sum of products, of numbers, dice and bracketed sums."""

    def __init__(self, text: str, tokens: list[str]) -> None:
        self._text, self._tokens = text, deque(tokens)

    def whole_amount(self) -> Dice:
        dice = self._sum()
        if self._tokens:
            raise self._not_an_amount()
        return dice

    def _take(self, *tokens: str) -> str:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in tokens else ""

    def _sum(self) -> Dice:
        total = self._product()
        while sign := self._take("+", "-"):
            is_minus = (sign == "-") != bool(self._take("-"))  # as in 1d6 + -1
            term = self._product()
            if is_minus and term.sides:
                raise Malformed(
                    f"{quoted(self._text)} takes dice away. Only a plain number can be subtracted."
                )
            total = _within_limits(_plus(total, Dice((), -term.modifier) if is_minus else term))
        return total

    def _product(self) -> Dice:
        product = self._factor()
        while sign := self._take("*", "/"):
            factor = self._factor()
            if sign == "*" and not product.sides:  # as in 10x1d6
                product, factor = factor, product
            if factor.sides or factor.modifier < (1 if sign == "/" else 0):
                raise Malformed(
                    f"{quoted(self._text)} must be multiplied or divided by a whole number above 0."
                )
            times, over = (factor.modifier, 1) if sign == "*" else (1, factor.modifier)
            product = _within_limits(_scaled(product, times, over))
        return product

    def _factor(self) -> Dice:
        if self._take("("):
            inner = self._sum()
            if not self._take(")"):
                raise Malformed(f"{quoted(self._text)} has a bracket that is never closed. Close it.")
            return inner
        match = re.fullmatch(r"([0-9]*)(?:(d)([0-9]*|%))?", self._tokens.popleft() if self._tokens else "")
        if not match or match[0] in ("", "d"):
            raise self._not_an_amount()
        return _within_limits(_group(match[1], match[3]) if match[2] else Dice((), int(match[1])))

    def _not_an_amount(self) -> Malformed:
        return Malformed(
            f"{quoted(self._text)} is not an amount. Give a whole number, or dice such as 4d12, 2D, 5d8+10 "
            "or 1d6x10."
        )


def _group(number_text: str, sides_text: str) -> Dice:
    number = int(number_text or 1)
    sides = 100 if sides_text == "%" else int(sides_text or 6)
    if number < 1 or sides < 1:
        raise Malformed("Dice need at least one die with at least one side, as in 1d6.")
    return Dice((sides,) * min(number, limits.DICE + 1))


def _plus(first: Dice, second: Dice) -> Dice:
    sides = first.sides + second.sides
    modifier = sum(dice.modifier for dice in (first, second) if not dice.is_scaled)
    if first.is_plain and second.is_plain:
        return Dice(sides, modifier)
    return Dice(sides, modifier, parts=(*_terms(first), *_terms(second)))


def _terms(dice: Dice) -> tuple[Dice, ...]:
    if dice.is_scaled:
        return (dice,)
    return dice.parts or ((dice.bare,) if dice.sides else ())


def _scaled(dice: Dice, times: int, over: int) -> Dice:
    if dice.over != 1:  # which has been rounded, so it cannot be merged with what follows
        dice = Dice(dice.sides, parts=(dice,))
    scaled = replace(dice, times=dice.times * times, over=over)
    return scaled if dice.sides else Dice((), scaled.highest)


def _within_limits(dice: Dice) -> Dice:
    if len(dice.sides) > limits.DICE or max(dice.sides, default=0) > limits.SIDES:
        raise OverLimit(f"A roll has at most {limits.DICE:,} dice, of at most {limits.SIDES:,} sides.")
    if max(abs(dice.modifier), dice.times, abs(dice.highest), -dice.lowest) > limits.AMOUNT:
        raise OverLimit(f"An amount can come to {limits.AMOUNT:,} at most. Give a smaller one.")
    return dice
