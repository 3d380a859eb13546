"""Settings are frozen dataclasses. Forms, flags, range checks and saved JSON all follow from their fields."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from neuropro.errors import UserError
from neuropro.language import localized, tr


@dataclass(frozen=True)
class About:
    """How a setting is shown and what it may be. For a tuple, the limits hold for each item."""

    label: str
    tip: str = ""
    low: float | None = None
    high: float | None = None
    choices: Mapping[str, str] | None = None  # value -> label
    only_with: tuple[str, ...] = ()  # another setting's name, and then its values under which this one matters

    def check(self, value: Any) -> None:
        if self.choices is not None and value not in self.choices:
            message = tr("{setting}: “{value}” is not one of {choices}.")
            raise UserError(message.format(setting=tr(self.label), value=value, choices=", ".join(self.choices)))
        if self.low is not None and self.high is not None and not self.low <= value <= self.high:
            message = tr("{setting} must be from {low} to {high}, not {value}.")
            low, high, given = (localized(number, "g") for number in (self.low, self.high, value))
            raise UserError(message.format(setting=tr(self.label), low=low, high=high, value=given))


def setting(
    default: Any,
    label: str,
    tip: str = "",
    low: float | None = None,
    high: float | None = None,
    choices: Mapping[str, str] | None = None,
    only_with: tuple[str, ...] = (),
) -> Any:
    return dataclasses.field(default=default, metadata={"about": About(label, tip, low, high, choices, only_with)})


def described(settings: Any) -> dict[str, About]:
    """The fields that users see, of a settings class or object."""
    return {field.name: field.metadata["about"] for field in dataclasses.fields(settings) if "about" in field.metadata}


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for name, about in described(self).items():
            value = getattr(self, name)
            if value is not None:
                for item in value if isinstance(value, tuple) else (value,):
                    about.check(item)
