"""KEY+=N and KEY-=N: a change to what a character has, worked out into a plain KEY=VALUE."""

from collections.abc import Mapping

from sickbay.core.errors import BadFields, Malformed
from sickbay.core.fields import Field, Pairs, Values, age_number, field_for, sign_after, whole, written
from sickbay.core.words import quoted


def worked_out(pairs: Pairs, fields: Mapping[str, Field], present: Values) -> Pairs:
    """Changes to one key add up, in order."""
    plain = []
    adjusted: Values = {}
    for key, text in pairs:
        field, sign = field_for(key, fields), sign_after(key)
        try:
            if sign in ("+", "-"):
                adjusted[field.key] = _adjusted(
                    field, (present | adjusted).get(field.key), sign, text.strip()
                )
            elif field.rollable and text.strip().startswith("+"):
                raise Malformed(
                    f"{quoted(text)} looks like a change. For that, write {field.key}+={text[1:]}."
                )
            else:
                plain.append((key, text))
        except Malformed as fault:
            raise BadFields({field.key: str(fault)}) from None
    return (*plain, *((key, written(value)) for key, value in adjusted.items()))


def _adjusted(field: Field, present: object, sign: str, text: str) -> object:
    if field.lines and sign == "+":
        return f"{present}\n{text}" if present else text
    if isinstance(present, bool) or not isinstance(present, int | float):
        raise Malformed(f"holds no number for {sign}= to change. Write {field.key}=VALUE.")
    is_age = field.key in ("age", "calendar_age")
    change = age_number(text) if is_age and text[-1:].isdigit() else whole(-(10**12), 10**12)(text)
    return present + change if sign == "+" else present - change
