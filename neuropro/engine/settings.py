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


def setting(
    default: Any,
    label: str,
    tip: str = "",
    low: float | None = None,
    high: float | None = None,
    choices: Mapping[str, str] | None = None,
) -> Any:
    return dataclasses.field(default=default, metadata={"about": About(label, tip, low, high, choices)})


def described(settings: Any) -> dict[str, About]:
    """The fields that users see, of a settings class or object."""
    return {field.name: field.metadata["about"] for field in dataclasses.fields(settings) if "about" in field.metadata}


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for name, about in described(self).items():
            value = getattr(self, name)
            for item in value if isinstance(value, tuple) else () if value is None else (value,):
                if about.choices is not None and item not in about.choices:
                    message = tr("{setting}: “{value}” is not one of {choices}.")
                    raise UserError(
                        message.format(setting=tr(about.label), value=item, choices=", ".join(about.choices))
                    )
                if about.low is not None and about.high is not None and not about.low <= item <= about.high:
                    message = tr("{setting} must be from {low} to {high}, not {value}.")
                    low, high, given = (localized(number, "g") for number in (about.low, about.high, item))
                    raise UserError(message.format(setting=tr(about.label), low=low, high=high, value=given))
