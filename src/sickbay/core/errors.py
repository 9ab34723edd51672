"""Every way Sickbay says no. A message names the cause and the way out."""

from collections.abc import Mapping, Sequence


class SickbayError(Exception):
    """A refusal. The campaign is as it was; `code` is the `error.code` of the JSON."""

    code = "refused"
    candidates: Sequence[str] = ()  # for a name that was not found, the likely ones

    def __init__(self, *message: object, on_page: str | None = None) -> None:
        """`on_page` is for the web table, where the way out is a control and not a command or a flag."""
        super().__init__(*message)
        self.on_page = on_page or str(self)


class Malformed(SickbayError):
    """Text that cannot be read as what it should be."""

    code = "malformed"


class FaultsInFiles(Malformed):
    """It names each by the file's own heading or key."""


class Illegal(SickbayError):
    """Understood, but the rules do not allow it now."""

    code = "illegal"


class OverLimit(SickbayError):
    """Past one of the stated limits."""

    code = "over-limit"


class Conflict(SickbayError):
    """The campaign is not in the state that the request counted on."""

    code = "conflict"


class FileProblem(SickbayError):
    """A file cannot be read or written."""

    code = "file"


class UnknownName(SickbayError):
    """A name that picks out no single character."""

    code = "unknown-name"

    def __init__(self, message: str, candidates: Sequence[str], *, on_page: str | None = None) -> None:
        super().__init__(message, on_page=on_page)
        self.candidates = list(candidates)


class AmbiguousName(UnknownName):
    code = "ambiguous-name"


class BadFields(Malformed):
    """Faults by key, so that an importer can point at the cell that each came from."""

    def __init__(self, faults: dict[str, str], labels: Mapping[str, str] = {}) -> None:
        """A form knows a key by its label, and so a fault puts any other key that it names in backticks."""

        def in_words(fault: str, *, on_page: bool) -> str:
            for key, label in labels.items():
                fault = fault.replace(f"`{key}`", f"“{label}”" if on_page else key)
            return fault

        self.faults = {key: in_words(fault, on_page=False) for key, fault in faults.items()}
        super().__init__(
            "\n".join(f"{key}: {fault}" for key, fault in self.faults.items()),
            on_page="\n".join(
                f"{labels.get(key, key)}: {in_words(fault, on_page=True)}" for key, fault in faults.items()
            ),
        )
