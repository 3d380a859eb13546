"""The one exception that is shown to users as it stands."""


class UserError(ValueError):
    """Something that the user can mend. The message is one translated line that names the cause."""
