"""What a command's method needs of the campaign."""

from abc import ABC, abstractmethod

from sickbay.library.options import Document, Options


class Dispatcher(ABC):
    @abstractmethod
    def _do(self, called: str, options: Options, /, **values: object) -> Document: ...

    @abstractmethod
    def _look(self, called: str, /, **values: object) -> Document: ...
