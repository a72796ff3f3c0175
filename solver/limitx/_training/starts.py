"""How a training run began, which decides how boldly it learns."""

from enum import StrEnum


class Start(StrEnum):
    FROM_NOTHING = "from nothing"
    REFINING = "refining"
    TAUGHT = "taught"
